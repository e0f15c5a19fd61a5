/* A differential test: one game played in two ways. As the search plays it, each call gets the
 * state from its bytes and nothing else. As plain Lua does, one table goes from call to call, and
 * all that the rules leave elsewhere stays. Checking single calls misses what only this shows, such
 * as a table that the rules keep and also put in the state, to compare them later. */
#include "lua/rules/turns.h"
#include <string.h>

enum { LONGEST_LINE = 300, LONGEST_VALUE = 4096, MOST_WORK = 5 * 1000 * 1000 };
/* In plies: those played at once, and how many of the search's pay for one more. */
enum { FIRST_PLIES = 3000, SHARE = 32, WORK_OF_A_PLY = 1000 };

enum { LIST = STATE + 1 };

typedef struct line {
    const scripted_state *through;
    uint64_t seed;
    bool is_plain;
    int plies;                         /* that have been seen whole */
    uint64_t digests[LONGEST_LINE];    /* of what each showed */
    lua_Integer choices[LONGEST_LINE]; /* places in the lists of moves, made in the search's way */
    int most_plies;
    int mover;
} line;

/* Pops a value, and adds it to this ply's digest. One that is long or has a loop counts as nil. */
static void add_to_digest(lua_State *lua, line *game) {
    interpreter *running = interpreter_of(lua);
    const char *fault = NULL;
    size_t length =
        saddle_pack(lua, &running->room, PACK_CONTENTS, running->bytes, LONGEST_VALUE, &fault);
    game->digests[game->plies] =
        random_mix(game->digests[game->plies] + random_hash_bytes(running->bytes, length));
}

static void ask(lua_State *lua, const line *game, script_hook hook, int results) {
    bool tells_mover = hook == HOOK_MOVES && interpreter_of(lua)->script->tells_mover;
    push_hook(lua, hook);
    lua_pushvalue(lua, STATE);
    if (tells_mover)
        lua_pushinteger(lua, game->mover + 1);
    lua_call(lua, 1 + tells_mover, results);
}

/* Returns the hook that lists the moves, or HOOK_COUNT at the end or at a simultaneous turn. */
static script_hook digest_turn(lua_State *lua, line *game) {
    const bool *has = interpreter_of(lua)->script->has;
    game->digests[game->plies] = 0;
    ask(lua, game, HOOK_TURN, 1);
    game->mover = saddle_script_read_player(lua, interpreter_of(lua)->script);
    bool is_joint = lua_istable(lua, -1);
    script_hook lister =
        !lua_toboolean(lua, -1) ? HOOK_COUNT
        : lua_type(lua, -1) == LUA_TSTRING && strcmp(lua_tostring(lua, -1), "chance") == 0
            ? HOOK_OUTCOMES
            : HOOK_MOVES;
    if (lister == HOOK_COUNT)
        ask(lua, game,
            has[HOOK_WINNER]   ? HOOK_WINNER
            : has[HOOK_MARGIN] ? HOOK_MARGIN
                               : HOOK_PAYOFFS,
            LUA_MULTRET);
    while (lua_gettop(lua) > STATE)
        add_to_digest(lua, game);
    return is_joint ? HOOK_COUNT : lister;
}

/* Unpacks the bytes at index 1 as a new call would. */
static void begin_afresh(lua_State *lua) {
    saddle_constants_settle(lua);
    lua_settop(lua, 1);
    saddle_unpack(lua, (const unsigned char *)lua_tostring(lua, 1));
}

/* Tables are ordered as keys by their age, so both ways must give the state's the same ages. */
static void digest_state(lua_State *lua, line *game) {
    lua_pushvalue(lua, STATE);
    saddle_script_pack_to_string(lua, PACK_STATE, "a state");
    if (game->is_plain) {
        lua_copy(lua, STATE, -1);
        saddle_script_pack(lua, PACK_RENEWED, interpreter_of(lua)->bytes, SADDLE_MAX_STATE_SIZE,
                           "a state");
    } else {
        lua_replace(lua, 1);
        begin_afresh(lua);
    }
    lua_pushvalue(lua, STATE);
    add_to_digest(lua, game);
}

