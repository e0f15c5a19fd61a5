/* The required rules, and the identity of a state, for a script. A move asks the script all there
 * is to know of the new position while its table is at hand. */
#include "lua/rules/scripted_game.h"
#include <math.h>
#include <string.h>

/* Takes a player's number or name. -1 if it is neither. */
static int read_player(lua_State *lua, const script *loaded) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        lua_Integer number = lua_tointeger(lua, -1);
        return number >= 1 && number <= loaded->players ? (int)number - 1 : -1;
    }
    for (int player = 0; lua_type(lua, -1) == LUA_TSTRING && player < loaded->players; player++)
        if (*loaded->player_names[player] &&
            strcmp(lua_tostring(lua, -1), loaded->player_names[player]) == 0)
            return player;
    return -1;
}

static int ask_turn(lua_State *lua, const script_call *call) {
    const script *loaded = call->game->script;
    saddle_script_consult(lua, call, HOOK_TURN, 0, 1);
    if (!lua_toboolean(lua, -1))
        return SADDLE_GAME_OVER;
    int player = read_player(lua, loaded);
    if (player >= 0)
        return player;
    if (lua_type(lua, -1) != LUA_TSTRING || strcmp(lua_tostring(lua, -1), "chance") != 0)
        saddle_script_object(lua,
                             "must give a player from 1 to %d, \"chance\", or nil once the game "
                             "is over, but gave %s",
                             loaded->players, saddle_push_text(lua, -1));
    if (!loaded->has[HOOK_OUTCOMES])
        saddle_script_object(lua, "gave \"chance\", but there is no function outcomes");
    return SADDLE_CHANCE;
}

static void ask_winner(lua_State *lua, const script_call *call, int32_t *payoffs) {
    const script *loaded = call->game->script;
    saddle_script_consult(lua, call, HOOK_WINNER, 0, 1);
    if (!lua_toboolean(lua, -1) || (lua_type(lua, -1) == LUA_TNUMBER && lua_tonumber(lua, -1) == 0))
        return;
    int winner = read_player(lua, loaded);
    if (winner < 0)
        saddle_script_object(lua, "must give a player from 1 to %d, or nil for a draw, but gave %s",
                             loaded->players, saddle_push_text(lua, -1));
    for (int player = 0; player < loaded->players; player++)
        payoffs[player] = player == winner ? 1 : -1;
}

static void ask_payoffs(lua_State *lua, const script_call *call, int32_t *payoffs) {
    bool is_margin = call->game->script->has[HOOK_MARGIN];
    int first = lua_gettop(lua) + 1;
    saddle_script_consult(lua, call, is_margin ? HOOK_MARGIN : HOOK_PAYOFFS, 0,
                          is_margin ? 1 : LUA_MULTRET);
    int count = saddle_script_spread_payoffs(lua, first, is_margin, false);
    for (int i = 0; i < count; i++) {
        double number = lua_tonumber(lua, first + i);
        if (number != nearbyint(number) || fabs(number) > SADDLE_MAX_SCORE)
            saddle_script_object(lua,
                                 "must give whole numbers of at most %d either way, but gave "
                                 "%f; count in smaller or larger units",
                                 SADDLE_MAX_SCORE, number);
        payoffs[i] = (int32_t)number;
    }
    if (is_margin)
        payoffs[1] = -payoffs[0];
}

/* These two take the table at index 2. */
static void judge(lua_State *lua, const script_call *call) {
    scripted_state *next = call->result;
    memset(next->payoffs, 0, sizeof next->payoffs);
    next->turn = (int8_t)ask_turn(lua, call);
    if (next->turn == SADDLE_GAME_OVER)
        (call->game->rules.win_draw_loss ? ask_winner : ask_payoffs)(lua, call, next->payoffs);
    note_answer(lua, &next->turn, sizeof next->turn);
    note_answer(lua, next->payoffs, sizeof next->payoffs);
}

static void pack_state(lua_State *lua, const script_call *call, packing_mode mode) {
    scripted_state *next = call->result;
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    next->length =
        (uint32_t)saddle_script_pack_as(lua, mode, next->bytes, call->game->capacity, "a state");
}

