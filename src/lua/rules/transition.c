#include "lua/rules/transition.h"

#include "game/payoff.h"
#include "lua/rules/hook_numbers.h"
#include "lua/rules/turns.h"
#include "text/simple_fraction.h"
#include <string.h>

enum { RETURNED = STATE + 1, BEFORE };

static bool has_key(lua_State *lua, int table, int key) {
    lua_pushvalue(lua, key);
    bool has = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

/* Pushes the contents of the state and of what was returned. */
static void push_contents(lua_State *lua) {
    for (int index = STATE; index <= RETURNED; index++) {
        lua_pushvalue(lua, index);
        saddle_unwrap(lua, -1);
    }
}

/* Counts the state's keys that the returned table has, and those that it lacks. */
static void compare_keys(lua_State *lua, size_t *shared, size_t *lacking) {
    push_contents(lua);
    int returned = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, returned - 1); lua_pop(lua, 1))
        ++*(has_key(lua, returned, returned + 1) ? shared : lacking);
    lua_pop(lua, 2);
}

static bool have_same_contents(lua_State *lua, int a, int b) {
    interpreter *running = interpreter_of(lua);
    int sides[] = {a, b};
    for (int i = 0; i < 2; i++) {
        const char *fault = NULL;
        lua_pushvalue(lua, sides[i]);
        size_t length = saddle_pack(lua, &running->room, PACK_CONTENTS, running->bytes,
                                    sizeof running->bytes, &fault);
        lua_pushlstring(lua, (const char *)running->bytes, length);
    }
    return lua_rawlen(lua, -1) > 0 && lua_rawequal(lua, -1, -2);
}

/* Whether each member of the state that the returned table lacks is one that `play` has left as
 * it was, such as a mark that lasts for one move. */
static bool loses_nothing(lua_State *lua, const script_call *call) {
    if (is_constant(lua, STATE) || *call->state->bytes == TAG_CHANGED)
        return false;
    saddle_unpack(lua, call->state->bytes);
    push_contents(lua);
    int returned = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, returned - 1); lua_settop(lua, returned + 1)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, BEFORE);
        if (!has_key(lua, returned, returned + 1) &&
            !have_same_contents(lua, returned + 2, returned + 3))
            return false;
    }
    return true;
}

static bool is_new_state(lua_State *lua, const script_call *call) {
    size_t shared = 0;
    size_t lacking = 0;
    bool is_fresh = !is_constant(lua, RETURNED) && !is_piece(lua, RETURNED);
    compare_keys(lua, &shared, &lacking);
    return (is_fresh && lacking == 0) ||
           saddle_script_is_unchanged(lua, call->state->bytes, call->state->length) ||
           (is_fresh && shared >= lacking && loses_nothing(lua, call));
}

/* What `play` returns is the new state. But if it has changed the old state too, it may instead be
 * returning something else, such as what it captured. */
static void take_returned_state(lua_State *lua, const script_call *call) {
    bool is_table = lua_istable(lua, STATE);
    if (lua_isnil(lua, RETURNED) ? !is_table : lua_type(lua, RETURNED) != lua_type(lua, STATE))
        hook_error(lua, "must %sreturn the new state, but returned %s",
                   is_table ? "change its table and return nothing, or " : "",
                   lua_istable(lua, RETURNED) ? "a table" : saddle_push_text(lua, RETURNED));
    if (lua_isnil(lua, RETURNED) || lua_rawequal(lua, STATE, RETURNED))
        return;
    if (is_table && !is_new_state(lua, call))
        hook_error(lua, "changed the state, and returned a table that is unlike it; "
                        "return nothing to keep the changes, or return the new state "
                        "and leave the old one as it was");
    lua_copy(lua, RETURNED, STATE);
}

static void ask_winner(lua_State *lua, const script_call *call, int32_t *payoffs) {
    const script *loaded = call->game->script;
    saddle_script_call_hook(lua, call, HOOK_WINNER, 0, 1);
    if (!lua_toboolean(lua, -1) || (lua_type(lua, -1) == LUA_TNUMBER && lua_tonumber(lua, -1) == 0))
        return;
    int winner = saddle_script_read_player(lua, loaded);
    if (winner < 0)
        hook_error(lua, "must give a player from 1 to %d, or nil for a draw, but gave %s",
                   loaded->players, saddle_push_text(lua, -1));
    for (int player = 0; player < loaded->players; player++)
        payoffs[player] = player == winner ? 1 : -1;
}

