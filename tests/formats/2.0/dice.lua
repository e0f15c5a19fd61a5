-- Liar's dice. Each player rolls one die under a cup. They take turns to bid, ever higher, on how many
-- of the dice show a face: 2x3 is two threes. The highest face is wild. A player who does not believe
-- a bid calls "liar", and wins if the bid was false.
local SIDES = 2

local game = { name = "Liar's dice", players = { "First", "Second" } }

local FACES, BIDS, NUMBER_OF = {}, {}, {}
for number = 1, 2 * SIDES do
  local count, face = (number - 1) // SIDES + 1, (number - 1) % SIDES + 1
  FACES[face] = face
  BIDS[number] = { name = count .. "x" .. face, count = count, face = face }
  NUMBER_OF[BIDS[number].name] = number
end

function game.start()
  return { dice = {}, bid = 0, player = 1, called = false }
end

function game.turn(state)
  return #state.dice < 2 and "chance" or not state.called and state.player or nil
end

function game.outcomes()
  return FACES
end

function game.moves(state)
  local moves = {}
  for number = state.bid + 1, #BIDS do
    moves[#moves + 1] = BIDS[number].name
  end
  moves[#moves + 1] = state.bid > 0 and "liar" or nil
  return moves
end

function game.play(state, move)
  if #state.dice < 2 then
    state.dice[#state.dice + 1] = move
  elseif move == "liar" then
    state.called = true
  else
    state.bid, state.player = NUMBER_OF[move], 3 - state.player
  end
end

function game.winner(state)
  local bid, count = BIDS[state.bid], 0
  for _, die in ipairs(state.dice) do
    count = count + ((die == bid.face or die == SIDES) and 1 or 0)
  end
  return count < bid.count and state.player or 3 - state.player
end

-- Only the last bid is shown. Players remember the earlier ones for themselves.
function game.view(state, player)
  return {
    die = state.dice[player],
    bid = state.bid > 0 and BIDS[state.bid].name or nil,
    shown = state.called and state.dice[3 - player] or nil,
  }
end

return game