/* It is packed last, so that whatever `turn` has written in it is kept, as in Lua. */
int saddle_script_take_state(lua_State *lua, const script_call *call) {
    interpreter *running = interpreter_of(lua);
    script_hook maker = running->calling;
    /* Only a move can make a constant's changes part of the state. */
    if (running->is_checked || running->box.constants.touched.count > 0)
        pack_state(lua, call, PACK_STATE);
    lua_settop(lua, 2);
    /* While outside changes are set aside, so are those of this very move. */
    if (running->box.constants.as_loaded) {
        saddle_constants_settle(lua);
        lua_settop(lua, 1);
        saddle_unpack(lua, ((const scripted_state *)call->result)->bytes);
    }
    judge(lua, call);
    uint64_t answer = running->answer;
    running->calling = maker;
    pack_state(lua, call, PACK_SAME_STATE);
    running->answer = answer;
    return 0;
}

void saddle_script_judge_again(lua_State *lua, const script_call *call) {
    lua_settop(lua, 1);
    saddle_unpack(lua, ((const scripted_state *)call->result)->bytes);
    judge(lua, call);
}

int saddle_script_start_job(lua_State *lua) {
    saddle_script_push_start(lua);
    return saddle_script_take_state(lua, lua_touserdata(lua, 1));
}

int saddle_script_play_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    saddle_unpack(lua, call->state->bytes);
    push_hook(lua, HOOK_PLAY);
    lua_pushvalue(lua, 2);
    saddle_script_push_move(lua, call->move);
    lua_call(lua, 2, 1);
    saddle_script_take_returned_state(lua, call);
    return saddle_script_take_state(lua, call);
}

/* After a failure the game is over, which ends any search soon. */
static bool make_state(script_call *call, lua_CFunction job) {
    scripted_state *next = memset(call->result, 0, sizeof *next);
    if (saddle_script_call(call, job))
        return true;
    *next = (scripted_state){.turn = SADDLE_GAME_OVER};
    return false;
}

static void start(const saddle_game *game, void *state) {
    script_call call = call_on(game, NULL, state);
    make_state(&call, saddle_script_start_job);
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    enum { LONGEST_MOVE = 5 };
    const scripted_state *before = state;
    scripted_state *after = next;
    script_call call = call_on(game, state, next);
    call.has_move = true;
    call.move = move;
    if (!make_state(&call, saddle_script_play_job))
        return;
    unsigned char *trail = after->bytes + after->length;
    memcpy(trail, before->bytes + before->length, before->trail_length);
    after->trail_is_cut =
        before->trail_is_cut || before->trail_length + LONGEST_MOVE > SCRIPTED_TRAIL_SIZE;
    after->trail_length =
        after->trail_is_cut
            ? before->trail_length
            : (uint16_t)(saddle_pack_number(trail + before->trail_length, move) - trail);
    saddle_script_audit(call.game, after);
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    return (int)((const scripted_state *)state)->turn;
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    return ((const scripted_state *)state)->payoffs[player];
}

void saddle_script_list_moves(lua_State *lua, script_hook hook) {
    script_call *call = lua_touserdata(lua, 1);
    saddle_move *moves = call->result;
    saddle_unpack(lua, call->state->bytes);
    saddle_script_consult(lua, call, hook, 0, 1);
    lua_Integer count = saddle_script_list_length(lua, 3);
    if (count > call->game->base.shape.max_moves)
        saddle_script_object(lua, "gave over %d moves; max_moves can allow up to %d",
                             call->game->base.shape.max_moves, SADDLE_MAX_MOVES);
    for (call->count = 0; call->count < count; call->count++) {
        lua_rawgeti(lua, 3, call->count + 1);
        moves[call->count] = saddle_script_take_move(lua);
    }
}

static int moves_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    saddle_script_list_moves(lua, HOOK_MOVES);
    if (call->count == 0) {
        sandbox_of(lua)->kind = "no-move";
        saddle_script_object(lua,
                             "listed no move, but turn says that the game goes on; add a pass, "
                             "or let turn return nil here");
    }
    return 0;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    script_call call = call_on(game, state, moves);
    return saddle_script_call(
               &call, turn(game, state) == SADDLE_CHANCE ? saddle_script_list_outcomes : moves_job)
               ? call.count
               : 0;
}

static int count_moves_job(lua_State *lua) {
    script_call *call = lua_touserdata(lua, 1);
    saddle_unpack(lua, call->state->bytes);
    saddle_script_consult(lua, call, HOOK_MOVES, 0, 1);
    call->count = (int)saddle_script_list_length(lua, 3);
    note_answer(lua, &call->count, sizeof call->count);
    return 0;
}

