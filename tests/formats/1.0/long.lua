-- Its history gives it too many positions to visit. A store knows this file by its digest: do not edit it.
return {
  start = { sticks = 25, history = "" },
  turn = function(state) return state.sticks > 0 and #state.history % 2 + 1 or nil end,
  moves = function(state) return state.sticks > 1 and { 1, 2 } or { 1 } end,
  play = function(state, take) state.sticks, state.history = state.sticks - take, state.history .. take end,
  winner = function(state) return 2 - #state.history % 2 end,
}