/* The least multiple of the denominator that holds the payoff too, or 0. */
static int widen_denominator(int denominator, double payoff) {
    int64_t own = (int64_t)saddle_simple_denominator(payoff, hook_rounding_error(payoff),
                                                     MOST_PAYOFF_DENOMINATOR);
    int64_t both = own / greatest_common_divisor(own, denominator) * denominator;
    return both > 0 && both <= MOST_PAYOFF_DENOMINATOR &&
                   hook_payoff(payoff, (int)both, &(int32_t){0})
               ? (int)both
               : 0;
}

static int32_t numerator_of(lua_State *lua, const scripted_game *game, double payoff) {
    int *needed = game->denominator_needed;
    int denominator = needed ? *needed : game->base.payoff_denominator;
    int32_t numerator = 0;
    if (hook_payoff(payoff, denominator, &numerator))
        return needed ? int_sign(numerator) : numerator;
    int wider = widen_denominator(denominator, payoff);
    if (wider && needed) {
        *needed = wider;
        return payoff > 0 ? 1 : -1;
    }
    if (wider)
        hook_error(lua,
                   "gave %f, which is finer than %s; declare payoff_denominator = %d, or a "
                   "multiple of that which suits every payoff",
                   payoff,
                   game->denominator_is_sure ? "payoff_denominator allows"
                                             : "the payoffs of the trial games",
                   wider);
    hook_error(lua,
               "must give whole numbers or simple fractions, with a common denominator of at "
               "most %d and numerators of at most %d either way, but gave %f%s; round it, or "
               "count in other units",
               MOST_PAYOFF_DENOMINATOR, SADDLE_MAX_SCORE, payoff,
               denominator > 1 ? lua_pushfstring(lua, " beside multiples of 1/%d", denominator)
                               : "");
}

static void ask_payoffs(lua_State *lua, const script_call *call, int32_t *payoffs) {
    bool is_margin = call->game->script->has[HOOK_MARGIN];
    int first = lua_gettop(lua) + 1;
    saddle_script_call_hook(lua, call, is_margin ? HOOK_MARGIN : HOOK_PAYOFFS, 0,
                            is_margin ? 1 : LUA_MULTRET);
    int count = saddle_script_spread_payoffs(lua, first, is_margin, false);
    for (int i = 0; i < count; i++)
        payoffs[i] = numerator_of(lua, call->game, lua_tonumber(lua, first + i));
    if (is_margin)
        payoffs[1] = -payoffs[0];
}

static void ask_turn_and_payoffs(lua_State *lua, const script_call *call) {
    scripted_state *next = call->result;
    memset(next->payoffs, 0, sizeof next->payoffs);
    saddle_script_ask_turn(lua, call, next);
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
        (uint32_t)saddle_script_pack(lua, mode, next->bytes, call->game->capacity, "a state");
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
    ask_turn_and_payoffs(lua, call);
    uint64_t answer = running->answer;
    running->calling = maker;
    pack_state(lua, call, PACK_SAME_STATE);
    running->answer = answer;
    return 0;
}

void saddle_script_ask_turn_again(lua_State *lua, const script_call *call) {
    lua_settop(lua, 1);
    saddle_unpack(lua, ((const scripted_state *)call->result)->bytes);
    ask_turn_and_payoffs(lua, call);
}

int saddle_script_start_job(lua_State *lua) {
    saddle_script_push_start(lua);
    return saddle_script_take_state(lua, lua_touserdata(lua, 1));
}

int saddle_script_play_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    if (scripted_defer(call->state, call->move, call->result))
        return 0;
    begin_call(lua);
    push_hook(lua, HOOK_PLAY);
    lua_pushvalue(lua, 2);
    saddle_script_push_choices(lua, call);
    lua_call(lua, 2, 1);
    take_returned_state(lua, call);
    return saddle_script_take_state(lua, call);
}

int saddle_script_pass_job(lua_State *lua) {
    script_call *call = begin_call(lua);
    push_hook(lua, HOOK_PASS);
    lua_pushvalue(lua, STATE);
    lua_call(lua, 1, 1);
    call->count = !lua_isboolean(lua, RETURNED) || lua_toboolean(lua, RETURNED);
    if (!call->count)
        return 0;
    if (lua_isboolean(lua, RETURNED)) {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
    take_returned_state(lua, call);
    saddle_script_take_state(lua, call);
    if (((const scripted_state *)call->result)->turn == call->state->turn) {
        sandbox_of(lua)->kind = "bad-turn";
        hook_error(lua, "must give the turn to the other player, or return false");
    }
    return 0;
}
