-- Connect Four: the rules, and nothing else. A move is a column, from 1 to 7.
local WIDTH, HEIGHT = 7, 6
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

local game = { name = "Connect Four", players = { "X", "O" } }

-- Each column lists its stones from the bottom up.
function game.start()
  local state = { columns = {}, stones = 0 }
  for column = 1, WIDTH do
    state.columns[column] = {}
  end
  return state
end

function game.turn(state)
  if state.winner or state.stones == WIDTH * HEIGHT then
    return nil
  end
  return state.stones % 2 + 1
end

function game.moves(state)
  local moves = {}
  for column = 1, WIDTH do
    if #state.columns[column] < HEIGHT then
      moves[#moves + 1] = column
    end
  end
  return moves
end

-- How many of the player's stones follow on from a cell, in one direction.
local function run(columns, player, column, row, right, up)
  local length = 0
  column, row = column + right, row + up
  while columns[column] and columns[column][row] == player do
    length, column, row = length + 1, column + right, row + up
  end
  return length
end

function game.play(state, column)
  local player, columns = game.turn(state), state.columns
  local row = #columns[column] + 1
  columns[column][row] = player
  state.stones = state.stones + 1
  for _, direction in ipairs(DIRECTIONS) do
    local right, up = direction[1], direction[2]
    local ahead = run(columns, player, column, row, right, up)
    if ahead + run(columns, player, column, row, -right, -up) >= 3 then
      state.winner = player
    end
  end
end

function game.winner(state)
  return state.winner
end

function game.draw(state)
  local text = "  1 2 3 4 5 6 7\n"
  for row = HEIGHT, 1, -1 do
    text = text .. " "
    for column = 1, WIDTH do
      text = text .. " " .. (game.players[state.columns[column][row]] or ".")
    end
    text = text .. "\n"
  end
  return text
end

return game
