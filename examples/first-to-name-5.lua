-- Players name digits in turn, and the first to name 5 loses. Best play never ends: it is a draw.
local game = { name = "First to name 5 loses", repeats = true }

function game.start()
  return { player = 1 }
end

function game.turn(state)
  return not state.named_five and state.player or nil
end

function game.moves()
  return { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }
end

function game.play(state, digit)
  state.named_five = digit == 5 or nil
  state.player = 3 - state.player
end

function game.winner(state)
  return state.player
end

return game
