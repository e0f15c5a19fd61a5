-- Six men's morris, without flying. Three in a line is a mill, and takes an enemy man: one that is
-- in no mill, if there is such. Whoever is down to two men, or cannot move, loses.
local game = { name = "Six men's morris", players = { "White", "Black" }, repeats = true }

local POINTS = {
  "a5", "c5", "e5", "e3", "e1", "c1", "a1", "a3",
  "b4", "c4", "d4", "d3", "d2", "c2", "b2", "b3",
}
local MILLS = {
  { 1, 2, 3 }, { 3, 4, 5 }, { 5, 6, 7 }, { 7, 8, 1 },
  { 9, 10, 11 }, { 11, 12, 13 }, { 13, 14, 15 }, { 15, 16, 9 },
}
local ADJACENT = {}
for point = 1, 16 do
  local ring, place = (point - 1) // 8 * 8, (point - 1) % 8
  ADJACENT[point] = { ring + (place + 1) % 8 + 1, ring + (place - 1) % 8 + 1 }
  if point % 2 == 0 then
    table.insert(ADJACENT[point], (point + 7) % 16 + 1)
  end
end

-- Whether a man of this player on `point` is in a mill, if the man on `gone` has left.
local function in_mill(board, player, point, gone)
  for _, mill in ipairs(MILLS) do
    local count, through = 0, false
    for _, p in ipairs(mill) do
      if p == point then
        through = true
      elseif board[p] == player and p ~= gone then
        count = count + 1
      end
    end
    if through and count == 2 then
      return true
    end
  end
  return false
end

local function filter(wanted)
  local points = {}
  for point = 1, #POINTS do
    if wanted(point) then
      points[#points + 1] = point
    end
  end
  return points
end

function game.start()
  local board = {}
  for point = 1, #POINTS do
    board[point] = 0
  end
  return { board = board, in_hand = { 6, 6 }, men = { 6, 6 }, player = 1 }
end

function game.moves(state)
  local board, me, enemy = state.board, state.player, 3 - state.player
  local moves = {}

  local function add(from, to)
    if not in_mill(board, me, to, from) then
      table.insert(moves, { from = from, to = to })
      return
    end
    local targets = filter(function(p)
      return board[p] == enemy and not in_mill(board, enemy, p)
    end)
    if #targets == 0 then
      targets = filter(function(p)
        return board[p] == enemy
      end)
    end
    for _, target in ipairs(targets) do
      table.insert(moves, { from = from, to = to, take = target })
    end
  end

  for point, owner in ipairs(board) do
    if state.in_hand[me] > 0 then
      if owner == 0 then
        add(nil, point)
      end
    elseif owner == me then
      for _, to in ipairs(ADJACENT[point]) do
        if board[to] == 0 then
          add(point, to)
        end
      end
    end
  end
  return moves
end

function game.turn(state)
  if state.men[state.player] > 2 and #game.moves(state) > 0 then
    return state.player
  end
end

function game.play(state, move)
  local me = state.player
  if move.from then
    state.board[move.from] = 0
  else
    state.in_hand[me] = state.in_hand[me] - 1
  end
  state.board[move.to] = me
  if move.take then
    state.board[move.take] = 0
    state.men[3 - me] = state.men[3 - me] - 1
  end
  state.player = 3 - me
end

function game.winner(state)
  return 3 - state.player
end

function game.move_name(_, move)
  local name = POINTS[move.to]
  if move.from then
    name = POINTS[move.from] .. "-" .. name
  end
  return move.take and name .. "x" .. POINTS[move.take] or name
end

game.weights = { men = 0.5 }

function game.features(state, player)
  return { men = state.men[player] }
end

function game.draw(state)
  local picture = "a5---c5---e5\n| b4-c4-d4 |\na3b3    d3e3\n| b2-c2-d2 |\na1---c1---e1"
  for point, name in ipairs(POINTS) do
    picture = picture:gsub(name, ({ [0] = "()", "WW", "BB" })[state.board[point]])
  end
  return picture
end

return game
