/* Calling a script about a position, and naming what it gives: moves, and the way to an error. */
#include "game/named_moves.h"
#include "script/scripted_game.h"
#include <string.h>

saddle_move saddle_script_take_move(lua_State *lua) {
    interpreter *running = interpreter_of(lua);
    if (lua_isinteger(lua, -1) && (lua_Unsigned)lua_tointeger(lua, -1) < DICTIONARY_MARK) {
        saddle_move move = (saddle_move)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        return move;
    }
    size_t length = saddle_script_pack(lua, running->bytes, sizeof running->bytes, "a move");
    saddle_move move = saddle_dictionary_number(&running->script->words, running->bytes, length);
    if (!move)
        saddle_script_object(lua, "has given more different moves than fit in %d MiB",
                             SANDBOX_MEMORY_MIB);
    return move;
}

void saddle_script_push_move(lua_State *lua, saddle_move move) {
    const unsigned char *bytes =
        move & DICTIONARY_MARK ? saddle_dictionary_bytes(&interpreter_of(lua)->script->words, move)
                               : NULL;
    if (bytes)
        saddle_unpack(lua, bytes);
    else
        lua_pushinteger(lua, move);
}

/* It may draw a random layout, and draws the same one every time. */
void saddle_script_push_start(lua_State *lua) {
    push_hook(lua, HOOK_START);
    if (!lua_isfunction(lua, -1))
        return;
    saddle_sandbox_reseed(lua);
    sandbox_of(lua)->may_draw = true;
    lua_call(lua, 0, 1);
    sandbox_of(lua)->may_draw = false;
}

static void push_packed(lua_State *lua, int index) {
    interpreter *running = interpreter_of(lua);
    lua_pushvalue(lua, index);
    size_t length = saddle_script_pack(lua, running->bytes, sizeof running->bytes, "a state");
    lua_pushlstring(lua, (const char *)running->bytes, length);
}

void saddle_script_consult(lua_State *lua, const script_call *call, script_hook hook, int index,
                           int arguments, int results) {
    bool wary = call->game->base.breakage->wary;
    int base = lua_gettop(lua) - arguments + 1;
    if (wary)
        push_packed(lua, index);
    push_hook(lua, hook);
    lua_pushvalue(lua, index);
    if (arguments > 0)
        lua_rotate(lua, base, 2 + wary);
    lua_call(lua, arguments + 1, results);
    if (!wary)
        return;
    luaL_checkstack(lua, 2, NULL);
    push_packed(lua, index);
    if (!lua_rawequal(lua, base, -1)) {
        sandbox_of(lua)->kind = "changed-state";
        saddle_script_object(lua, "changed the state that it was given; only play may");
    }
    lua_pop(lua, 1);
    lua_remove(lua, base);
}

/* The state is at index 2, and is only needed if the script names its own moves. */
static void add_name(lua_State *lua, const script_call *call, bool by_script, saddle_move move,
                     saddle_text *text) {
    char buffer[SADDLE_MOVE_NAME_SIZE] = "";
    saddle_text name = {.buffer = buffer, .size = sizeof buffer};
    saddle_script_push_move(lua, move);
    if (by_script) {
        saddle_script_consult(lua, call, HOOK_MOVE_NAME, 2, 1, 1);
        if (!lua_isstring(lua, -1))
            saddle_script_object(lua, "must give a string, not %s", luaL_typename(lua, -1));
    }
    saddle_script_name_value(lua, -1, &name);
    if (name.length >= sizeof buffer)
        saddle_script_refuse(lua,
                             "the move '%s...' has a name of over %d bytes; give it a shorter "
                             "one with move_name",
                             buffer, SADDLE_MOVE_NAME_SIZE - 1);
    saddle_text_add(text, "%s", saddle_script_clean(buffer));
    lua_pop(lua, 1);
}

