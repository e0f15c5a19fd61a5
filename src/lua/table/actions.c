#include "lua/table/actions.h"

#include "base/platform/locale.h"
#include "lua/jobs.h"
#include "lua/state/showing.h"
#include <float.h>
#include <math.h>

enum { GRID_CELLS = 300 * 1000, MOST_CELLS = 10 * 1000 * 1000 };

typedef struct action_sets {
    matrix_player players[SADDLE_MAX_PLAYERS];
    double cells;
} action_sets;

typedef struct naming {
    const saddle_matrix *matrix;
    int player;
    slong strategy;
    char label[4 * SCRIPT_NAME_SIZE];
} naming;

/* The most steps that keep the table small. These numbers have many factors, so that halves, thirds
 * and quarters of the interval lie on the grid. */
static int default_steps(int players) {
    static const int choices[] = {1200, 120, 60, 24, 20, 12, 6, 4, 3};
    size_t index = players > 1;
    while (index + 1 < SADDLE_LENGTH(choices) && pow(choices[index] + 1, players) > GRID_CELLS)
        index++;
    return choices[index];
}

/* A typo such as `step = 1` would silently give another game than the one meant. */
static void refuse_stride(lua_State *lua, const char *key) {
    if (lua_getfield(lua, -1, key) != LUA_TNIL)
        hook_error(lua,
                   "gives an interval with '%s', but an interval allows every number "
                   "between its ends; for evenly spaced actions alone, give a list",
                   key);
    lua_pop(lua, 1);
}

/* The interval is on top of the stack. */
static matrix_player read_interval(lua_State *lua) {
    double ends[2];
    for (int i = 0; i < 2; i++, lua_pop(lua, 1))
        ends[i] =
            lua_getfield(lua, -1, i ? "to" : "from") == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    lua_Integer steps = lua_getfield(lua, -1, "steps") == LUA_TNIL
                            ? default_steps(interpreter_of(lua)->script->players)
                            : lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (isinf(ends[0]) || isinf(ends[1]))
        hook_error(lua, "must give an interval with finite ends; a wide one will do");
    if (!(ends[0] < ends[1]) || steps < 1 || steps >= MATRIX_MAX_STRATEGIES ||
        !isfinite((ends[1] - ends[0]) * (double)steps))
        hook_error(lua, "must give a list, or an interval such as {from = 0, to = 10}, "
                        "which may have steps = 50");
    refuse_stride(lua, "step");
    refuse_stride(lua, "by");
    return (matrix_player){
        .count = (slong)steps + 1, .has_interval = true, .from = ends[0], .to = ends[1]};
}

/* Actions are kept packed, so that each call gets its own. */
static slong pack_actions(lua_State *lua) {
    lua_Integer count = 0;
    saddle_script_list_length(lua, -1);
    lua_newtable(lua);
    while (lua_rawgeti(lua, -2, count + 1) != LUA_TNIL) {
        saddle_script_pack_to_string(lua, PACK_STATE, "an action");
        lua_rawseti(lua, -2, ++count);
    }
    lua_pop(lua, 1);
    lua_remove(lua, -2);
    return count;
}

static int read_actions(lua_State *lua) {
    action_sets *sets = lua_touserdata(lua, 1);
    const script *loaded = interpreter_of(lua)->script;
    if (!loaded->has[HOOK_PAYOFFS])
        script_error(lua, "a game with actions needs a function payoffs, which takes an "
                          "action for each player");
    lua_newtable(lua);
    for (int player = 0; player < loaded->players; player++) {
        push_hook(lua, HOOK_ACTIONS);
        if (lua_isfunction(lua, -1)) {
            lua_pushinteger(lua, player + 1);
            lua_call(lua, 1, 1);
        }
        if (!lua_istable(lua, -1))
            hook_error(lua, "must give a list or an interval, not %s", luaL_typename(lua, -1));
        sets->players[player] = luaL_len(lua, -1) == 0
                                    ? read_interval(lua)
                                    : (matrix_player){.count = pack_actions(lua)};
        sets->cells *= (double)sets->players[player].count;
        lua_rawseti(lua, 2, player + 1);
    }
    if (sets->cells > MOST_CELLS)
        hook_error(lua, "makes a table past the limit of ten million cells");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_ACTIONS);
    return 0;
}

