#include "lua/loading.h"

#include "lua/modules.h"
#include "lua/sandbox/library.h"
#include "lua/sandbox/sandbox.h"
#include "lua/sandbox/sealing.h"
#include <string.h>

/* Pops it. */
static bool takes_two_arguments(lua_State *lua) {
    lua_Debug function;
    lua_getinfo(lua, ">u", &function);
    return function.nparams >= 2 || function.isvararg;
}

/* One that takes no player, and that the script uses itself, is a helper of its own. */
static bool has_view(lua_State *lua) {
    return saddle_script_push_field(lua, "view") == LUA_TFUNCTION &&
           (takes_two_arguments(lua) ||
            saddle_script_mentions_once(interpreter_of(lua)->script, "view"));
}

/* The game is the table that the script returns, or else its globals. */
static int run_source(lua_State *lua) {
    saddle_sandbox_reseed(lua);
    saddle_script_push_main(lua);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushglobaltable(lua);
    if (!lua_istable(lua, -1))
        script_error(lua, "a script must return a table, not a %s", luaL_typename(lua, -1));
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
    /* Either of these alone is a helper of the script's own. */
    bool has_board = saddle_script_push_field(lua, "read_board") == LUA_TFUNCTION &&
                     saddle_script_push_field(lua, "write_board") == LUA_TFUNCTION;
    bool hides = has_view(lua);
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        if ((!has_board && (hook == HOOK_READ_BOARD || hook == HOOK_WRITE_BOARD)) ||
            (!hides && (hook == HOOK_VIEW || hook == HOOK_DRAW_VIEW)))
            lua_pushnil(lua);
        else if (hook >= FIRST_TABLE_HOOK)
            saddle_script_push_hook_member(lua, saddle_hook_names[hook]);
        else
            saddle_script_push_field(lua, saddle_hook_names[hook]);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + hook);
    }
    return 0;
}

/* How many arguments a function gets, if the first is a state; otherwise 0. */
static int arguments_with_state(const script *loaded, script_hook hook) {
    if (hook == HOOK_START || hook == HOOK_ACTIONS || hook == HOOK_READ_BOARD ||
        (hook == HOOK_PAYOFFS && !loaded->has[HOOK_PLAY]))
        return 0;
    return 1 + (hook == HOOK_PLAY || hook == HOOK_FEATURES || hook == HOOK_MOVE_NAME ||
                hook == HOOK_RANK || hook == HOOK_GAIN || hook == HOOK_EXCHANGE ||
                hook == HOOK_VIEW || hook == HOOK_DRAW_VIEW);
}

/* A method of the state will do, but not one of the game, which has a parameter too many. */
static void read_hook(lua_State *lua, script *loaded, script_hook hook) {
    const char *name = saddle_hook_names[hook];
    push_hook(lua, hook);
    loaded->has[hook] = !lua_isnil(lua, -1);
    if (lua_isfunction(lua, -1)) {
        const char *first = lua_getlocal(lua, NULL, 1);
        const char *second = lua_getlocal(lua, NULL, 2);
        lua_Debug function;
        lua_getinfo(lua, ">Su", &function);
        loaded->paths[hook] = saddle_script_path_of(loaded, function.source);
        loaded->lines[hook] = function.linedefined;
        /* The state's own `moves` may take the player. */
        bool takes_player = hook == HOOK_MOVES && second && strcmp(second, "player") == 0;
        if (first && strcmp(first, "self") == 0 &&
            function.nparams > arguments_with_state(loaded, hook) + takes_player)
            hook_error(lua, "takes no self: define it with a dot, as in game.%s%s",
                       hook >= FIRST_TABLE_HOOK ? HOOK_TABLE "." : "", name);
    } else if (loaded->has[hook] && hook != HOOK_START && hook != HOOK_ACTIONS) {
        script_error(lua, "%s must be a function, not a %s", name, luaL_typename(lua, -1));
    }
    lua_settop(lua, 0);
}

static void copy_name(lua_State *lua, char *name, size_t size, const char *what) {
    if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) >= size)
        script_error(lua, "%s must be a string of under %d bytes", what, (int)size);
    snprintf(name, size, "%s", lua_tostring(lua, -1));
    saddle_script_sanitise(name);
    lua_pop(lua, 1);
}

