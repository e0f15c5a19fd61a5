-- Dots and boxes. Whoever draws a box's fourth side scores it, and moves again.
-- A move joins two dots, as in a1-b1; the game pays the margin in boxes.
local COLUMNS, ROWS = 3, 2 -- of boxes

local game = { name = "Dots and boxes", players = { "A", "B" } }

-- Number the lines, and note which boxes each one borders.
local names, numbers, boxes, borders = {}, {}, {}, {}
local function line(column, row, right, down)
  local name = ("%c%d-%c%d"):format(96 + column, row, 96 + column + right, row + down)
  if not numbers[name] then
    names[#names + 1] = name
    numbers[name], borders[#names] = #names, {}
  end
  return numbers[name]
end
for row = 1, ROWS do
  for column = 1, COLUMNS do
    local box = {
      line(column, row, 1, 0),
      line(column, row, 0, 1),
      line(column + 1, row, 0, 1),
      line(column, row + 1, 1, 0),
    }
    boxes[#boxes + 1] = box
    for _, side in ipairs(box) do
      table.insert(borders[side], box)
    end
  end
end

local function sides_drawn(state, box)
  local count = 0
  for _, side in ipairs(box) do
    count = count + state.drawn[side]
  end
  return count
end

-- The boxes that a line would complete.
local function completed(state, number)
  local count = 0
  for _, box in ipairs(borders[number]) do
    count = count + (sides_drawn(state, box) == 3 and 1 or 0)
  end
  return count
end

local function open_lines(state, wanted)
  local moves = {}
  for number = 1, #names do
    if state.drawn[number] == 0 and (not wanted or wanted(state, number) > 0) then
      moves[#moves + 1] = number
    end
  end
  return moves
end

function game.start()
  local state = { drawn = {}, score = { 0, 0 }, player = 1 }
  for number = 1, #names do
    state.drawn[number] = 0
  end
  return state
end

function game.turn(state)
  return state.score[1] + state.score[2] < #boxes and state.player or nil
end

function game.moves(state)
  return open_lines(state)
end

function game.play(state, number)
  local gain = completed(state, number)
  state.drawn[number] = 1
  state.score[state.player] = state.score[state.player] + gain
  if gain == 0 then
    state.player = 3 - state.player
  end
end

function game.margin(state)
  return state.score[1] - state.score[2]
end

function game.move_name(_, number)
  return names[number]
end

-- The rest is optional: it helps the search, and draws the board.

game.weights = { boxes = 1, ["boxes on offer"] = 0.8 }

function game.features(state, player)
  local on_offer = player == state.player and #open_lines(state, completed) or 0
  return { boxes = state.score[player], ["boxes on offer"] = on_offer }
end

function game.tactical(state)
  return open_lines(state, completed)
end

-- The mover can at worst lose, and at best win, every box that is left.
function game.bounds(state)
  local lead = state.score[state.player] - state.score[3 - state.player]
  local left = #boxes - state.score[1] - state.score[2]
  return lead - left, lead + left
end

function game.draw(state)
  local function shown(column, row, right, down, mark)
    local fits = column + right <= COLUMNS + 1 and row + down <= ROWS + 1
    return fits and state.drawn[line(column, row, right, down)] == 1 and mark or (" "):rep(#mark)
  end
  local text = " "
  for column = 1, COLUMNS + 1 do
    text = text .. ("   %c"):format(96 + column)
  end
  for row = 1, ROWS + 1 do
    local dots, walls = ("\n%3d "):format(row), "\n    "
    for column = 1, COLUMNS + 1 do
      dots = dots .. "+" .. shown(column, row, 1, 0, "---")
      walls = walls .. shown(column, row, 0, 1, "|") .. "   "
    end
    text = text .. dots .. walls
  end
  return text .. ("\n  A %d, B %d"):format(state.score[1], state.score[2])
end

return game
