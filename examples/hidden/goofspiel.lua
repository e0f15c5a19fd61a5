-- Goofspiel. Each player holds the cards 1 to 6. Prizes of 6 points, then 5, and so on are turned up,
-- and both bid a card for each at once. The higher card takes the prize, and on a tie nobody does.
-- The one with more points wins.
local CARDS = 6
-- With sealed bids, players learn who took each prize, but not what the other bid.
local SEALED = true

local game = { name = "Goofspiel", players = { "First", "Second" } }

function game.start()
  local hands = { {}, {} }
  for card = 1, CARDS do
    hands[1][card], hands[2][card] = true, true
  end
  return { hands = hands, prize = CARDS, lead = 0 }
end

function game.turn(state)
  return state.prize > 0 and { 1, 2 } or nil
end

function game.moves(state, player)
  local cards = {}
  for card, is_held in ipairs(state.hands[player]) do
    cards[#cards + 1] = is_held and card or nil
  end
  return cards
end

local function take_prize(state, first, second)
  state.hands[1][first], state.hands[2][second] = false, false
  state.lead = state.lead + (first > second and state.prize or first < second and -state.prize or 0)
  state.prize = state.prize - 1
end

-- The last cards leave no choice.
function game.play(state, bids)
  take_prize(state, bids[1], bids[2])
  if state.prize == 1 then
    take_prize(state, game.moves(state, 1)[1], game.moves(state, 2)[1])
  end
end

function game.winner(state)
  return state.lead > 0 and 1 or state.lead < 0 and 2 or nil
end

function game.draw(state)
  return ("  prize %d\n  First holds %s\n  Second holds %s\n  First leads by %d"):format(
    state.prize, table.concat(game.moves(state, 1), " "), table.concat(game.moves(state, 2), " "), state.lead)
end

if SEALED then
  function game.view(state, player)
    return { hand = game.moves(state, player), prize = state.prize, lead = player == 1 and state.lead or -state.lead }
  end
end

return game
