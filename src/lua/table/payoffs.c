#include "lua/table/payoffs.h"

#include "base/platform/locale.h"
#include "lua/jobs.h"
#include "lua/loading.h"
#include "lua/sandbox/library.h"
#include "lua/table/actions.h"
#include <math.h>

payoff_call saddle_payoff_call_at(const saddle_matrix *matrix, slong cell) {
    payoff_call call = {.matrix = matrix};
    for (int player = 0; player < matrix->player_count; player++)
        call.actions[player] =
            matrix_action(matrix->players + player, matrix_strategy(matrix, cell, player));
    return call;
}

/* The results are from index 2 up. */
static void take_payoffs(lua_State *lua, payoff_call *call) {
    int players = call->matrix->player_count;
    int count = saddle_script_spread_payoffs(lua, 2, players == 2, call->matrix->continuous);
    for (int player = 0; player < count; player++) {
        call->payoffs[player] = lua_tonumber(lua, 2 + player);
        call->is_integer[player] = lua_isinteger(lua, 2 + player);
        call->integers[player] = call->is_integer[player] ? lua_tointeger(lua, 2 + player) : 0;
    }
    if (count < players) {
        call->payoffs[1] = -call->payoffs[0];
        call->is_integer[1] = call->is_integer[0] && call->integers[0] != LUA_MININTEGER;
        call->integers[1] = call->is_integer[1] ? -call->integers[0] : 0;
    }
}

static int payoff_job(lua_State *lua) {
    payoff_call *call = lua_touserdata(lua, 1);
    sandbox *box = sandbox_of(lua);
    if (call->reseed)
        saddle_sandbox_reseed(lua);
    push_hook(lua, HOOK_PAYOFFS);
    for (int player = 0; player < call->matrix->player_count; player++)
        saddle_script_push_action(lua, call->matrix, player, call->actions[player]);
    box->may_draw = true;
    box->has_drawn = false;
    lua_call(lua, call->matrix->player_count, LUA_MULTRET);
    call->drew = box->has_drawn;
    take_payoffs(lua, call);
    return 0;
}

static void append_actions(const payoff_call *call, saddle_error *error) {
    IN_C_LOCALE;
    const saddle_matrix *matrix = call->matrix;
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_error_append(error, "%s", player ? ", " : " (with the actions ");
        if (matrix->players[player].has_interval)
            saddle_error_append(error, "%.16g", call->actions[player]);
        else
            saddle_error_append(error, "%s",
                                matrix_label(matrix, player, (slong)call->actions[player]));
    }
    saddle_error_append(error, ")");
}

saddle_status saddle_script_ask_payoffs(script *loaded, payoff_call *call, int draws,
                                        saddle_error *error) {
    int players = call->matrix->player_count;
    double sums[SADDLE_MAX_PLAYERS] = {0};
    int taken = 0;
    do {
        saddle_status status = saddle_script_run(loaded, payoff_job, call, CHECKED, NULL, error);
        if (status != SADDLE_OK) {
            append_actions(call, error);
            return status;
        }
        call->reseed = false;
        for (int player = 0; player < players; player++)
            sums[player] += call->payoffs[player];
    } while (++taken < draws && call->drew);
    for (int player = 0; player < players && taken > 1; player++) {
        call->payoffs[player] = sums[player] / taken;
        call->is_integer[player] = false;
    }
    call->drew |= taken > 1;
    return SADDLE_OK;
}

/* Only the first interpreter has the actions and the random numbers, so threads take turns. */
static saddle_status ask_in_turn(payoff_call *call, int draws, double *payoffs,
                                 saddle_error *error) {
    script *loaded = call->matrix->source;
    mutex_lock(&loaded->payoff_lock);
    saddle_status status = saddle_script_ask_payoffs(loaded, call, draws, error);
    mutex_unlock(&loaded->payoff_lock);
    memcpy(payoffs, call->payoffs, (size_t)call->matrix->player_count * sizeof *payoffs);
    return status;
}

static saddle_status draw_payoffs(const saddle_matrix *matrix, slong cell, double *payoffs,
                                  saddle_error *error) {
    payoff_call call = saddle_payoff_call_at(matrix, cell);
    saddle_status status = ask_in_turn(&call, 1, payoffs, error);
    /* The table has a finite stand-in for such a payoff. */
    for (int player = 0; player < matrix->player_count; player++)
        if (!isfinite(payoffs[player]))
            payoffs[player] = rational_to_double(matrix_cell(matrix, cell) + player);
    return status;
}

static saddle_status evaluate(const saddle_matrix *matrix, const double *actions, double *payoffs,
                              saddle_error *error) {
    payoff_call call = {.matrix = matrix, .reseed = matrix->random};
    memcpy(call.actions, actions, (size_t)matrix->player_count * sizeof *actions);
    saddle_status status = ask_in_turn(&call, MATRIX_EVALUATION_DRAWS, payoffs, error);
    if (status == SADDLE_BAD_INPUT)
        saddle_error_append(error, "; an interval allows every number between its ends, so for "
                                   "the points of its grid alone, give a list");
    return status;
}

void saddle_script_attach(script *loaded, saddle_matrix *matrix) {
    matrix->draw = matrix->random ? draw_payoffs : NULL;
    matrix->evaluate = matrix->continuous ? evaluate : NULL;
    matrix->free_source = saddle_script_free;
    matrix->source = loaded;
}
