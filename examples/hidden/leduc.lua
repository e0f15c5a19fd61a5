-- Leduc poker. The deck has two cards of each rank. Each player antes 1 and gets one card. After a
-- round of betting one more is turned up, and there is another round. A raise is 2 in the first
-- round and 4 in the second, twice a round at most. A pair with the board wins, or else the higher card.
local RANKS = 3

local game = { name = "Leduc poker", players = { "First", "Second" } }

-- The third card is the board's.
function game.start()
  return { cards = {}, paid = { 1, 1 }, round = 1, raises = 0, player = 1, last = false }
end

function game.turn(state)
  if state.last == "fold" or state.round == 3 then
    return nil
  end
  return #state.cards <= state.round and "chance" or state.player
end

-- Suits do not matter, so chance deals a rank, at the odds of the cards that are left.
function game.outcomes(state)
  local ranks, left = {}, {}
  for rank = 1, RANKS do
    ranks[rank], left[rank] = rank, 2
  end
  for _, rank in ipairs(state.cards) do
    left[rank] = left[rank] - 1
  end
  return ranks, left
end

local MOVES = { { "check", "raise" }, { "fold", "call", "raise" }, { "fold", "call" } }

function game.moves(state)
  return MOVES[state.raises + 1]
end

function game.play(state, move)
  local player, paid = state.player, state.paid
  if #state.cards <= state.round then
    state.cards[#state.cards + 1], state.last = move, false
    return
  elseif move == "raise" then
    paid[player] = paid[3 - player] + 2 * state.round
    state.raises, state.player = state.raises + 1, 3 - player
  elseif move ~= "fold" and state.last then
    paid[player] = paid[3 - player]
    state.round, state.raises, state.player = state.round + 1, 0, 1
  elseif move == "check" then
    state.player = 3 - player
  end
  state.last = move
end

function game.margin(state)
  local first, second, board = state.cards[1], state.cards[2], state.cards[3]
  if state.last == "fold" then
    return state.player == 1 and -state.paid[1] or state.paid[2]
  elseif first == second then
    return 0
  end
  local first_wins = first == board or (second ~= board and first > second)
  return first_wins and state.paid[1] or -state.paid[1]
end

-- Only the present is shown. Players remember for themselves how the betting went.
function game.view(state, player)
  local cards, pot = state.cards, state.paid[1] + state.paid[2]
  return { cards[player] or false, cards[3] or false, state.last, pot, state.round == 3 and cards[3 - player] }
end

function game.draw_view(view)
  local card, board, last, pot, shown = table.unpack(view)
  return (card and ("  card %d\n"):format(card) or "")
    .. (board and ("  board %d\n"):format(board) or "")
    .. (last and ("  %s, pot %d\n"):format(last, pot) or "")
    .. (shown and ("  the other card is %d\n"):format(shown) or "")
end

return game
