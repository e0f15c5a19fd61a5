-- Kuhn poker. Each player antes 1 and gets one of three cards. There is one round of betting, with
-- at most one bet of 1. At a showdown the higher card wins.
local RANKS = { J = 1, Q = 2, K = 3 }

local game = { name = "Kuhn poker", players = { "First", "Second" } }

function game.start()
  return { cards = {}, bets = {} }
end

function game.turn(state)
  local bets = state.bets
  if #state.cards < 2 then
    return "chance"
  elseif bets[#bets] == "fold" or bets[#bets] == "call" or bets[2] == "check" then
    return nil
  end
  return #bets % 2 + 1
end

function game.outcomes(state)
  local left = {}
  for _, card in ipairs({ "J", "Q", "K" }) do
    if card ~= state.cards[1] then
      left[#left + 1] = card
    end
  end
  return left
end

function game.moves(state)
  return state.bets[#state.bets] == "bet" and { "fold", "call" } or { "check", "bet" }
end

function game.play(state, move)
  table.insert(RANKS[move] and state.cards or state.bets, move)
end

function game.margin(state)
  local last = state.bets[#state.bets]
  if last == "fold" then
    return #state.bets == 2 and 1 or -1
  end
  local stake = last == "call" and 2 or 1
  return RANKS[state.cards[1]] > RANKS[state.cards[2]] and stake or -stake
end

-- A player sees their own card and the betting, and the other card only at a showdown.
function game.view(state, player)
  local is_showdown = not game.turn(state) and state.bets[#state.bets] ~= "fold"
  return {
    card = state.cards[player],
    betting = state.bets[1] and table.concat(state.bets, " "),
    shown = is_showdown and state.cards[3 - player] or nil,
  }
end

return game
