-- Take a coin from either end of the row. A store knows this file by its digest: do not edit it.
return {
  name = "Coins",
  start = { coins = { 3, 9, 1, 2, 7, 4 }, lead = 0, player = 1 },
  turn = function(state) return #state.coins > 0 and state.player or nil end,
  moves = function() return { "left", "right" } end,
  play = function(state, side)
    local coin = table.remove(state.coins, side == "left" and 1 or #state.coins)
    state.lead = state.lead + (state.player == 1 and coin or -coin)
    state.player = 3 - state.player
  end,
  margin = function(state) return state.lead end,
}
