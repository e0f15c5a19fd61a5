-- English draughts. Captures are forced, and a man that reaches the far row is crowned and stops.
-- Forty moves each with no capture and no man moved is a draw. Squares have their usual numbers.
local game = { name = "Checkers", players = { "Black", "White" } }

local OWNER = { b = 1, B = 1, w = 2, W = 2 }
local STEPS = {
  b = { { 1, -1 }, { 1, 1 } },
  w = { { -1, -1 }, { -1, 1 } },
  B = { { 1, -1 }, { 1, 1 }, { -1, -1 }, { -1, 1 } },
}
STEPS.W = STEPS.B

function game.start()
  local board = {}
  for row = 1, 8 do
    board[row] = {}
    for col = 1, 8 do
      local piece = "."
      if (row + col) % 2 == 1 then
        if row <= 3 then
          piece = "b"
        elseif row >= 6 then
          piece = "w"
        end
      end
      board[row][col] = piece
    end
  end
  return { board = board, player = 1, quiet = 0 }
end

local function at(board, row, col)
  return board[row] and board[row][col]
end

local function copy(list)
  local result = {}
  for i, item in ipairs(list) do
    result[i] = item
  end
  return result
end

-- Adds every way to finish a capture that has come along this path.
local function jumps(board, piece, path, taken, moves)
  local here, start = path[#path], path[1]
  local went_on = false
  for _, step in ipairs(STEPS[piece]) do
    local over_row, over_col = here.row + step[1], here.col + step[2]
    local row, col = over_row + step[1], over_col + step[2]
    local victim = OWNER[at(board, over_row, over_col)]
    local free = at(board, row, col) == "." or (row == start.row and col == start.col)
    local key = over_row * 8 + over_col
    if victim and victim ~= OWNER[piece] and free and not taken[key] then
      went_on = true
      taken[key] = true
      table.insert(path, { row = row, col = col })
      jumps(board, piece, path, taken, moves)
      table.remove(path)
      taken[key] = nil
    end
  end
  if not went_on and #path > 1 then
    table.insert(moves, copy(path))
  end
end

local function legal_moves(state)
  local captures, slides = {}, {}
  for row = 1, 8 do
    for col = 1, 8 do
      local piece = state.board[row][col]
      if OWNER[piece] == state.player then
        jumps(state.board, piece, { { row = row, col = col } }, {}, captures)
        for _, step in ipairs(STEPS[piece]) do
          if at(state.board, row + step[1], col + step[2]) == "." then
            local to = { row = row + step[1], col = col + step[2] }
            table.insert(slides, { { row = row, col = col }, to })
          end
        end
      end
    end
  end
  return #captures > 0 and captures or slides
end

game.moves = legal_moves

function game.turn(state)
  if state.quiet < 80 and #legal_moves(state) > 0 then
    return state.player
  end
end

function game.play(state, path)
  local board, from, to = state.board, path[1], path[#path]
  local piece = board[from.row][from.col]
  state.quiet = (piece == "B" or piece == "W") and state.quiet + 1 or 0
  for i = 2, #path do
    local a, b = path[i - 1], path[i]
    if math.abs(a.row - b.row) == 2 then
      board[(a.row + b.row) // 2][(a.col + b.col) // 2] = "."
      state.quiet = 0
    end
  end
  if (piece == "b" and to.row == 8) or (piece == "w" and to.row == 1) then
    piece = piece:upper()
  end
  board[from.row][from.col] = "."
  board[to.row][to.col] = piece
  state.player = 3 - state.player
end

function game.winner(state)
  return #legal_moves(state) == 0 and 3 - state.player or nil
end

function game.move_name(_, path)
  local squares = {}
  for i, square in ipairs(path) do
    squares[i] = (square.row - 1) * 4 + (square.col + 1) // 2
  end
  return table.concat(squares, math.abs(path[1].row - path[2].row) == 2 and "x" or "-")
end

game.weights = { men = 0.3, kings = 0.45 }

function game.features(state, player)
  local men, kings = 0, 0
  for _, row in ipairs(state.board) do
    for _, piece in ipairs(row) do
      if OWNER[piece] == player then
        if piece == "b" or piece == "w" then
          men = men + 1
        else
          kings = kings + 1
        end
      end
    end
  end
  return { men = men, kings = kings }
end

function game.draw(state)
  local lines = {}
  for row = 1, 8 do
    lines[row] = table.concat(state.board[row], " ")
  end
  return table.concat(lines, "\n")
end

return game