void saddle_script_push_action(lua_State *lua, const saddle_matrix *matrix, int player,
                               double action) {
    if (matrix->players[player].has_interval) {
        lua_pushnumber(lua, action);
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_ACTIONS);
    lua_rawgeti(lua, -1, player + 1);
    lua_rawgeti(lua, -1, (lua_Integer)action + 1);
    saddle_unpack(lua, (const unsigned char *)lua_tostring(lua, -1));
    lua_replace(lua, -4);
    lua_pop(lua, 2);
}

static int name_action(lua_State *lua) {
    naming *asked = lua_touserdata(lua, 1);
    saddle_text label = {.buffer = asked->label, .size = sizeof asked->label};
    saddle_script_push_action(lua, asked->matrix, asked->player, (double)asked->strategy);
    saddle_script_name_value(lua, -1, &label);
    saddle_script_sanitise(asked->label);
    return 0;
}

/* Enough to tell neighbours apart, however narrow the interval. */
static int label_digits(const matrix_player *owner) {
    enum { LEAST = 7, SPARE = 3 };
    double step = (owner->to - owner->from) / (double)(owner->count - 1);
    double needed = log10(fmax(fabs(owner->from), fabs(owner->to)) / step) + SPARE;
    return (int)fmin(fmax(needed, LEAST), DBL_DECIMAL_DIG);
}

static saddle_status label_actions(script *loaded, saddle_matrix *matrix, int player,
                                   saddle_error *error) {
    IN_C_LOCALE;
    const matrix_player *owner = matrix->players + player;
    saddle_status status = SADDLE_OK;
    for (slong strategy = 0; strategy < owner->count && status == SADDLE_OK; strategy++) {
        naming asked = {.matrix = matrix, .player = player, .strategy = strategy};
        if (owner->has_interval)
            snprintf(asked.label, sizeof asked.label, "%.*g", label_digits(owner),
                     matrix_action(owner, strategy));
        else
            status = saddle_script_run(loaded, name_action, &asked, UNCHECKED, NULL, error);
        saddle_matrix_set_label(matrix, player, strategy, asked.label);
        if (!allowance_spend(loaded->allowance, 200))
            return SADDLE_STOPPED;
    }
    return status;
}

saddle_status saddle_script_empty_table(script *loaded, saddle_matrix **matrix,
                                        saddle_error *error) {
    action_sets sets = {.cells = 1};
    saddle_status status = saddle_script_run(loaded, read_actions, &sets, UNCHECKED, NULL, error);
    if (status != SADDLE_OK)
        return status;
    if (!saddle_allowance_fits(loaded->allowance,
                               sets.cells * loaded->players * (sizeof(fmpq) + sizeof(double))))
        return SADDLE_STOPPED;
    slong counts[SADDLE_MAX_PLAYERS] = {0};
    for (int player = 0; player < loaded->players; player++)
        counts[player] = sets.players[player].count;
    status = saddle_matrix_make(loaded->players, counts, matrix, error);
    if (status != SADDLE_OK)
        return status;
    saddle_matrix *made = *matrix;
    saddle_matrix_set_text(&made->title, loaded->title);
    for (int player = 0; player < loaded->players && status == SADDLE_OK; player++) {
        sets.players[player].stride = made->players[player].stride;
        made->players[player] = sets.players[player];
        made->continuous |= made->players[player].has_interval;
        saddle_matrix_set_text(&made->players[player].name, loaded->player_names[player]);
        status = label_actions(loaded, made, player, error);
    }
    return status;
}
