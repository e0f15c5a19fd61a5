#include "script/script.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

const char *const saddle_hook_names[HOOK_COUNT] = {
    "start",    "turn",     "moves",      "outcomes", "play",      "winner", "margin", "payoffs",
    "features", "tactical", "symmetries", "bounds",   "move_name", "draw",   "actions"};

static _Noreturn void raise_joined(lua_State *lua) {
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

void saddle_script_refuse(lua_State *lua, const char *format, ...) {
    luaL_checkstack(lua, 4, NULL);
    lua_pushfstring(lua, "%s: ", interpreter_of(lua)->script->path);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    raise_joined(lua);
}

void saddle_script_object(lua_State *lua, const char *format, ...) {
    const interpreter *running = interpreter_of(lua);
    const script *loaded = running->script;
    luaL_checkstack(lua, 4, NULL);
    if (loaded->lines[running->calling] > 0)
        lua_pushfstring(lua, "%s:%d: %s ", loaded->path, loaded->lines[running->calling],
                        saddle_hook_names[running->calling]);
    else
        lua_pushfstring(lua, "%s: %s ", loaded->path, saddle_hook_names[running->calling]);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    raise_joined(lua);
}

int saddle_script_push_field(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
    int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

int saddle_script_count_field(lua_State *lua, const char *name, int least, int most,
                              int otherwise) {
    int is_whole = 0;
    bool absent = saddle_script_push_field(lua, name) == LUA_TNIL;
    lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
    if (!absent && (!is_whole || number < least || number > most))
        saddle_script_refuse(lua, "%s must be a whole number from %d to %d", name, least, most);
    lua_pop(lua, 1);
    return absent ? otherwise : (int)number;
}

lua_Integer saddle_script_list_length(lua_State *lua, int index) {
    if (!lua_istable(lua, index))
        saddle_script_object(lua, "must return a list, not %s", luaL_typename(lua, index));
    index = lua_absindex(lua, index);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index);
    lua_Integer count = 0;
    bool is_list = true;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        count += key > 0;
        /* table.pack adds n. */
        is_list &=
            key > 0 ? key <= length
                    : lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), "n") == 0;
    }
    if (!is_list || count != length)
        saddle_script_object(
            lua, "must return a list, numbered from 1 with no gaps, as table.insert makes");
    return length;
}

size_t saddle_script_pack(lua_State *lua, unsigned char *bytes, size_t capacity, const char *what) {
    packer out = {.lua = lua, .room = &interpreter_of(lua)->room, .end = bytes + capacity};
    out.at = bytes;
    if (saddle_pack(&out))
        return (size_t)(out.at - bytes);
    if (out.fault)
        saddle_script_object(lua,
                             "gave %s that holds %s; it may hold numbers, strings, booleans and "
                             "plain tables",
                             what, out.fault);
    saddle_script_object(lua,
                         "gave %s that takes over %d bytes; state_bytes can allow up to 120000",
                         what, (int)capacity);
}

int saddle_script_take_payoffs(lua_State *lua, int first, bool may_be_one, double *payoffs) {
    int players = interpreter_of(lua)->script->players;
    bool is_list = lua_gettop(lua) == first && lua_istable(lua, first);
    lua_Integer count = is_list ? luaL_len(lua, first) : lua_gettop(lua) - first + 1;
    if (count != players && (count != 1 || !may_be_one))
        saddle_script_object(lua, "must give a number for each of the %d players, but gave %I",
                             players, count);
    for (int i = 0; i < count; i++) {
        if (is_list)
            lua_geti(lua, first, i + 1);
        else
            lua_pushvalue(lua, first + i);
        payoffs[i] = lua_tonumber(lua, -1);
        if (lua_type(lua, -1) != LUA_TNUMBER || !isfinite(payoffs[i]))
            saddle_script_object(lua, "must give finite numbers, but gave %s",
                                 luaL_tolstring(lua, -1, NULL));
        lua_pop(lua, 1);
    }
    return (int)count;
}

double saddle_script_denominator(double number, double largest) {
    const double rounding = 2e-14;
    double before = 0;
    double denominator = 1;
    /* With a denominator past this, some fraction would fit by chance. */
    largest = fmin(largest, fmax(1, sqrt(1e-3 / (rounding * number))));
    for (double rest = number; denominator <= largest;) {
        double numerator = number * denominator;
        if (fabs(numerator - nearbyint(numerator)) <= rounding * numerator)
            return denominator;
        rest = 1 / (rest - floor(rest));
        double next = floor(rest) * denominator + before;
        before = denominator;
        denominator = next;
    }
    return 0;
}

/* Editors add a byte-order mark, and some people a line for the shell. */
static size_t code_start(const char *source, size_t length) {
    size_t start = length >= 3 && memcmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (start < length && source[start] == '#')
        while (start < length && source[start] != '\n')
            start++;
    return start;
}

