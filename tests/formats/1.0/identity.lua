-- Saddle 1.0 proved 0 for this game, whose value is 3. A store knows this file by its digest: do not edit it.
local UP, DOWN = { dy = 1 }, { dy = -1 }
return {
  start = { y = 0, ply = 0 },
  turn = function(state) return state.ply < 6 and state.ply % 2 + 1 or nil end,
  moves = function() return { UP, DOWN } end,
  play = function(state, move)
    state.y, state.ply = state.y + (move == UP and 1 or 0), state.ply + 1
  end,
  margin = function(state) return state.y end,
}