/* With the call's `count` set, it plays the moves again so that the script can name them. */
static int name_trail(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    const unsigned char *at = call->state->bytes + call->state->length;
    const unsigned char *end = at + call->state->trail_length;
    saddle_text *text = call->result;
    sandbox_of(lua)->output = NULL;
    if (call->count)
        saddle_script_push_start(lua);
    saddle_text_add(text, at < end ? "after the moves \"" : "at the start");
    while (at < end) {
        uint64_t move = 0;
        at = saddle_unpack_number(at, &move);
        if (call->count) {
            push_packed(lua, 2);
            saddle_unpack(lua, (const unsigned char *)lua_tostring(lua, -1));
            lua_replace(lua, 2);
            lua_settop(lua, 2);
        }
        add_name(lua, call, call->count, (saddle_move)move, text);
        saddle_text_add(text, at < end ? " " : call->state->trail_is_cut ? " ...\"" : "\"");
        if (call->count) {
            push_hook(lua, HOOK_PLAY);
            lua_pushvalue(lua, 2);
            saddle_script_push_move(lua, (saddle_move)move);
            lua_call(lua, 2, 1);
            lua_copy(lua, lua_isnil(lua, -1) ? 2 : -1, 2);
        }
    }
    if (call->has_move) {
        saddle_text_add(text, ", on the move ");
        add_name(lua, call, call->count, call->move, text);
    }
    return 0;
}

static void append_trail(const script_call *failed, saddle_error *error) {
    script *loaded = failed->game->script;
    char buffer[sizeof error->message / 2];
    for (int by_script = loaded->has[HOOK_MOVE_NAME]; by_script >= 0; by_script--) {
        saddle_text text = {.buffer = buffer, .size = sizeof buffer};
        script_call call = *failed;
        call.result = &text;
        call.count = by_script;
        if (saddle_script_run(loaded, name_trail, &call, NULL, NULL) == SADDLE_OK) {
            saddle_error_append(error, " (%s%s)", buffer, text.length < text.size ? "" : "...");
            saddle_script_clean(error->message);
            return;
        }
    }
}

bool saddle_script_call(script_call *call, lua_CFunction job) {
    const saddle_game *game = &call->game->base;
    const char *kind = "script-error";
    saddle_error error;
    /* A state of no length is what a call that failed has left. */
    if (game_is_broken(game) || (call->state && call->state->length == 0))
        return false;
    if (saddle_script_run(call->game->script, job, call, &kind, &error) == SADDLE_OK)
        return true;
    if (call->state && !game->breakage->wary)
        append_trail(call, &error);
    saddle_game_break(game, kind, error.message);
    return false;
}

static int name_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    bool by_script = call->game->script->has[HOOK_MOVE_NAME];
    if (by_script)
        saddle_unpack(lua, call->state->bytes);
    add_name(lua, call, by_script, call->move, call->result);
    return 0;
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    script_call call = call_on(game, state, name);
    call.move = move;
    if (!saddle_script_call(&call, name_job))
        saddle_text_add(name, "?");
}

static int draw_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    saddle_unpack(lua, call->state->bytes);
    if (!call->game->script->has[HOOK_DRAW]) {
        saddle_script_show_value(lua, 2, call->result);
        return 0;
    }
    saddle_script_consult(lua, call, HOOK_DRAW, 2, 0, 1);
    size_t length = 0;
    const char *text = lua_tolstring(lua, -1, &length);
    if (!text)
        saddle_script_object(lua, "must return a string, not %s", luaL_typename(lua, -1));
    saddle_text_add(call->result, "%s%s", text, length && text[length - 1] != '\n' ? "\n" : "");
    return 0;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    script_call call = call_on(game, state, drawing);
    saddle_script_call(&call, draw_job);
}

void saddle_script_set_notation(scripted_game *game) {
    game->notation = (saddle_notation){
        .name_move = name_move, .read_move = saddle_read_named_move, .draw = draw};
    for (int player = 0; player < game->script->players; player++)
        if (*game->script->player_names[player])
            game->notation.players[player] = game->script->player_names[player];
}
