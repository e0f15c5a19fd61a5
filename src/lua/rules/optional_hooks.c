/* What a script may add to its rules: features, tactical moves, symmetries and bounds. */
#include "game/score.h"
#include "lua/rules/calls.h"
#include "lua/rules/hook_numbers.h"
#include "lua/rules/transition.h"
#include <math.h>
#include <string.h>

static int by_name(const void *name, const void *feature) {
    return strcmp(name, ((const saddle_feature *)feature)->name);
}

static void take_features(lua_State *lua, const script_call *call, double *amounts) {
    const saddle_evaluation *evaluation = &call->game->base.evaluation;
    if (!lua_istable(lua, -1))
        hook_error(lua, "must return a table such as {corners = 2}, not %s",
                   luaL_typename(lua, -1));
    saddle_unwrap(lua, -1);
    memset(amounts, 0, (size_t)evaluation->count * sizeof *amounts);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const saddle_feature *feature =
            lua_type(lua, -2) == LUA_TSTRING
                ? bsearch(lua_tostring(lua, -2), evaluation->features, (size_t)evaluation->count,
                          sizeof *feature, by_name)
                : NULL;
        if (!feature)
            hook_error(lua, "gave '%s', which is not in weights", saddle_push_text(lua, -2));
        double amount = lua_isboolean(lua, -1)             ? lua_toboolean(lua, -1)
                        : lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1)
                                                           : NAN;
        if (!isfinite(amount)) {
            sandbox_of(lua)->kind = "bad-feature";
            hook_error(lua, "gave %s for '%s', which is not a finite number",
                       saddle_push_text(lua, -1), feature->name);
        }
        amounts[feature - evaluation->features] = amount;
    }
    note_answer(lua, amounts, (size_t)evaluation->count * sizeof *amounts);
}

/* The call's result has a row of amounts for each player. */
static int features_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    double *amounts = call->result;
    for (int player = 0; player < call->game->script->players; player++, lua_pop(lua, 1)) {
        lua_pushinteger(lua, player + 1);
        saddle_script_call_hook(lua, call, HOOK_FEATURES, 1, 1);
        take_features(lua, call, amounts);
        amounts += call->game->base.evaluation.count;
    }
    return 0;
}

/* The sums are made in the order of the features, so that they round the same way in every run. */
static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    int count = game->evaluation.count;
    int total = game->rules->players * count;
    double *amounts = malloc((size_t)total * sizeof *amounts);
    script_call call = call_on(game, state, amounts);
    if (!amounts)
        saddle_game_break(game, "script-error", "out of memory");
    else if (saddle_script_call(&call, features_job, CHECKED))
        for (int i = 0; i < total; i++)
            saddle_measure_add(measure, i / count, i % count, amounts[i]);
    free(amounts);
}

static int tactical_job(lua_State *lua) {
    saddle_script_list_moves(lua, HOOK_TACTICAL);
    return 0;
}

static int tactical(const saddle_game *game, const void *state, saddle_move *moves) {
    script_call call = call_on(game, state, moves);
    return saddle_script_call(&call, tactical_job, CHECKED) ? call.count : 0;
}

/* The image is the one whose bytes come first. It keeps the trail, which leads to its twin. */
static int canonical_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    scripted_state *image = call->result;
    unsigned char *bytes = interpreter_of(lua)->bytes;
    saddle_script_call_hook(lua, call, HOOK_SYMMETRIES, 0, 1);
    saddle_script_list_length(lua, 3);
    for (lua_Integer index = 1; lua_rawgeti(lua, 3, index) != LUA_TNIL; index++) {
        size_t length = saddle_script_pack(lua, PACK_STATE, bytes, call->game->capacity, "a state");
        if (memcmp(bytes, image->bytes, length < image->length ? length : image->length) >= 0)
            continue;
        image->length = (uint32_t)length;
        memcpy(image->bytes, bytes, length);
        copy_trail(call->state, image);
    }
    if (call->game->base.breakage->checking)
        saddle_script_ask_turn_again(lua, call);
    return 0;
}

static void canonical(const saddle_game *game, const void *state, void *image) {
    script_call call = call_on(game, state, memcpy(image, state, game->used_size(state)));
    saddle_script_call(&call, canonical_job, CHECKED);
}

/* A script bounds the mover's payoff, and says nothing of how soon. */
static int bounds_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    const saddle_game *game = &call->game->base;
    saddle_bounds *known = call->result;
    saddle_script_call_hook(lua, call, HOOK_BOUNDS, 0, 2);
    double lower = lua_isnil(lua, 3)      ? -INFINITY
                   : lua_isnumber(lua, 3) ? lua_tonumber(lua, 3)
                                          : NAN;
    double upper = lua_isnil(lua, 4) ? INFINITY : lua_isnumber(lua, 4) ? lua_tonumber(lua, 4) : NAN;
    if (!hook_bounds(lower, upper, game->payoff_denominator, call->game->denominator_is_sure,
                     game_payoff_limit(game, game->rules), known)) {
        sandbox_of(lua)->kind = "false-bound";
        hook_error(lua, "must return two numbers: the least and the most that the mover can get");
    }
    note_answer(lua, known, sizeof *known);
    return 0;
}

static saddle_bounds bounds(const saddle_game *game, const void *state, int goal) {
    (void)goal;
    saddle_bounds known = widest_bounds(game, game->rules);
    script_call call = call_on(game, state, &known);
    saddle_script_call(&call, bounds_job, CHECKED);
    return known;
}

void saddle_script_set_optional_hooks(scripted_game *game) {
    const bool *has = game->script->has;
    game->rules.features = has[HOOK_FEATURES] ? features : NULL;
    game->rules.tactical = has[HOOK_TACTICAL] ? tactical : NULL;
    game->rules.canonical = has[HOOK_SYMMETRIES] ? canonical : NULL;
    game->rules.bounds = has[HOOK_BOUNDS] ? bounds : NULL;
}
