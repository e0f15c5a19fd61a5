-- Three players take turns to pick a coin from either end of a row. Each wants the most money.
local COINS = { 3, 9, 1, 2, 7, 4, 8, 1, 6, 5, 2, 10 }

local game = { name = "Coin row", players = { "Ann", "Bob", "Cy" } }

function game.start()
  return { left = 1, right = #COINS, purses = { 0, 0, 0 } }
end

function game.turn(state)
  local taken = #COINS - (state.right - state.left + 1)
  return taken < #COINS and taken % 3 + 1 or nil
end

function game.moves()
  return { "left", "right" }
end

function game.play(state, side)
  local player = game.turn(state)
  state.purses[player] = state.purses[player] + COINS[state[side]]
  state[side] = state[side] + (side == "left" and 1 or -1)
end

function game.payoffs(state)
  return state.purses
end

game.properties = { constant_sum = true, sum = "positive" }

game.weights = { purse = 1 }

function game.features(state, player)
  return { purse = state.purses[player] }
end

function game.draw(state)
  local row = table.concat(COINS, " ", state.left, state.right)
  return ("  %s\n  Ann %d, Bob %d, Cy %d"):format(row, table.unpack(state.purses))
end

return game
