-- One player and three slot machines, each of which pays 1 with its own hidden chance.
-- `saddle learn payoffs` finds the best by playing them.
local CHANCES = { red = 0.3, green = 0.55, blue = 0.5 }

return {
  name = "Slot machines",
  players = { "Gambler" },
  actions = { "red", "green", "blue" },
  payoffs = function(machine)
    return math.random() < CHANCES[machine] and 1 or 0
  end,
}
