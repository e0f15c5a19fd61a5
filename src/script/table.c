/* Making a payoff table of a script whose players all choose at once. */
#include "matrix/matrix.h"
#include "script/script.h"
#include <math.h>
#include <string.h>

enum { GRID_CELLS = 300 * 1000, MOST_CELLS = 10 * 1000 * 1000, SAMPLED_CALLS = 4 * 1000 * 1000 };
enum { SLOT_ACTIONS = SLOT_ODDS };

typedef struct tabulation {
    saddle_matrix *matrix;
    slong counts[SADDLE_MAX_PLAYERS];
    int steps; /* of the last grid; 0 if every player has a list */
    bool rounded;
} tabulation;

typedef struct cell_call {
    const saddle_matrix *matrix;
    slong cell;
    double payoffs[SADDLE_MAX_PLAYERS];
    bool drew;
} cell_call;

/* The most steps that keep the table small. These numbers have many factors, so that halves, thirds
 * and quarters of the interval lie on the grid. */
static int default_steps(int players) {
    static const int choices[] = {1200, 120, 60, 24, 20, 12, 6, 4, 3};
    size_t index = players > 1;
    while (index + 1 < SADDLE_LENGTH(choices) && pow(choices[index] + 1, players) > GRID_CELLS)
        index++;
    return choices[index];
}

/* Replaces the interval on top of the stack by a list of points in it. */
static void lay_grid(lua_State *lua, tabulation *table) {
    double ends[2];
    for (int i = 0; i < 2; i++, lua_pop(lua, 1))
        ends[i] =
            lua_getfield(lua, -1, i ? "to" : "from") == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    lua_Integer steps = lua_getfield(lua, -1, "steps") == LUA_TNIL
                            ? default_steps(interpreter_of(lua)->script->players)
                            : lua_tointeger(lua, -1);
    if (!(ends[0] < ends[1]) || !isfinite(ends[1] - ends[0]) || steps < 1 ||
        steps >= MATRIX_MAX_STRATEGIES)
        saddle_script_object(lua, "must give a list, or an interval such as {from = 0, to = 10}, "
                                  "which may have steps = 50");
    lua_pop(lua, 2);
    table->steps = (int)steps;
    lua_createtable(lua, (int)steps + 1, 0);
    for (lua_Integer step = 0; step <= steps; step++) {
        lua_pushnumber(lua, step == steps
                                ? ends[1]
                                : ends[0] + (ends[1] - ends[0]) * (double)step / (double)steps);
        lua_rawseti(lua, -2, step + 1);
    }
}

/* Actions are kept packed, so that each call gets its own. */
static slong pack_actions(lua_State *lua) {
    interpreter *running = interpreter_of(lua);
    lua_Integer count = 0;
    saddle_script_list_length(lua, -1);
    lua_newtable(lua);
    while (lua_rawgeti(lua, -2, count + 1) != LUA_TNIL) {
        size_t length = saddle_script_pack(lua, running->bytes, sizeof running->bytes, "an action");
        lua_pushlstring(lua, (const char *)running->bytes, length);
        lua_rawseti(lua, -2, ++count);
    }
    lua_pop(lua, 1);
    lua_remove(lua, -2);
    return count;
}

static int read_actions(lua_State *lua) {
    tabulation *table = lua_touserdata(lua, 1);
    const script *loaded = interpreter_of(lua)->script;
    if (!loaded->has[HOOK_PAYOFFS])
        saddle_script_refuse(lua, "a game with actions needs a function payoffs, which takes an "
                                  "action for each player");
    double cells = 1;
    lua_newtable(lua);
    for (int player = 0; player < loaded->players; player++) {
        push_hook(lua, HOOK_ACTIONS);
        if (lua_isfunction(lua, -1)) {
            lua_pushinteger(lua, player + 1);
            lua_call(lua, 1, 1);
        }
        if (!lua_istable(lua, -1))
            saddle_script_object(lua, "must give a list or an interval, not %s",
                                 luaL_typename(lua, -1));
        if (lua_rawlen(lua, -1) == 0)
            lay_grid(lua, table);
        table->counts[player] = pack_actions(lua);
        cells *= (double)table->counts[player];
        lua_rawseti(lua, 2, player + 1);
    }
    if (cells > MOST_CELLS)
        saddle_script_object(lua, "makes a table past the limit of ten million cells");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_ACTIONS);
    return 0;
}

/* The lists of actions are at index 2. */
static void push_action(lua_State *lua, int player, slong strategy) {
    lua_rawgeti(lua, 2, player + 1);
    lua_rawgeti(lua, -1, strategy + 1);
    saddle_unpack(lua, (const unsigned char *)lua_tostring(lua, -1));
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

static int label_actions(lua_State *lua) {
    const tabulation *table = lua_touserdata(lua, 1);
    const script *loaded = interpreter_of(lua)->script;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_ACTIONS);
    for (int player = 0; player < loaded->players; player++) {
        saddle_matrix_set_text(&table->matrix->players[player].name, loaded->player_names[player]);
        for (slong strategy = 0; strategy < table->counts[player]; strategy++, lua_pop(lua, 1)) {
            char buffer[4 * SCRIPT_NAME_SIZE] = "";
            saddle_text label = {.buffer = buffer, .size = sizeof buffer};
            push_action(lua, player, strategy);
            if (table->steps && lua_type(lua, -1) == LUA_TNUMBER)
                saddle_text_add(&label, "%.7g", lua_tonumber(lua, -1));
            else
                saddle_script_name_value(lua, -1, &label);
            saddle_matrix_set_label(table->matrix, player, strategy, saddle_script_clean(buffer));
        }
    }
    saddle_sandbox_reseed(lua);
    return 0;
}

