-- A racing game for four, described only by its properties, for `saddle classify`.
-- Drivers steer continuously and all at once, and the track has random hazards.
return {
  name = "Racing",
  players = 4,
  properties = { discrete = false, deterministic = false, simultaneous = true },
}
