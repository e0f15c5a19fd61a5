/* What a script may tell the search in its table saddle_hooks: the order of the moves, the
 * candidates among them, and what selective play asks. */
#include "lua/rules/calls.h"
#include "lua/rules/hook_numbers.h"
#include "lua/rules/transition.h"

typedef struct move_question {
    script_call call; /* first, so that a job can take the whole for it */
    script_hook hook;
    double answer;
} move_question;

/* As in features, true counts as 1; false and nil count as 0. */
static int move_question_job(lua_State *lua) {
    move_question *question = (move_question *)begin_call(lua);
    saddle_script_push_move(lua, question->call.move);
    saddle_script_call_hook(lua, &question->call, question->hook, 1, 1);
    int type = lua_type(lua, -1);
    double answer = type == LUA_TNUMBER                        ? lua_tonumber(lua, -1)
                    : type == LUA_TBOOLEAN || type == LUA_TNIL ? (double)lua_toboolean(lua, -1)
                                                               : NAN;
    bool is_gain = question->hook == HOOK_GAIN;
    if (isnan(answer) || (is_gain && answer < 0) ||
        (question->hook == HOOK_EXCHANGE && type == LUA_TBOOLEAN)) {
        sandbox_of(lua)->kind = "bad-move";
        hook_error(lua, "must give a number%s, but gave %s", is_gain ? " of at least 0" : "",
                   saddle_push_text(lua, -1));
    }
    note_answer(lua, &answer, sizeof answer);
    question->answer = answer;
    return 0;
}

static double ask_about_move(const saddle_game *game, const void *state, saddle_move move,
                             script_hook hook) {
    move_question question = {call_on(game, state, NULL), hook, 0};
    question.call.has_move = true;
    question.call.move = move;
    return saddle_script_call(&question.call, move_question_job, CHECKED) ? question.answer : 0;
}

static int rank(const saddle_game *game, const void *state, saddle_move move, const void *next,
                int goal) {
    (void)next;
    (void)goal;
    return hook_rank(ask_about_move(game, state, move, HOOK_RANK));
}

static int gain(const saddle_game *game, const void *state, saddle_move move) {
    return hook_gain(ask_about_move(game, state, move, HOOK_GAIN), game->rules->margin);
}

static bool exchange(const saddle_game *game, const void *state, saddle_move move, int least) {
    return hook_exchange(ask_about_move(game, state, move, HOOK_EXCHANGE), game->rules->margin,
                         least);
}

static int candidates_job(lua_State *lua) {
    saddle_script_list_moves(lua, HOOK_CANDIDATES);
    return 0;
}

/* A script that names none leaves all the moves open. */
static int candidates(const saddle_game *game, const void *state, saddle_move *moves) {
    script_call call = call_on(game, state, moves);
    if (!saddle_script_call(&call, candidates_job, CHECKED))
        return 0;
    return call.count > 0 ? call.count : game->rules->moves(game, state, moves);
}

static int threatened_job(lua_State *lua) {
    script_call *call = begin_call(lua);
    saddle_script_call_hook(lua, call, HOOK_THREATENED, 0, 1);
    call->count = lua_toboolean(lua, -1);
    note_answer(lua, &call->count, sizeof call->count);
    return 0;
}

/* The search asks this after a move too, which may have ended the game. */
static bool threatened(const saddle_game *game, const void *state) {
    script_call call = call_on(game, state, NULL);
    return call.state->turn >= 0 && saddle_script_call(&call, threatened_job, CHECKED) &&
           call.count;
}

/* No moves lead to the new position, so its trail stops short. */
static bool pass(const saddle_game *game, const void *state, void *next) {
    script_call call = call_on(game, state, next);
    *(scripted_state *)next = (scripted_state){.trail_is_cut = true};
    if (!saddle_script_call(&call, saddle_script_pass_job, CHECKED) || !call.count)
        return false;
    copy_trail(state, next);
    return true;
}

static void refuse_unknown_members(lua_State *lua) {
    saddle_script_push_field(lua, HOOK_TABLE);
    for (lua_pushnil(lua); lua_istable(lua, -2) && lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) != LUA_TSTRING || !saddle_is_in_hook_table(lua_tostring(lua, -2)))
            script_error(lua,
                         HOOK_TABLE " cannot have %s; it takes rank, candidates, selective, "
                                    "futility_margin, threatened, gain, exchange, pass and ending",
                         saddle_push_text(lua, -2));
}

static void read_selective(lua_State *lua, scripted_game *game) {
    const bool *has = game->script->has;
    int type = saddle_script_push_hook_member(lua, "futility_margin");
    double margin = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
    if (type != LUA_TNIL && !(margin > 0 && margin <= SADDLE_MAX_SCORE))
        script_error(lua, "futility_margin must be a number above 0, and at most %d",
                     SADDLE_MAX_SCORE);
    type = saddle_script_push_hook_member(lua, "selective");
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        script_error(lua, "selective must be true or false");
    if (type == LUA_TNIL && (margin > 0 || has[HOOK_THREATENED] || has[HOOK_GAIN] ||
                             has[HOOK_EXCHANGE] || has[HOOK_PASS]))
        script_error(lua, "futility_margin, threatened, gain, exchange and pass are for selective "
                          "play; add selective = true to " HOOK_TABLE);
    if (!lua_toboolean(lua, -1))
        return;
    if (!has[HOOK_FEATURES])
        script_error(lua, "selective play needs features");
    game->rules.selective = true;
    game->rules.margin = margin;
    game->rules.threatened = has[HOOK_THREATENED] ? threatened : NULL;
    game->rules.gain = has[HOOK_GAIN] ? gain : NULL;
    game->rules.exchange = has[HOOK_EXCHANGE] ? exchange : NULL;
    game->rules.pass = has[HOOK_PASS] ? pass : NULL;
}

void saddle_script_read_search_hooks(lua_State *lua, scripted_game *game) {
    saddle_rules *rules = &game->rules;
    refuse_unknown_members(lua);
    read_selective(lua, game);
    rules->rank = game->script->has[HOOK_RANK] ? rank : NULL;
    rules->candidates = game->script->has[HOOK_CANDIDATES] ? candidates : NULL;
    if ((rules->rank || rules->candidates || rules->selective) && !rules_are_combinatorial(rules))
        script_error(lua, "rank, candidates and selective play are for games for two that end by "
                          "winner or margin, and have no outcomes of chance");
}
