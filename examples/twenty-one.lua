-- A dice game. Each player in turn rolls two dice as often as they dare, adding up the pips.
-- Past 21 is bust, and loses at once; otherwise the higher total wins.
local LIMIT = 21

local game = { name = "Twenty-one with dice", players = { "First", "Second" } }

function game.start()
  return { totals = { 0, 0 }, player = 1, rolling = false }
end

function game.turn(state)
  if state.player > 2 or state.totals[state.player] > LIMIT then
    return nil
  end
  return state.rolling and "chance" or state.player
end

function game.moves()
  return { "roll", "stand" }
end

-- The sums of two dice, and the odds of each.
function game.outcomes()
  return { 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }, { 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1 }
end

function game.play(state, move)
  if move == "stand" then
    state.player = state.player + 1
  elseif move ~= "roll" then
    state.totals[state.player] = state.totals[state.player] + move
  end
  state.rolling = move == "roll"
end

function game.winner(state)
  local first, second = state.totals[1], state.totals[2]
  if first > LIMIT or second > LIMIT then
    return first > LIMIT and 2 or 1
  end
  return first > second and 1 or second > first and 2 or nil
end

function game.draw(state)
  return ("  First %d, Second %d"):format(state.totals[1], state.totals[2])
end

return game
