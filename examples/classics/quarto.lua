-- Quarto. Each of 16 pieces has four traits, here its bits. You choose the piece that your opponent
-- must place, and whoever completes a line of four that share a trait wins.
local game = { name = "Quarto" }

local LINES = { { 1, 6, 11, 16 }, { 4, 7, 10, 13 } }
for i = 0, 3 do
  table.insert(LINES, { 4 * i + 1, 4 * i + 2, 4 * i + 3, 4 * i + 4 })
  table.insert(LINES, { i + 1, i + 5, i + 9, i + 13 })
end

local function is_quarto(board, line)
  local ones, zeros = 0xF, 0xF
  for _, cell in pairs(line) do
    local piece = board[cell]
    if not piece then
      return false
    end
    ones, zeros = ones & piece, zeros & ~piece
  end
  return ones | zeros ~= 0
end

function game.start()
  local board = {}
  for cell = 1, 16 do
    board[cell] = false
  end
  return { board = board, unused = 0xFFFF, player = 1 }
end

function game.turn(s)
  if s.winner or (s.unused == 0 and not s.given) then
    return nil
  end
  return s.player
end

function game.moves(s)
  local moves = {}
  for i = 0, 15 do
    if s.given and not s.board[i + 1] then
      moves[#moves + 1] = i + 1
    elseif not s.given and s.unused >> i & 1 == 1 then
      moves[#moves + 1] = i
    end
  end
  return moves
end

function game.play(s, move)
  if not s.given then
    s.given, s.unused = move, s.unused & ~(1 << move)
    s.player = s.player % 2 + 1
    return
  end
  s.board[move], s.given = s.given, nil
  for _, line in pairs(LINES) do
    if is_quarto(s.board, line) then
      s.winner = s.player
    end
  end
end

function game.winner(s)
  return s.winner
end

local function bits(piece)
  return (piece >> 3) .. (piece >> 2 & 1) .. (piece >> 1 & 1) .. (piece & 1)
end

function game.move_name(s, move)
  return s.given and ("%c%d"):format(97 + (move - 1) % 4, (move + 3) // 4) or "p" .. bits(move)
end

function game.draw(s)
  local text = ""
  for cell, piece in ipairs(s.board) do
    text = text .. (piece and bits(piece) or "....") .. (cell % 4 == 0 and "\n" or " ")
  end
  return text .. (s.given and "To place: " .. bits(s.given) or "")
end

return game
