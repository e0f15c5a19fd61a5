-- Nine boards of tic-tac-toe. The cell that you take sends your opponent to that board, or anywhere
-- if it is finished. Three boards in a line win. A move is the board and then the cell, as in 5-9.
local game = { name = "Ultimate tic-tac-toe", players = { "X", "O" } }

local LINES = {
  { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 },
  { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 },
}

-- "X" or "O" for a line, "=" if it is full, and nil while it is open.
local function result_of(cells)
  for _, line in ipairs(LINES) do
    local a, b, c = table.unpack(line)
    if (cells[a] == "X" or cells[a] == "O") and cells[a] == cells[b] and cells[b] == cells[c] then
      return cells[a]
    end
  end
  for i = 1, 9 do
    if cells[i] == " " then
      return nil
    end
  end
  return "="
end

local function empty_board()
  return { " ", " ", " ", " ", " ", " ", " ", " ", " " }
end

function game.start()
  local state = { boards = {}, results = empty_board(), mark = "X" }
  for i = 1, 9 do
    state.boards[i] = empty_board()
  end
  return state
end

function game.turn(state)
  if result_of(state.results) == nil then
    return state.mark
  end
end

function game.moves(state)
  local moves = {}
  for b = state.sent_to or 1, state.sent_to or 9 do
    if state.results[b] == " " then
      for c, mark in ipairs(state.boards[b]) do
        if mark == " " then
          moves[#moves + 1] = { b, c }
        end
      end
    end
  end
  return moves
end

function game.play(state, move)
  local b, c = move[1], move[2]
  state.boards[b][c] = state.mark
  state.results[b] = result_of(state.boards[b]) or " "
  state.sent_to = state.results[c] == " " and c or nil
  state.mark = state.mark == "X" and "O" or "X"
end

function game.winner(state)
  local result = result_of(state.results)
  return result ~= "=" and result or nil
end

function game.draw(state)
  local text = ""
  for row = 0, 8 do
    for col = 0, 8 do
      local mark = state.boards[row // 3 * 3 + col // 3 + 1][row % 3 * 3 + col % 3 + 1]
      text = text .. (mark == " " and "." or mark) .. (col % 3 == 2 and "   " or " ")
    end
    text = text .. ((row == 2 or row == 5) and "\n\n" or "\n")
  end
  return text
end

return game
