/* A script's moves of chance. Their odds may be whole numbers or fractions such as 1/6, and an
 * outcome that is listed twice counts twice. */
#include "lua/rules/calls.h"
#include "lua/rules/hook_numbers.h"

/* The odds are a list at index 4, or nil. */
static double odds_of(void *context, int64_t index) {
    lua_State *lua = context;
    if (lua_isnil(lua, 4))
        return 1;
    double odds = lua_istable(lua, 4) && lua_rawgeti(lua, 4, index) == LUA_TNUMBER
                      ? lua_tonumber(lua, -1)
                      : -1;
    if (!(odds >= 0) || !isfinite(odds))
        hook_error(lua, "must give, if anything after its list, a list of odds as long, "
                        "with none negative");
    lua_pop(lua, 1);
    return odds;
}

/* Keeps each outcome's weight in the registry, beside the state that they are of. */
int saddle_script_list_outcomes(lua_State *lua) {
    script_call *call = begin_call(lua);
    saddle_move *moves = call->result;
    saddle_script_call_hook(lua, call, HOOK_OUTCOMES, 0, 2);
    lua_Integer listed = saddle_script_list_length(lua, 3);
    if (listed > call->game->base.shape.max_moves)
        hook_error(lua, "gave over %d outcomes; max_moves can allow more",
                   call->game->base.shape.max_moves);
    saddle_unwrap(lua, 4);
    double common = hook_odds_denominator(odds_of, lua, listed);
    if (common == 0)
        hook_error(lua, "gave odds that are not simple fractions; use whole numbers that "
                        "sum to under 2^31");
    lua_createtable(lua, (int)listed, 0);
    call->count = 0;
    for (lua_Integer index = 1; index <= listed; index++) {
        lua_Integer weight = llround(odds_of(lua, index) * common);
        if (weight == 0)
            continue;
        lua_rawgeti(lua, 3, index);
        saddle_move outcome = saddle_script_take_move(lua);
        note_answer(lua, (lua_Integer[]){outcome, weight}, sizeof(lua_Integer[2]));
        if (lua_rawgeti(lua, 5, outcome) == LUA_TNIL && moves)
            moves[call->count++] = outcome;
        lua_pushinteger(lua, lua_tointeger(lua, -1) + weight);
        lua_rawseti(lua, 5, outcome);
        lua_pop(lua, 1);
    }
    if (moves && call->count == 0) {
        sandbox_of(lua)->kind = "no-move";
        hook_error(lua, "listed nothing that can happen");
    }
    lua_pushlstring(lua, (const char *)call->state->bytes, call->state->length);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_ODDS_OF);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_ODDS);
    return 0;
}

/* The call's count stays 0 if the odds that are kept are of another state. */
static int kept_weight_job(lua_State *lua) {
    script_call *call = lua_touserdata(lua, 1);
    if (!saddle_script_is_cached(lua, SLOT_ODDS_OF, call->state))
        return 0;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_ODDS);
    lua_rawgeti(lua, -1, call->move);
    call->count = int_max(1, (int)lua_tointeger(lua, -1));
    return 0;
}

static int fresh_weight_job(lua_State *lua) {
    saddle_script_list_outcomes(lua);
    return kept_weight_job(lua);
}

/* Odds that are worked out again are checked again, since the rules may have changed something
 * outside the state meanwhile. */
static int weight(const saddle_game *game, const void *state, saddle_move outcome) {
    script_call call = call_on(game, state, NULL);
    call.move = outcome;
    bool is_known = saddle_script_call(&call, kept_weight_job, UNCHECKED) &&
                    (call.count > 0 || saddle_script_call(&call, fresh_weight_job, CHECKED));
    return is_known ? call.count : 1;
}

void saddle_script_set_chance(scripted_game *game) {
    game->rules.chance = game->script->has[HOOK_OUTCOMES];
    game->rules.weight = game->rules.chance ? weight : NULL;
}
