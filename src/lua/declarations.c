#include "lua/declarations.h"

#include "game/information/view.h"
#include "lua/jobs.h"
#include "lua/tiers/tiers.h"
#include <limits.h>
#include <string.h>

static saddle_sum read_sum(lua_State *lua) {
    static const char *const names[] = {NULL, "zero", "positive", "negative", "mixed"};
    for (saddle_sum sum = SADDLE_SUM_ZERO; sum <= SADDLE_SUM_MIXED; sum++)
        if (lua_type(lua, -1) == LUA_TSTRING && strcmp(lua_tostring(lua, -1), names[sum]) == 0)
            return sum;
    script_error(lua, "sum must be \"zero\", \"positive\", \"negative\" or \"mixed\"");
}

/* The key is below its value on the stack. */
static void read_property(lua_State *lua, saddle_classification *declared) {
    const struct {
        const char *name;
        saddle_truth *truth;
    } truths[] = {{"discrete", &declared->discrete},
                  {"finite", &declared->finite},
                  {"deterministic", &declared->deterministic},
                  {"simultaneous", &declared->simultaneous},
                  {"perfect_information", &declared->perfect_information},
                  {"perfect_recall", &declared->perfect_recall},
                  {"constant_sum", &declared->constant_sum}};
    const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "a list";
    for (size_t i = 0; i < SADDLE_LENGTH(truths); i++) {
        if (strcmp(name, truths[i].name) != 0)
            continue;
        if (!lua_isboolean(lua, -1))
            script_error(lua, "%s must be true or false", name);
        *truths[i].truth = lua_toboolean(lua, -1) ? SADDLE_TRUTH_YES : SADDLE_TRUTH_NO;
        return;
    }
    if (strcmp(name, "sum") == 0)
        declared->sum = read_sum(lua);
    else if (strcmp(name, "players") == 0 && lua_tointeger(lua, -1) > 0 &&
             lua_tointeger(lua, -1) <= INT_MAX)
        declared->player_count = (int)lua_tointeger(lua, -1);
    else
        script_error(lua,
                     "properties cannot have %s; they are players, discrete, finite, "
                     "deterministic, simultaneous, perfect_information, perfect_recall, "
                     "constant_sum and sum",
                     name);
}

static int read_properties(lua_State *lua) {
    saddle_classification *declared = lua_touserdata(lua, 1);
    const script *loaded = interpreter_of(lua)->script;
    int type = saddle_script_push_field(lua, "properties");
    if (type != LUA_TNIL && type != LUA_TTABLE)
        script_error(lua, "properties must be a table such as {discrete = false}");
    declared->player_count = loaded->players;
    for (lua_pushnil(lua); type == LUA_TTABLE && lua_next(lua, 2); lua_pop(lua, 1))
        read_property(lua, declared);
    declared->declared = type == LUA_TTABLE;
    return 0;
}

bool saddle_script_has_rules(const script *loaded) {
    for (int hook = 0; hook < HOOK_COUNT; hook++)
        if (loaded->has[hook])
            return true;
    return false;
}

/* Rules that lack what they claim would be solved as another game. */
static saddle_status refuse_false_claims(const script *loaded,
                                         const saddle_classification *declared,
                                         const saddle_game *game, saddle_error *error) {
    if (declared->perfect_recall == SADDLE_TRUTH_NO)
        return SADDLE_REFUSE(error,
                             "%s: its properties say perfect_recall = false, but in rules with "
                             "turns players remember all that they saw. Write the game as a tree "
                             "with information sets",
                             loaded->path);
    if (declared->perfect_information == SADDLE_TRUTH_NO && game_has_perfect_information(game))
        return SADDLE_REFUSE(error,
                             "%s: its properties say perfect_information = false, but its rules "
                             "show every player the whole state. Say what each sees in a function "
                             "view(state, player); or drop that property to play it face up",
                             loaded->path);
    return SADDLE_OK;
}

saddle_status saddle_script_read_properties(script *loaded, saddle_classification *declared,
                                            saddle_error *error) {
    return saddle_script_run(loaded, read_properties, declared, UNCHECKED, NULL, error);
}

saddle_status saddle_script_open_game(script *loaded, saddle_classification *declared,
                                      saddle_game **game, saddle_error *error) {
    saddle_status status =
        saddle_script_make_game(loaded, declared->simultaneous == SADDLE_TRUTH_YES, game, error);
    if (status == SADDLE_OK)
        status = refuse_false_claims(loaded, declared, *game, error);
    return status == SADDLE_OK ? saddle_script_add_tiers((scripted_game *)*game, error) : status;
}