/* The game is the table that the script returns, or else its globals. */
static int run_source(lua_State *lua) {
    const script *loaded = interpreter_of(lua)->script;
    size_t start = code_start(loaded->source.items, loaded->source.count);
    saddle_sandbox_reseed(lua);
    if (luaL_loadbufferx(lua, loaded->source.items + start, loaded->source.count - start,
                         lua_pushfstring(lua, "@%s", loaded->path), "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushglobaltable(lua);
    if (!lua_istable(lua, -1))
        saddle_script_refuse(lua, "a script must return a table, not a %s", luaL_typename(lua, -1));
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        saddle_script_push_field(lua, saddle_hook_names[hook]);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + hook);
    }
    return 0;
}

static void free_interpreter(interpreter *idle) {
    saddle_sandbox_close(&idle->box);
    free(idle);
}

static void explain_absence(saddle_error *error) {
    static const char *const absent[] = {"os",       "io",      "require", "dofile",   "load",
                                         "loadfile", "package", "debug",   "coroutine"};
    for (size_t i = 0; error && i < SADDLE_LENGTH(absent); i++) {
        char sought[32];
        snprintf(sought, sizeof sought, "(global '%s')", absent[i]);
        if (strstr(error->message, sought))
            saddle_error_append(
                error, "; scripts have no access to files, processes, other code or coroutines");
    }
}

static saddle_status report(const interpreter *running, int status, saddle_error *error) {
    const script *loaded = running->script;
    const char *message = running->box.error.message;
    if (status == LUA_ERRMEM && running->calling != HOOK_COUNT)
        return SADDLE_REFUSE(error, "%s:%d: in %s, %s", loaded->path,
                             loaded->lines[running->calling], saddle_hook_names[running->calling],
                             message);
    if (status == LUA_ERRMEM || !strchr(message, ':'))
        return SADDLE_REFUSE(error, "%s: %s", loaded->path, message);
    saddle_error_set(error, "%s", message);
    explain_absence(error);
    return SADDLE_BAD_INPUT;
}

static saddle_status start_interpreter(script *loaded, FILE *output, interpreter **started,
                                       saddle_error *error) {
    interpreter *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->script = loaded;
    made->calling = HOOK_COUNT;
    made->box = (sandbox){
        .seed = loaded->seed, .output = output, .may_draw = true, .allowance = loaded->allowance};
    saddle_status status = SADDLE_OK;
    if (!saddle_sandbox_open(&made->box))
        status = SADDLE_OUT_OF_MEMORY(error);
    int result =
        status ? LUA_OK : saddle_sandbox_run(&made->box, run_source, NULL, SANDBOX_LOAD_SECONDS);
    if (result != LUA_OK)
        status = report(made, result, error);
    if (status == SADDLE_OK)
        *started = made;
    else
        free_interpreter(made);
    return status;
}

saddle_status saddle_script_run(script *loaded, lua_CFunction job, void *argument,
                                const char **kind, saddle_error *error) {
    pthread_mutex_lock(&loaded->lock);
    interpreter *running = loaded->idle;
    loaded->idle = running ? running->next_idle : NULL;
    pthread_mutex_unlock(&loaded->lock);
    saddle_status status = running ? SADDLE_OK : start_interpreter(loaded, NULL, &running, error);
    if (!running)
        return status;

    running->box.output = loaded->output;
    running->box.allowance = loaded->allowance;
    running->box.may_draw = false;
    running->calling = HOOK_COUNT;
    int result = saddle_sandbox_run(&running->box, job, argument, SANDBOX_CALL_SECONDS);
    if (result != LUA_OK)
        status = report(running, result, error);
    if (kind)
        *kind = running->box.kind;

    pthread_mutex_lock(&loaded->lock);
    running->next_idle = loaded->idle;
    loaded->idle = running;
    pthread_mutex_unlock(&loaded->lock);
    return status;
}

static void read_hook(lua_State *lua, script *loaded, script_hook hook) {
    const char *name = saddle_hook_names[hook];
    push_hook(lua, hook);
    loaded->has[hook] = !lua_isnil(lua, -1);
    if (lua_isfunction(lua, -1)) {
        const char *first = lua_getlocal(lua, NULL, 1);
        lua_Debug function;
        lua_getinfo(lua, ">S", &function);
        loaded->lines[hook] = function.linedefined;
        if (first && strcmp(first, "self") == 0)
            saddle_script_object(lua, "takes no self: define it with a dot, as in game.%s", name);
    } else if (loaded->has[hook] && hook != HOOK_START && hook != HOOK_ACTIONS) {
        saddle_script_refuse(lua, "%s must be a function, not a %s", name, luaL_typename(lua, -1));
    }
    lua_settop(lua, 0);
}

