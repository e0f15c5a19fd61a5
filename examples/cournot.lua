-- Cournot's duopoly. Two firms choose at once how much to make, and the price falls with the total.
-- In equilibrium each makes (DEMAND - COST) / 3, which is 30, and earns 900.
local DEMAND, COST = 100, 10

local game = { name = "Cournot duopoly", players = { "Firm 1", "Firm 2" } }

game.actions = { from = 0, to = DEMAND - COST }

function game.payoffs(first, second)
  local price = math.max(0, DEMAND - first - second)
  return (price - COST) * first, (price - COST) * second
end

return game
