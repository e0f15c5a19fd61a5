-- Breakthrough on its usual board of 8 by 8, from the rules alone: no features and no hooks.
local SIDE = 8
local FORWARD, GOAL = {1, -1}, {SIDE - 1, 0}

local game = {name = "Breakthrough 8x8", players = {"White", "Black"}}

-- Squares count from 0 along the rows, and a move is 64 * from + to.
function game.start()
  local board = {}
  for at = 0, SIDE * SIDE - 1 do
    board[at + 1] = at < 2 * SIDE and 1 or at >= SIDE * (SIDE - 2) and 2 or 0
  end
  return {board = board, player = 1, pawns = {2 * SIDE, 2 * SIDE}, winner = 0}
end

function game.turn(state) return state.winner == 0 and state.player or nil end
function game.winner(state) return state.winner end

function game.moves(state)
  local moves, board, player = {}, state.board, state.player
  for from = 0, SIDE * SIDE - 1 do
    if board[from + 1] == player then
      local ahead, column = from + SIDE * FORWARD[player], from % SIDE
      if board[ahead + 1] == 0 then moves[#moves + 1] = 64 * from + ahead end
      if column > 0 and board[ahead] ~= player then moves[#moves + 1] = 64 * from + ahead - 1 end
      if column < SIDE - 1 and board[ahead + 2] ~= player then
        moves[#moves + 1] = 64 * from + ahead + 1
      end
    end
  end
  return moves
end

function game.play(state, move)
  local from, to, player = move // 64, move % 64, state.player
  local other = 3 - player
  if state.board[to + 1] == other then state.pawns[other] = state.pawns[other] - 1 end
  state.board[from + 1], state.board[to + 1] = 0, player
  if to // SIDE == GOAL[player] or state.pawns[other] == 0 then state.winner = player end
  state.player = other
end

function game.move_name(_, move)
  local from, to = move // 64, move % 64
  return string.char(97 + from % SIDE, 49 + from // SIDE, 97 + to % SIDE, 49 + to // SIDE)
end

return game