/* The trail's next move, if it has one, and else any. */
static saddle_move choose(lua_State *lua, line *game, const unsigned char **trail,
                          lua_Integer count) {
    const scripted_state *through = game->through;
    uint64_t wanted = UINT64_MAX;
    if (*trail < through->bytes + through->length + through->trail_length)
        *trail = saddle_unpack_number(*trail, &wanted);
    lua_Integer *choice = game->choices + game->plies;
    *choice = 1 + random_below(&game->seed, (int)count);
    for (lua_Integer place = 1; wanted != UINT64_MAX && place <= count; place++) {
        lua_rawgeti(lua, LIST, place);
        *choice = saddle_script_take_move(lua) == wanted ? place : *choice;
    }
    lua_rawgeti(lua, LIST, *choice);
    return saddle_script_take_move(lua);
}

/* Leaves the chosen move on top of the stack. False if there is none. */
static bool pick_move(lua_State *lua, line *game, script_hook lister, const unsigned char **trail) {
    ask(lua, game, lister, 1);
    lua_Integer count = saddle_script_list_length(lua, LIST);
    lua_pushinteger(lua, count);
    lua_pushvalue(lua, LIST);
    while (lua_gettop(lua) > LIST)
        add_to_digest(lua, game);
    if (count == 0 || game->is_plain)
        return count > 0 && lua_rawgeti(lua, LIST, game->choices[game->plies]) != LUA_TNIL;
    if (!saddle_script_is_unchanged(lua, (const unsigned char *)lua_tostring(lua, 1),
                                    lua_rawlen(lua, 1)))
        return false;
    saddle_move move = choose(lua, game, trail, count);
    begin_afresh(lua);
    saddle_script_push_move(lua, move);
    return true;
}

static int follow_line(lua_State *lua) {
    line *game = lua_touserdata(lua, 1);
    const unsigned char *trail = game->through->bytes + game->through->length;
    uint64_t last_work = sandbox_of(lua)->work + MOST_WORK;
    saddle_script_push_start(lua);
    while (game->plies < game->most_plies &&
           (game->is_plain || sandbox_of(lua)->work < last_work)) {
        script_hook lister = digest_turn(lua, game);
        digest_state(lua, game);
        bool goes_on = lister != HOOK_COUNT && pick_move(lua, game, lister, &trail);
        game->plies++;
        if (!goes_on)
            break;
        push_hook(lua, HOOK_PLAY);
        lua_pushvalue(lua, STATE);
        lua_pushvalue(lua, -3);
        lua_call(lua, 2, 1);
        lua_copy(lua, lua_isnil(lua, -1) ? STATE : -1, STATE);
        lua_settop(lua, STATE);
    }
    return 0;
}

/* An error in the search's way is left for the search to meet. */
static bool lines_agree(interpreter *running, line *searched) {
    saddle_script_try_as_loaded(running, follow_line, searched);
    line plain = *searched;
    plain.is_plain = true;
    plain.most_plies = searched->plies;
    plain.plies = 0;
    bool is_whole = saddle_script_try_as_loaded(running, follow_line, &plain);
    return memcmp(plain.digests, searched->digests, (size_t)plain.plies * sizeof(uint64_t)) == 0 &&
           (plain.plies == searched->plies || !is_whole);
}

void saddle_script_audit(const scripted_game *game, const scripted_state *state) {
    script *loaded = game->script;
    if (!atomic_load_explicit(&loaded->changes_outside, memory_order_relaxed))
        return;
    int64_t debt = atomic_fetch_sub_explicit(&loaded->audit_debt, 1, memory_order_relaxed);
    interpreter *running = NULL;
    if (debt > (int64_t)FIRST_PLIES * SHARE ||
        saddle_script_borrow(loaded, &running, NULL) != SADDLE_OK)
        return;
    line searched = {.through = state, .seed = (uint64_t)debt, .most_plies = LONGEST_LINE};
    uint64_t work = running->box.work;
    if (!lines_agree(running, &searched)) {
        saddle_error error;
        running->calling = HOOK_PLAY;
        saddle_script_blame_outside(running, &error);
        saddle_game_break(&game->base, FAULT_OUTSIDE_STATE, error.message);
    }
    int64_t cost = 1 + searched.plies + (int64_t)(running->box.work - work) / WORK_OF_A_PLY;
    atomic_fetch_add_explicit(&loaded->audit_debt, cost * SHARE, memory_order_relaxed);
    saddle_script_return(running);
}