/* A script may keep its own helpers in the table, so only likely misspellings get a warning. */
static void warn_of_typos(lua_State *lua, const script *loaded) {
    static const char *const typos[][2] = {
        {"evaluate", "features"},  {"evaluation", "features"}, {"eval", "features"},
        {"heuristic", "features"}, {"feature", "features"},    {"symmetry", "symmetries"},
        {"bound", "bounds"},       {"repeat_", "repeats"},     {"payoff", "payoffs"},
        {"outcome", "outcomes"},   {"render", "draw"},         {"views", "view"},
        {"observation", "view"}};
    for (size_t i = 0; loaded->output && i < SADDLE_LENGTH(typos); i++, lua_settop(lua, 0))
        if (saddle_script_push_field(lua, typos[i][0]) != LUA_TNIL &&
            saddle_script_push_field(lua, typos[i][1]) == LUA_TNIL)
            fprintf(loaded->output, "%s: warning: %s is not used; did you mean %s?\n", loaded->path,
                    typos[i][0], typos[i][1]);
}

static int read_declarations(lua_State *lua) {
    script *loaded = interpreter_of(lua)->script;
    for (int hook = 0; hook < HOOK_COUNT; hook++)
        read_hook(lua, loaded, (script_hook)hook);
    push_hook(lua, HOOK_MOVES);
    loaded->tells_mover = loaded->has[HOOK_MOVES] && takes_two_arguments(lua);
    warn_of_typos(lua, loaded);
    if (saddle_script_push_field(lua, "name") != LUA_TNIL)
        copy_name(lua, loaded->title, sizeof loaded->title, "name");
    if (saddle_script_push_field(lua, "players") != LUA_TTABLE) {
        bool has_rules = loaded->has[HOOK_PLAY] || loaded->has[HOOK_ACTIONS];
        loaded->players = saddle_script_count_field(
            lua, "players", 1, has_rules ? SADDLE_MAX_PLAYERS : INT32_MAX, has_rules ? 2 : 0);
        return 0;
    }
    if (lua_rawlen(lua, -1) < 1 || lua_rawlen(lua, -1) > SADDLE_MAX_PLAYERS)
        script_error(lua, "players must list from 1 to %d names", SADDLE_MAX_PLAYERS);
    loaded->players = (int)lua_rawlen(lua, -1);
    for (int player = 0; player < loaded->players; player++) {
        lua_rawgeti(lua, -1, player + 1);
        copy_name(lua, loaded->player_names[player], SCRIPT_NAME_SIZE, "each player's name");
    }
    return 0;
}

/* It may draw a random layout, and draws the same one in every interpreter. */
static int call_start(lua_State *lua) {
    push_hook(lua, HOOK_START);
    if (lua_isfunction(lua, -1)) {
        saddle_sandbox_reseed(lua);
        lua_call(lua, 0, 1);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_START);
    return 0;
}

/* A table given as `start` is a template for the first state, which gets a copy of it. */
static int seal_rules(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_START);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + HOOK_START);
    if (!lua_istable(lua, 3)) {
        lua_pushnil(lua);
        lua_replace(lua, 3);
    }
    lua_newtable(lua);
    for (int hook = HOOK_START + 1; hook < HOOK_COUNT; hook++) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + hook);
        lua_rawseti(lua, -2, hook);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_MODULES);
    lua_rawseti(lua, -2, HOOK_COUNT);
    saddle_constants_seal(lua, 2, 3);
    return 0;
}

static int pack_start(lua_State *lua) {
    interpreter_of(lua)->calling = HOOK_START;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_START);
    saddle_script_pack_to_string(lua, PACK_STATE, "a state");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_START);
    return 0;
}

/* The rules may read the template, so they could write to it too. */
static int seal_template(lua_State *lua) {
    lua_pushnil(lua);
    lua_newtable(lua);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + HOOK_START) == LUA_TTABLE) {
        lua_rawseti(lua, -2, 1);
        saddle_constants_seal(lua, 2, 2);
    }
    return 0;
}