static int ask_cell(lua_State *lua) {
    cell_call *call = lua_touserdata(lua, 1);
    int players = call->matrix->player_count;
    sandbox *box = sandbox_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_ACTIONS);
    push_hook(lua, HOOK_PAYOFFS);
    for (int player = 0; player < players; player++)
        push_action(lua, player, matrix_strategy(call->matrix, call->cell, player));
    box->may_draw = true;
    box->has_drawn = false;
    lua_call(lua, players, LUA_MULTRET);
    call->drew = box->has_drawn;
    if (saddle_script_take_payoffs(lua, 3, players == 2, call->payoffs) < players)
        call->payoffs[1] = -call->payoffs[0];
    return 0;
}

/* Whoever computes 1/3 or 0.1 * 3 means the simple fraction. Returns false if there is none. */
static bool set_fraction(fmpq *number, double value) {
    enum { LARGEST_DENOMINATOR = 100000, DIGITS = 12 };
    double denominator = saddle_script_denominator(fabs(value), LARGEST_DENOMINATOR);
    if (denominator > 0 && fabs(value) * denominator < 0x1p53) {
        fmpq_set_si(number, (slong)nearbyint(value * denominator), (ulong)denominator);
        return true;
    }
    char text[32];
    snprintf(text, sizeof text, "%.*g", DIGITS, fabs(value) < 1e-14 ? 0 : value);
    saddle_rational_read(text, '.', number);
    return false;
}

static saddle_status call_payoffs(script *loaded, cell_call *call, saddle_error *error) {
    const saddle_matrix *matrix = call->matrix;
    if (saddle_script_run(loaded, ask_cell, call, NULL, error) == SADDLE_OK)
        return SADDLE_OK;
    for (int player = 0; player < matrix->player_count; player++)
        saddle_error_append(
            error, "%s%s", player ? ", " : " (with the actions ",
            matrix_label(matrix, player, matrix_strategy(matrix, call->cell, player)));
    saddle_error_append(error, ")");
    return SADDLE_BAD_INPUT;
}

/* The actions and the random numbers are in the script's first interpreter, so threads take turns.
 */
static saddle_status draw_payoffs(const saddle_matrix *matrix, slong cell, double *payoffs,
                                  saddle_error *error) {
    script *loaded = matrix->source;
    cell_call call = {.matrix = matrix, .cell = cell};
    pthread_mutex_lock(&loaded->drawing);
    saddle_status status = call_payoffs(loaded, &call, error);
    pthread_mutex_unlock(&loaded->drawing);
    memcpy(payoffs, call.payoffs, (size_t)matrix->player_count * sizeof *payoffs);
    return status;
}

static void free_script(void *source) {
    saddle_script_free(source);
}

static saddle_status fill_cell(script *loaded, tabulation *table, slong cell, int samples,
                               saddle_error *error) {
    saddle_matrix *matrix = table->matrix;
    cell_call call = {.matrix = matrix, .cell = cell};
    double sums[SADDLE_MAX_PLAYERS] = {0};
    int taken = 0;
    do {
        if (call_payoffs(loaded, &call, error) != SADDLE_OK)
            return SADDLE_BAD_INPUT;
        for (int player = 0; player < matrix->player_count; player++)
            sums[player] += call.payoffs[player];
        matrix->random |= call.drew;
    } while (++taken < samples && call.drew);
    for (int player = 0; player < matrix->player_count; player++)
        table->rounded |= !set_fraction(matrix_cell(matrix, cell) + player, sums[player] / taken);
    return SADDLE_OK;
}

static void describe_approximation(const tabulation *table, int samples) {
    char buffer[256] = "";
    saddle_text note = {.buffer = buffer, .size = sizeof buffer};
    if (table->steps)
        saddle_text_add(&note, " An interval of actions is cut into %d steps.", table->steps);
    if (table->matrix->random)
        saddle_text_add(&note, " Payoffs are random, and each is the mean of %d draws.", samples);
    else if (table->rounded && !table->steps)
        saddle_text_add(&note, " Payoffs that are not simple fractions are rounded to 12 digits.");
    saddle_matrix_set_text(&table->matrix->approximation, buffer + (note.length > 0));
    table->matrix->continuous = table->steps > 0;
}

saddle_status saddle_script_make_table(script *loaded, saddle_matrix **matrix,
                                       saddle_error *error) {
    enum { MOST_SAMPLES = 10000 };
    tabulation table = {0};
    saddle_status status = saddle_script_run(loaded, read_actions, &table, NULL, error);
    if (status == SADDLE_OK)
        status = saddle_matrix_make(loaded->players, table.counts, &table.matrix, error);
    if (status != SADDLE_OK)
        return status;
    saddle_matrix_set_text(&table.matrix->title, loaded->title);
    status = saddle_script_run(loaded, label_actions, &table, NULL, error);
    int samples = (int)FLINT_MIN(MOST_SAMPLES, 1 + SAMPLED_CALLS / table.matrix->cell_count);
    for (slong cell = 0; cell < table.matrix->cell_count && status == SADDLE_OK; cell++)
        status = fill_cell(loaded, &table, cell, samples, error);
    if (status != SADDLE_OK) {
        saddle_matrix_free(table.matrix);
        return status;
    }
    describe_approximation(&table, samples);
    table.matrix->decimals = table.matrix->approximation != NULL;
    saddle_matrix_finish(table.matrix, false);
    if (table.matrix->random) {
        table.matrix->draw = draw_payoffs;
        table.matrix->free_source = free_script;
        table.matrix->source = loaded;
    }
    *matrix = table.matrix;
    return SADDLE_OK;
}