/* The script is asked of a drawn game too, but not of one that is won. */
int saddle_script_count_moves(const saddle_game *game, const void *state) {
    script_call call = call_on(game, state, NULL);
    return payoff(game, state, 0) == 0 && saddle_script_call(&call, count_moves_job) ? call.count
                                                                                     : 0;
}

/* A state that outgrows the key is known by its number in a dictionary. */
static bool key_with(const saddle_game *game, const void *state, dictionary *long_keys,
                     uint64_t *key) {
    const scripted_state *now = state;
    size_t size = (size_t)game->shape.key_bits / 8;
    unsigned char *bytes = memset(key, 0, size);
    if (now->length <= size) {
        memcpy(bytes, now->bytes, now->length);
        return true;
    }
    uint32_t number = saddle_dictionary_number(long_keys, now->bytes, now->length);
    bytes[0] = PACKED_NOTHING;
    memcpy(bytes + 1, &number, sizeof number);
    return number != 0;
}

/* The script's own dictionary may be emptied and its numbers given out again, so the rest of the
 * key's first word says when this one was given. */
enum { ERA_BYTES = 3, LAST_ERA = (1 << 8 * ERA_BYTES) - 1 };

static void write_key(const saddle_game *game, const void *state, uint64_t *key) {
    if (((const scripted_state *)state)->length <= (size_t)game->shape.key_bits / 8) {
        key_with(game, state, NULL, key);
        return;
    }
    script *loaded = ((const scripted_game *)game)->script;
    mutex_lock(&loaded->numbering);
    if (!key_with(game, state, &loaded->long_states, key))
        saddle_game_break(game, "script-error", "out of memory for the script's states");
    for (size_t i = 0; i < ERA_BYTES; i++)
        ((unsigned char *)key)[sizeof *key - 1 - i] = (unsigned char)(loaded->era >> 8 * i);
    mutex_unlock(&loaded->numbering);
}

static bool forget_long_keys(const saddle_game *game, size_t room) {
    script *loaded = ((const scripted_game *)game)->script;
    mutex_lock(&loaded->numbering);
    bool forgets = loaded->long_states.bytes > room && loaded->era < LAST_ERA;
    if (forgets) {
        saddle_dictionary_release(&loaded->long_states);
        loaded->era++;
    }
    mutex_unlock(&loaded->numbering);
    return forgets;
}

static int equal_image_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    scripted_state *image = call->result;
    saddle_unpack(lua, call->state->bytes);
    image->length = (uint32_t)saddle_script_pack_as(lua, PACK_EQUAL, image->bytes,
                                                    call->game->capacity, "a state");
    image->trail_length = 0;
    return 0;
}

/* The search keeps 2 and 2.0 apart, since a script can; a count goes by Lua's ==. */
static const void *equal_image(const saddle_game *game, const void *state, void *image) {
    const scripted_state *now = state;
    if (!memchr(now->bytes, TAG_FLOAT, now->length))
        return state;
    script_call call = call_on(game, state, memcpy(image, state, game->used_size(state)));
    saddle_script_show(&call, equal_image_job);
    return image;
}

static uint64_t hash(const saddle_game *game, const void *state) {
    (void)game;
    const scripted_state *now = state;
    return random_hash_bytes(now->bytes, now->length);
}

static size_t used_size(const void *state) {
    const scripted_state *now = state;
    return sizeof *now + now->length + now->trail_length;
}

static const void *lasting_key(const void *state, size_t *length) {
    const scripted_state *now = state;
    *length = now->length;
    return now->bytes;
}

static bool key_is_local(const uint64_t *key) {
    return *(const unsigned char *)key == PACKED_NOTHING;
}

void saddle_script_set_rules(scripted_game *game) {
    const script *loaded = game->script;
    game->rules = (saddle_rules){
        .players = loaded->players,
        .win_draw_loss = loaded->has[HOOK_WINNER],
        .general_sum = loaded->has[HOOK_PAYOFFS],
        .start = start,
        .turn = turn,
        .moves = list_moves,
        .play = play,
        .payoff = payoff,
        .key = write_key,
        .hash = hash,
    };
    game->base.judge_old_proofs = saddle_script_judge_old_proofs;
    game->base.used_size = used_size;
    game->base.equal_image = equal_image;
    game->base.lasting_key = lasting_key;
    game->base.key_is_local = key_is_local;
    game->base.key_with = key_with;
    game->base.forget_long_keys = forget_long_keys;
}
