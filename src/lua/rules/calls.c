/* Calling a script about a position. */
#include "lua/rules/scripted_game.h"
#include <string.h>

saddle_move saddle_script_take_move(lua_State *lua) {
    interpreter *running = interpreter_of(lua);
    if (lua_isinteger(lua, -1) && (lua_Unsigned)lua_tointeger(lua, -1) < DICTIONARY_MARK) {
        saddle_move move = (saddle_move)lua_tointeger(lua, -1);
        note_answer(lua, &move, sizeof move);
        lua_pop(lua, 1);
        return move;
    }
    size_t length =
        saddle_script_pack_as(lua, PACK_MOVE, running->bytes, sizeof running->bytes, "a move");
    script *loaded = running->script;
    mutex_lock(&loaded->numbering);
    saddle_move move = loaded->moves.bytes >> 20 < SANDBOX_MEMORY_MIB
                           ? saddle_dictionary_number(&loaded->moves, running->bytes, length)
                           : 0;
    mutex_unlock(&loaded->numbering);
    if (!move)
        saddle_script_object(lua, "has given more different moves than fit in %d MiB",
                             SANDBOX_MEMORY_MIB);
    return move;
}

void saddle_script_push_move(lua_State *lua, saddle_move move) {
    script *loaded = interpreter_of(lua)->script;
    const unsigned char *bytes = NULL;
    if (move & DICTIONARY_MARK) {
        mutex_lock(&loaded->numbering);
        bytes = saddle_dictionary_bytes(&loaded->moves, move);
        mutex_unlock(&loaded->numbering);
    }
    if (bytes)
        saddle_unpack_move(lua, bytes);
    else
        lua_pushinteger(lua, move);
}

void saddle_script_push_start(lua_State *lua) {
    interpreter *running = interpreter_of(lua);
    running->calling = HOOK_START;
    if (running->start_fault) {
        running->box.kind = running->start_fault;
        lua_pushstring(lua, running->start_error.message);
        lua_error(lua);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_START);
    saddle_unpack(lua, (const unsigned char *)lua_tostring(lua, -1));
    lua_remove(lua, -2);
}

/* Into the interpreter's own bytes. */
static size_t repack(lua_State *lua, int index) {
    interpreter *running = interpreter_of(lua);
    lua_pushvalue(lua, index);
    return saddle_script_pack_as(lua, PACK_SAME_STATE, running->bytes, sizeof running->bytes,
                                 "a state");
}

static void push_repacked(lua_State *lua, int index) {
    size_t length = repack(lua, index);
    lua_pushlstring(lua, (const char *)interpreter_of(lua)->bytes, length);
}

/* Gives the pieces the marks that unpacking gave them. False if the state has lost one. */
static bool mark_pieces_again(lua_State *lua, uint64_t first_visit) {
    const sandbox *box = sandbox_of(lua);
    bool has_all = true;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_PIECES);
    for (uint64_t piece = 0; piece < box->piece_count; piece++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)piece + 1);
        has_all &= label_of(lua, -1)->mark >= first_visit;
        label_of(lua, -1)->mark = box->first_piece + piece;
    }
    lua_pop(lua, 1);
    return has_all;
}

bool saddle_script_is_unchanged(lua_State *lua, const unsigned char *bytes, size_t length) {
    sandbox *box = sandbox_of(lua);
    const unsigned char *repacked = interpreter_of(lua)->bytes;
    uint64_t first_visit = box->heap.visits + 1;
    size_t new_length = repack(lua, 2);
    if (new_length == length && memcmp(repacked, bytes, length) == 0) {
        /* A table may have been put back as a copy, which is now the piece. */
        box->first_piece = first_visit;
        return true;
    }
    /* Where tables are keys, a state may pack in another order than it came in. */
    if (!box->has_table_keys || !mark_pieces_again(lua, first_visit))
        return false;
    lua_pushlstring(lua, (const char *)repacked, new_length);
    saddle_unpack_move(lua, bytes);
    push_repacked(lua, -1);
    bool is_same = lua_rawequal(lua, -1, -3);
    lua_pop(lua, 3);
    return is_same;
}

static _Noreturn void object_to_change(lua_State *lua) {
    sandbox_of(lua)->kind = "changed-state";
    saddle_script_object(lua, "changed the state that it was given; only play may");
}

void saddle_script_consult(lua_State *lua, const script_call *call, script_hook hook, int arguments,
                           int results) {
    /* Moves may hold pieces of the state, so their lists are always checked. */
    bool lists = hook == HOOK_MOVES || hook == HOOK_OUTCOMES || hook == HOOK_TACTICAL;
    bool wary = call->game->base.breakage->wary && !lists;
    int base = lua_gettop(lua) - arguments + 1;
    if (wary)
        push_repacked(lua, 2);
    push_hook(lua, hook);
    lua_pushvalue(lua, 2);
    if (arguments > 0)
        lua_rotate(lua, base, 2 + wary);
    lua_call(lua, arguments + 1, results);
    if (lists && !saddle_script_is_unchanged(lua, call->state->bytes, call->state->length))
        object_to_change(lua);
    if (!wary)
        return;
    luaL_checkstack(lua, 2, NULL);
    push_repacked(lua, 2);
    if (!lua_rawequal(lua, base, -1))
        object_to_change(lua);
    lua_pop(lua, 1);
    lua_remove(lua, base);
}

static bool call_script(script_call *call, lua_CFunction job, bool is_answer) {
    const saddle_game *game = &call->game->base;
    const char *kind = "script-error";
    saddle_error error;
    if (game->breakage->is_overdue && game->breakage->is_overdue(game->breakage->checker))
        saddle_game_break(game, kind, "the check was stopped");
    /* A state of no length is what a call that failed has left. */
    if (game_is_broken(game) || (call->state && call->state->length == 0))
        return false;
    if ((is_answer ? saddle_script_ask : saddle_script_run)(call->game->script, job, call, &kind,
                                                            &error) == SADDLE_OK)
        return true;
    if (call->state && !game->breakage->wary && strcmp(kind, FAULT_OUTSIDE_STATE) != 0)
        saddle_script_append_trail(call, &error);
    saddle_game_break(game, kind, error.message);
    return false;
}

bool saddle_script_call(script_call *call, lua_CFunction job) {
    return call_script(call, job, true);
}

bool saddle_script_show(script_call *call, lua_CFunction job) {
    return call_script(call, job, false);
}
