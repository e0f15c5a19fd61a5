/* Bytes as Lua values again. */
#include "lua/state/packing.h"
#include <string.h>

typedef struct unpacker {
    lua_State *lua;
    sandbox *box;
    const unsigned char *at;
    bool is_move;
    int tables; /* a list on the stack, of those made so far */
    lua_Integer count;
} unpacker;

static void unpack_value(unpacker *in);

const unsigned char *saddle_unpack_number(const unsigned char *at, uint64_t *number) {
    *number = 0;
    for (int shift = 0;; shift += 7) {
        *number |= (uint64_t)(*at & 0x7f) << shift;
        if (*at++ < 0x80)
            return at;
    }
}

static uint64_t take_number(unpacker *in) {
    uint64_t number = 0;
    in->at = saddle_unpack_number(in->at, &number);
    return number;
}

static void push_empty_table(unpacker *in) {
    luaL_checkstack(in->lua, 8, NULL);
    lua_createtable(in->lua, in->at[0], in->at[1] == TAG_PAIRS ? in->at[2] : 0);
    in->at++;
}

/* Returns whether its list has gaps. */
static bool fill_table(unpacker *in) {
    bool has_gaps = false;
    for (lua_Integer index = 1; *in->at != TAG_END && *in->at != TAG_PAIRS; index++) {
        unpack_value(in);
        lua_rawseti(in->lua, -2, index);
    }
    for (in->at += *in->at == TAG_PAIRS ? 2 : 0; *in->at != TAG_END; lua_rawset(in->lua, -3)) {
        bool is_whole = *in->at < TAG_FIRST_CHARACTER || *in->at == TAG_INTEGER;
        unpack_value(in);
        has_gaps |= is_whole && lua_tointeger(in->lua, -1) > 0;
        unpack_value(in);
    }
    in->at++;
    return has_gaps;
}

/* A constructor often says `self.__index = self`, and may not have run in this interpreter. */
static void set_up_class(lua_State *lua) {
    lua_pushliteral(lua, "__index");
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pushcfunction(lua, saddle_constant_assign_raw);
        lua_pushvalue(lua, -3);
        lua_pushliteral(lua, "__index");
        lua_pushvalue(lua, -2);
        lua_call(lua, 3, 0);
    }
    lua_pop(lua, 1);
}

static void unpack_table(unpacker *in, bool is_object) {
    push_empty_table(in);
    header_of(in->lua, -1)->mark = ++in->box->arena.visits;
    lua_pushvalue(in->lua, -1);
    lua_rawseti(in->lua, in->tables, ++in->count);
    if (fill_table(in)) {
        lua_rawgeti(in->lua, LUA_REGISTRYINDEX, SLOT_GAP_GUARD);
        lua_setmetatable(in->lua, -2);
    }
    if (!is_object)
        return;
    if (*in->at == TAG_CONSTANT || *in->at == TAG_CLASS) {
        bool indexes_itself = *in->at++ == TAG_CLASS;
        saddle_push_constant(in->lua, (uint32_t)take_number(in));
        if (indexes_itself)
            set_up_class(in->lua);
    } else {
        unpack_value(in);
    }
    /* Only a move that is played in another position than its own could fail this. */
    if (lua_istable(in->lua, -1))
        lua_setmetatable(in->lua, -2);
    else
        lua_pop(in->lua, 1);
}

static void unpack_reference(unpacker *in, int tag, uint64_t number) {
    lua_State *lua = in->lua;
    if (tag == TAG_SAME) {
        lua_rawgeti(lua, in->tables, (lua_Integer)number + 1);
    } else if (tag == TAG_PIECE) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_PIECES);
        lua_rawgeti(lua, -1, (lua_Integer)number + 1);
        lua_remove(lua, -2);
    } else {
        saddle_push_constant(lua, (uint32_t)number);
        if (!in->is_move && lua_istable(lua, -1))
            saddle_constant_mention(&in->box->constants, (uint32_t)number);
    }
}

static void unpack_value(unpacker *in) {
    lua_State *lua = in->lua;
    int tag = *in->at++;
    if (tag < TAG_FIRST_CHARACTER) {
        lua_pushinteger(lua, tag + LEAST_SMALL);
    } else if (tag == TAG_TABLE || tag == TAG_OBJECT) {
        unpack_table(in, tag == TAG_OBJECT);
    } else if (tag < TAG_FALSE) {
        lua_pushlstring(lua, &(char){(char)(tag - TAG_FIRST_CHARACTER + ' ')}, 1);
    } else if (tag <= TAG_TRUE) {
        lua_pushboolean(lua, tag == TAG_TRUE);
    } else if (tag == TAG_FLOAT) {
        double real = 0;
        memcpy(&real, in->at, sizeof real);
        lua_pushnumber(lua, real);
        in->at += sizeof real;
    } else if (tag == TAG_INTEGER) {
        uint64_t number = take_number(in);
        lua_pushinteger(lua, (lua_Integer)(number >> 1 ^ -(number & 1)));
    } else if (tag == TAG_STRING) {
        uint64_t length = take_number(in);
        lua_pushlstring(lua, (const char *)in->at, length);
        in->at += length;
    } else {
        unpack_reference(in, tag, take_number(in));
    }
}

static unpacker unpack(lua_State *lua, const unsigned char *bytes, bool is_move) {
    luaL_checkstack(lua, 6, NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, is_move ? SLOT_MOVE_TABLES : SLOT_PIECES);
    unpacker in = {lua, sandbox_of(lua), bytes, is_move, .tables = lua_gettop(lua)};
    while (*in.at == TAG_CHANGED) {
        in.at++;
        uint32_t number = (uint32_t)take_number(&in);
        push_empty_table(&in);
        fill_table(&in);
        saddle_constant_fill(lua, number, is_move);
    }
    unpack_value(&in);
    lua_replace(lua, in.tables);
    return in;
}

const unsigned char *saddle_unpack(lua_State *lua, const unsigned char *bytes) {
    sandbox *box = sandbox_of(lua);
    box->first_piece = box->arena.visits + 1;
    unpacker in = unpack(lua, bytes, false);
    box->piece_count = (uint64_t)in.count;
    return in.at;
}

const unsigned char *saddle_unpack_move(lua_State *lua, const unsigned char *bytes) {
    sandbox_of(lua)->constants.move++;
    return unpack(lua, bytes, true).at;
}