static void copy_name(lua_State *lua, char *name, size_t size, const char *what) {
    if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) >= size)
        saddle_script_refuse(lua, "%s must be a string of under %d bytes", what, (int)size);
    snprintf(name, size, "%s", lua_tostring(lua, -1));
    saddle_script_clean(name);
    lua_pop(lua, 1);
}

/* A script may keep its own helpers in the table, so only likely slips are remarked on. */
static void warn_of_slips(lua_State *lua, const script *loaded) {
    static const char *const slips[][2] = {
        {"evaluate", "features"},  {"evaluation", "features"}, {"eval", "features"},
        {"heuristic", "features"}, {"feature", "features"},    {"symmetry", "symmetries"},
        {"bound", "bounds"},       {"repeat_", "repeats"},     {"payoff", "payoffs"},
        {"outcome", "outcomes"},   {"render", "draw"}};
    for (size_t i = 0; loaded->output && i < SADDLE_LENGTH(slips); i++, lua_settop(lua, 0))
        if (saddle_script_push_field(lua, slips[i][0]) != LUA_TNIL &&
            saddle_script_push_field(lua, slips[i][1]) == LUA_TNIL)
            fprintf(loaded->output, "%s: warning: %s is not used; did you mean %s?\n", loaded->path,
                    slips[i][0], slips[i][1]);
}

static int read_outline(lua_State *lua) {
    script *loaded = interpreter_of(lua)->script;
    for (int hook = 0; hook < HOOK_COUNT; hook++)
        read_hook(lua, loaded, (script_hook)hook);
    warn_of_slips(lua, loaded);
    if (saddle_script_push_field(lua, "name") != LUA_TNIL)
        copy_name(lua, loaded->title, sizeof loaded->title, "name");
    if (saddle_script_push_field(lua, "players") != LUA_TTABLE) {
        bool has_rules = loaded->has[HOOK_PLAY] || loaded->has[HOOK_ACTIONS];
        loaded->players = saddle_script_count_field(
            lua, "players", 1, has_rules ? SADDLE_MAX_PLAYERS : INT32_MAX, has_rules ? 2 : 0);
        return 0;
    }
    if (lua_rawlen(lua, -1) < 1 || lua_rawlen(lua, -1) > SADDLE_MAX_PLAYERS)
        saddle_script_refuse(lua, "players must list from 1 to %d names", SADDLE_MAX_PLAYERS);
    loaded->players = (int)lua_rawlen(lua, -1);
    for (int player = 0; player < loaded->players; player++) {
        lua_rawgeti(lua, -1, player + 1);
        copy_name(lua, loaded->player_names[player], SCRIPT_NAME_SIZE, "each player's name");
    }
    return 0;
}

static saddle_status read_source(script *loaded, FILE *stream, saddle_error *error) {
    enum { CHUNK = 1 << 16, LONGEST_MIB = 64 };
    for (size_t got = CHUNK; got == CHUNK; loaded->source.count += got) {
        if (loaded->source.count >> 20 >= LONGEST_MIB)
            return SADDLE_REFUSE(error, "%s is past the limit of %d MiB", loaded->path,
                                 LONGEST_MIB);
        if (!array_reserve(loaded->source, CHUNK))
            return SADDLE_OUT_OF_MEMORY(error);
        got = fread(loaded->source.items + loaded->source.count, 1, CHUNK, stream);
    }
    if (ferror(stream))
        return SADDLE_REFUSE(error, "cannot read %s: %s", loaded->path, strerror(errno));
    if (memchr(loaded->source.items, '\0', loaded->source.count))
        return SADDLE_REFUSE(error, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                             loaded->path);
    return SADDLE_OK;
}

saddle_status saddle_script_load(FILE *stream, const char *path, const saddle_open_options *options,
                                 saddle_allowance *allowance, script **loaded,
                                 saddle_error *error) {
    script *made = *loaded = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_dictionary_init(&made->words);
    pthread_mutex_init(&made->lock, NULL);
    pthread_mutex_init(&made->drawing, NULL);
    made->seed = options->seed;
    made->allowance = allowance;
    made->output = options->script_output;
    made->path = strdup(path);
    if (!made->path)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_script_clean(made->path);
    snprintf(made->title, sizeof made->title, "%s",
             strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    saddle_script_clean(made->title);
    saddle_status status = read_source(made, stream, error);
    if (status == SADDLE_OK)
        status = start_interpreter(made, made->output, &made->idle, error);
    return status == SADDLE_OK ? saddle_script_run(made, read_outline, NULL, NULL, error) : status;
}

void saddle_script_free(script *loaded) {
    if (!loaded)
        return;
    while (loaded->idle) {
        interpreter *next = loaded->idle->next_idle;
        free_interpreter(loaded->idle);
        loaded->idle = next;
    }
    saddle_dictionary_release(&loaded->words);
    pthread_mutex_destroy(&loaded->lock);
    pthread_mutex_destroy(&loaded->drawing);
    free(loaded->source.items);
    free(loaded->path);
    free(loaded);
}
