-- What a game's script means, by Lua alone. Each line of play loads the script afresh and plays one
-- state from start to finish, so nothing is ever copied, compared or remembered.
--
-- Usage: lua oracle.lua SCRIPT
-- Prints the margin of every line, in the order of the moves, and then the game's value.

local path = assert(arg[1], "usage: lua oracle.lua SCRIPT")

local function fresh_globals()
  local globals = {}
  for name, value in pairs(_G) do globals[name] = value end
  globals._G = globals
  return globals
end

local function play_line(line)
  local globals = fresh_globals()
  local game = assert(loadfile(path, "t", globals))() or globals
  local state = type(game.start) == "function" and game.start() or game.start
  for _, choice in ipairs(line) do
    game.turn(state)
    state = game.play(state, game.moves(state)[choice]) or state
  end
  return game, state
end

local function value(line)
  local game, state = play_line(line)
  local player = game.turn(state)
  if not player then
    local margin = game.margin(state)
    print(margin)
    return margin
  end
  local values = {}
  for choice = 1, #game.moves(state) do
    table.insert(line, choice)
    values[choice] = value(line)
    table.remove(line)
  end
  return (player == 1 and math.max or math.min)(table.unpack(values))
end

print(value({}))
