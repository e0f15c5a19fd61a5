#include "lua/rules/hook_calls.h"

#include <string.h>

static bool is_own_number(const raw_value *move) {
    return move->tag == RAW_INTEGER && (lua_Unsigned)move->as.whole < DICTIONARY_MARK;
}

/* 0 if there is no room for it. */
static saddle_move number_move(interpreter *running, const unsigned char *bytes, size_t length) {
    known_move *known = running->known_moves + dictionary_first_choice(bytes, length) % KNOWN_MOVES;
    if (known->length == length && memcmp(known->bytes, bytes, length) == 0)
        return known->number;
    saddle_move move = saddle_script_number_move(running->script, bytes, length);
    if (move)
        *known =
            (known_move){saddle_script_move_bytes(running->script, move), (uint32_t)length, move};
    return move;
}

saddle_move saddle_script_take_move(lua_State *lua) {
    interpreter *running = interpreter_of(lua);
    if (is_own_number(raw_at(lua, -1))) {
        saddle_move move = (saddle_move)raw_pop(lua).as.whole;
        note_answer(lua, &move, sizeof move);
        return move;
    }
    size_t length =
        saddle_script_pack(lua, PACK_MOVE, running->bytes, sizeof running->bytes, "a move");
    saddle_move move = number_move(running, running->bytes, length);
    if (!move)
        hook_error(lua, "has given more different moves than fit in %d MiB", SANDBOX_MEMORY_MIB);
    return move;
}

/* NULL if it is in no dictionary. */
static const unsigned char *bytes_of_move(interpreter *running, saddle_move move) {
    const known_move *known = running->known_moves + move % KNOWN_MOVES;
    return known->number == move ? known->bytes : saddle_script_move_bytes(running->script, move);
}

void saddle_script_push_move(lua_State *lua, saddle_move move) {
    const unsigned char *bytes =
        move & DICTIONARY_MARK ? bytes_of_move(interpreter_of(lua), move) : NULL;
    if (bytes)
        saddle_unpack_move(lua, bytes);
    else
        raw_push(lua, raw_integer(move));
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

static void push_repacked(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    saddle_script_pack_to_string(lua, PACK_SAME_STATE, "a state");
}

/* Gives the pieces the marks that unpacking gave them. False if the state has lost one. */
static bool mark_pieces_again(lua_State *lua, uint64_t first_visit) {
    const sandbox *box = sandbox_of(lua);
    bool has_all = true;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_PIECES);
    for (uint64_t piece = 0; piece < box->piece_count; piece++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)piece + 1);
        has_all &= header_of(lua, -1)->mark >= first_visit;
        header_of(lua, -1)->mark = box->first_piece + piece;
    }
    lua_pop(lua, 1);
    return has_all;
}

bool saddle_script_is_unchanged(lua_State *lua, const unsigned char *bytes, size_t length) {
    sandbox *box = sandbox_of(lua);
    unsigned char *repacked = interpreter_of(lua)->bytes;
    uint64_t first_visit = box->arena.visits + 1;
    lua_pushvalue(lua, 2);
    size_t new_length =
        saddle_script_pack(lua, PACK_SAME_STATE, repacked, SADDLE_MAX_STATE_SIZE, "a state");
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

static _Noreturn void changed_state_error(lua_State *lua) {
    sandbox_of(lua)->kind = "changed-state";
    hook_error(lua, "changed the state that it was given; only play may");
}

void saddle_script_call_hook(lua_State *lua, const script_call *call, script_hook hook,
                             int arguments, int results) {
    /* Moves may hold pieces of the state, so their lists are always checked. */
    bool lists = hook == HOOK_MOVES || hook == HOOK_OUTCOMES || hook == HOOK_TACTICAL ||
                 hook == HOOK_CANDIDATES;
    bool checking = call->game->base.breakage->checking && !lists;
    if (hook == HOOK_MOVES && call->game->script->tells_mover) {
        lua_pushinteger(lua, call->state->turn + 1);
        arguments++;
    }
    int base = raw_top(lua) - arguments + 1;
    if (checking)
        push_repacked(lua, 2);
    push_hook(lua, hook);
    raw_push(lua, *raw_at(lua, STATE));
    if (arguments > 0)
        lua_rotate(lua, base, 2 + checking);
    lua_call(lua, arguments + 1, results);
    if (lists && !saddle_script_is_unchanged(lua, call->state->bytes, call->state->length))
        changed_state_error(lua);
    if (!checking)
        return;
    luaL_checkstack(lua, 2, NULL);
    push_repacked(lua, 2);
    if (!lua_rawequal(lua, base, -1))
        changed_state_error(lua);
    lua_pop(lua, 1);
    lua_remove(lua, base);
}

void saddle_script_list_moves(lua_State *lua, script_hook hook) {
    script_call *call = begin_call(lua);
    saddle_move *moves = call->result;
    saddle_script_call_hook(lua, call, hook, 0, 1);
    lua_Integer count =
        hook == HOOK_CANDIDATES && !lua_toboolean(lua, 3) ? 0 : saddle_script_list_length(lua, 3);
    if (count > call->game->base.shape.max_moves)
        hook_error(lua, "gave over %d moves; max_moves can allow up to %d",
                   call->game->base.shape.max_moves, SADDLE_MAX_MOVES);
    for (call->count = 0; call->count < count; call->count++) {
        raw_push(lua, raw_item(lua, raw_at(lua, 3)->as.table, call->count + 1));
        moves[call->count] = saddle_script_take_move(lua);
    }
}

const char *saddle_script_text_given(lua_State *lua) {
    if (!lua_isstring(lua, -1))
        hook_error(lua, "must return a string, not %s", luaL_typename(lua, -1));
    return lua_tostring(lua, -1);
}

void saddle_script_take_drawing(lua_State *lua, saddle_text *drawing) {
    const char *text = saddle_script_text_given(lua);
    size_t length = lua_rawlen(lua, -1);
    saddle_text_add(drawing, "%s%s", text, length && text[length - 1] != '\n' ? "\n" : "");
}

bool saddle_script_is_cached(lua_State *lua, int slot, const scripted_state *state) {
    size_t length = 0;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, slot);
    const char *known = lua_tolstring(lua, -1, &length);
    bool is_same = known && length == state->length && memcmp(known, state->bytes, length) == 0;
    lua_pop(lua, 1);
    return is_same;
}