static saddle_status run_step(interpreter *made, lua_CFunction step, saddle_error *error) {
    made->calling = HOOK_COUNT;
    int result = saddle_sandbox_run(&made->box, step, NULL, SANDBOX_LOAD_SECONDS);
    return result == LUA_OK ? SADDLE_OK : saddle_script_report(made, result, error);
}

/* A fault of `start` is one of the rules, like any other: it is kept for whoever asks for it. */
static void run_start_step(interpreter *made, lua_CFunction step) {
    if (made->script->has[HOOK_START] && !made->start_fault &&
        run_step(made, step, &made->start_error) != SADDLE_OK)
        made->start_fault = made->box.kind;
}

/* Proxies take memory, but not from what the script may use. */
static saddle_status run_sealing(interpreter *made, lua_CFunction step, saddle_error *error) {
    arena *memory = &made->box.arena;
    size_t spare = memory->limit - memory->used;
    memory->limit = SIZE_MAX;
    saddle_status status = run_step(made, step, error);
    memory->limit = memory->used + spare;
    return status;
}

/* `start` counts as part of loading, so it may set up whatever the other functions use. */
static saddle_status prepare(interpreter *made, saddle_error *error) {
    if (!saddle_sandbox_open(&made->box))
        return made->box.is_unknown_lua
                   ? SADDLE_REFUSE(error, "scripts need an unmodified Lua 5.4, from 5.4.1 on, and "
                                          "saddle was built with another")
                   : SADDLE_OUT_OF_MEMORY(error);
    saddle_status status = run_step(made, run_source, error);
    if (status == SADDLE_OK && made->is_first)
        status = run_step(made, read_declarations, error);
    if (status != SADDLE_OK)
        return status;
    run_start_step(made, call_start);
    status = run_sealing(made, seal_rules, error);
    if (status != SADDLE_OK)
        return status;
    run_start_step(made, pack_start);
    status = run_sealing(made, seal_template, error);
    made->loaded_kibibytes = lua_gc(made->box.lua, LUA_GCCOUNT);
    return status;
}

static void free_interpreter(interpreter *idle) {
    saddle_sandbox_close(&idle->box);
    free(idle);
}

saddle_status saddle_script_start_interpreter(script *loaded, bool is_first, interpreter **started,
                                              saddle_error *error) {
    interpreter *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->script = loaded;
    made->is_first = is_first;
    made->box = (sandbox){.seed = loaded->seed,
                          .output = is_first ? loaded->output : NULL,
                          .may_draw = true,
                          .allowance = loaded->allowance};
    saddle_status status = prepare(made, error);
    if (status == SADDLE_OK)
        *started = made;
    else
        free_interpreter(made);
    return status;
}

saddle_status saddle_script_new(const char *path, const saddle_open_options *options,
                                saddle_allowance *allowance, script **loaded, saddle_error *error) {
    script *made = *loaded = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    mutex_init(&made->dictionary_lock);
    mutex_init(&made->payoff_lock);
    made->seed = options->seed;
    made->compile = options->compile;
    made->allowance = allowance;
    made->output = options->script_output;
    made->path = strdup(path);
    if (!made->path)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_script_sanitise(made->path);
    for (int hook = 0; hook < HOOK_COUNT; hook++)
        made->paths[hook] = made->path;
    snprintf(made->title, sizeof made->title, "%s",
             strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    saddle_script_sanitise(made->title);
    return SADDLE_OK;
}

saddle_status saddle_script_load(script *loaded, saddle_error *error) {
    return saddle_script_start_interpreter(loaded, true, &loaded->first, error);
}

void saddle_script_free(void *opened) {
    script *loaded = opened;
    if (!loaded)
        return;
    while (loaded->first) {
        interpreter *next = loaded->first->next;
        free_interpreter(loaded->first);
        loaded->first = next;
    }
    saddle_dictionary_release(&loaded->moves);
    saddle_dictionary_release(&loaded->endings);
    saddle_dictionary_release(&loaded->long_states);
    mutex_destroy(&loaded->dictionary_lock);
    mutex_destroy(&loaded->payoff_lock);
    saddle_script_release_sources(loaded);
    free(loaded->path);
    free(loaded);
}
