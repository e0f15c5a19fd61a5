-- Hex. Red joins the top to the bottom, and Blue the left to the right.
local SIZE = 5

local game = { name = "Hex", players = { "Red", "Blue" } }

local function index(x, y)
  return (y - 1) * SIZE + x
end

local neighbours = {}
for y = 1, SIZE do
  for x = 1, SIZE do
    local list = {}
    for _, d in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, -1 }, { -1, 1 } }) do
      local nx, ny = x + d[1], y + d[2]
      if nx >= 1 and nx <= SIZE and ny >= 1 and ny <= SIZE then
        list[#list + 1] = index(nx, ny)
      end
    end
    neighbours[index(x, y)] = list
  end
end

-- Whether the group at this cell touches both of its owner's sides.
local function connects(cells, cell)
  local colour = cells[cell]
  local stack, seen = { cell }, { [cell] = true }
  local near, far = false, false
  while #stack > 0 do
    local current = table.remove(stack)
    local line = colour == 1 and (current - 1) // SIZE or (current - 1) % SIZE
    near = near or line == 0
    far = far or line == SIZE - 1
    for _, other in ipairs(neighbours[current]) do
      if cells[other] == colour and not seen[other] then
        seen[other] = true
        table.insert(stack, other)
      end
    end
  end
  return near and far
end

-- An empty cell is nil.
function game.start()
  return { cells = {}, player = 1 }
end

function game.turn(state)
  if not state.won then
    return state.player
  end
end

function game.moves(state)
  local moves = {}
  for cell = 1, SIZE * SIZE do
    if not state.cells[cell] then
      table.insert(moves, cell)
    end
  end
  return moves
end

function game.play(state, cell)
  state.cells[cell] = state.player
  if connects(state.cells, cell) then
    state.won = state.player
  end
  state.player = 3 - state.player
end

function game.winner(state)
  return state.won
end

function game.move_name(_, cell)
  return string.char(97 + (cell - 1) % SIZE) .. (cell - 1) // SIZE + 1
end

function game.draw(state)
  local text = ""
  for y = 1, SIZE do
    text = text .. (" "):rep(y)
    for x = 1, SIZE do
      text = text .. (({ "R", "B" })[state.cells[index(x, y)]] or ".") .. " "
    end
    text = text .. "\n"
  end
  return text
end

return game
