-- A small No Thanks! for three. A card is turned up; pay a chip to pass it on, or take it with the
-- chips that lie on it. Each run of cards costs its lowest, and each chip is worth 1.
local LOWEST, HIGHEST, SET_ASIDE, CHIPS = 3, 9, 2, 2

local game = { name = "No Thanks!", players = { "Ann", "Bob", "Cy" } }

function game.start()
  local state = { deck = {}, players = {}, current = 1, pot = 0 }
  for card = LOWEST, HIGHEST do
    table.insert(state.deck, card)
  end
  for i = 1, #game.players do
    state.players[i] = { chips = CHIPS, cards = {} }
  end
  return state
end

function game.turn(state)
  if state.card then
    return state.current
  elseif #state.deck > SET_ASIDE then
    return "chance"
  end
end

function game.outcomes(state)
  return { table.unpack(state.deck) }
end

function game.moves(state)
  if state.players[state.current].chips > 0 then
    return { "pass", "take" }
  end
  return { "take" }
end

function game.play(state, move)
  local player = state.players[state.current]
  if move == "pass" then
    player.chips = player.chips - 1
    state.pot = state.pot + 1
    state.current = state.current % #state.players + 1
  elseif move == "take" then
    table.insert(player.cards, state.card)
    table.sort(player.cards)
    player.chips = player.chips + state.pot
    state.card, state.pot = nil, 0
  else
    for i = #state.deck, 1, -1 do
      if state.deck[i] == move then
        state.card = table.remove(state.deck, i)
      end
    end
  end
end

local function score(player)
  local total = player.chips
  for i, card in ipairs(player.cards) do
    if player.cards[i - 1] ~= card - 1 then
      total = total - card
    end
  end
  return total
end

function game.payoffs(state)
  local scores = {}
  for i, player in ipairs(state.players) do
    scores[i] = score(player)
  end
  return scores
end

function game.draw(state)
  local lines = { state.card and ("The %d, with %d chips"):format(state.card, state.pot) or "" }
  for i, player in ipairs(state.players) do
    local cards = table.concat(player.cards, " ")
    lines[#lines + 1] = ("%s has %d chips and: %s"):format(game.players[i], player.chips, cards)
  end
  return table.concat(lines, "\n")
end

return game
