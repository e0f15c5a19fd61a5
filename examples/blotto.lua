-- Colonel Blotto. Two commanders divide their troops among three fields at once, and the larger
-- force takes each field. The game pays the margin in fields.
local TROOPS = { 6, 5 }

local game = { name = "Colonel Blotto", players = { "Blotto", "Enemy" } }

function game.actions(player)
  local troops, splits = TROOPS[player], {}
  for left = 0, troops do
    for centre = 0, troops - left do
      splits[#splits + 1] = { left, centre, troops - left - centre }
    end
  end
  return splits
end

-- One number is what the first player wins from the second.
function game.payoffs(blotto, enemy)
  local margin = 0
  for field = 1, 3 do
    if blotto[field] ~= enemy[field] then
      margin = margin + (blotto[field] > enemy[field] and 1 or -1)
    end
  end
  return margin
end

return game
