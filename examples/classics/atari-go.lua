-- Atari Go: the first to capture wins. Suicide is not allowed, and a player who cannot move loses.
local N = 5

local function other(colour)
  return colour == "black" and "white" or "black"
end

local function each_neighbour(x, y, visit)
  if x > 1 then visit(x - 1, y) end
  if x < N then visit(x + 1, y) end
  if y > 1 then visit(x, y - 1) end
  if y < N then visit(x, y + 1) end
end

local function has_liberty(board, x, y, seen)
  local key = x .. "," .. y
  if seen[key] then
    return false
  end
  seen[key] = true
  local found = false
  each_neighbour(x, y, function(nx, ny)
    if board[ny][nx] == "empty" then
      found = true
    elseif not found and board[ny][nx] == board[y][x] then
      found = has_liberty(board, nx, ny, seen)
    end
  end)
  return found
end

local function captures(board, x, y)
  local found = false
  each_neighbour(x, y, function(nx, ny)
    if board[ny][nx] == other(board[y][x]) and not has_liberty(board, nx, ny, {}) then
      found = true
    end
  end)
  return found
end

local function deep_copy(value)
  if type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = deep_copy(item)
  end
  return result
end

local function legal_moves(state)
  local board, moves = deep_copy(state.board), {}
  for y = 1, N do
    for x = 1, N do
      if board[y][x] == "empty" then
        board[y][x] = state.to_play
        if has_liberty(board, x, y, {}) or captures(board, x, y) then
          table.insert(moves, { x = x, y = y })
        end
        board[y][x] = "empty"
      end
    end
  end
  return moves
end

return {
  name = "Atari Go",
  players = { "black", "white" },

  start = function()
    local board = {}
    for y = 1, N do
      board[y] = {}
      for x = 1, N do
        board[y][x] = "empty"
      end
    end
    return { board = board, to_play = "black", over = false }
  end,

  turn = function(state)
    return not state.over and #legal_moves(state) > 0 and state.to_play or nil
  end,

  moves = legal_moves,

  play = function(state, move)
    local after = deep_copy(state)
    after.board[move.y][move.x] = state.to_play
    after.over = captures(after.board, move.x, move.y)
    after.to_play = other(state.to_play)
    return after
  end,

  winner = function(state)
    return other(state.to_play)
  end,

  move_name = function(_, move)
    return ("abcdefghj"):sub(move.x, move.x) .. move.y
  end,

  draw = function(state)
    local marks, text = { empty = ". ", black = "X ", white = "O " }, ""
    for y = N, 1, -1 do
      for x = 1, N do
        text = text .. marks[state.board[y][x]]
      end
      text = text .. "\n"
    end
    return text
  end,
}
