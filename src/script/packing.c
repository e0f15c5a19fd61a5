#include "script/packing.h"

#include <stdlib.h>
#include <string.h>

/* Small whole numbers and strings of one character, of which boards are made, take one byte. A
 * table is TAG_TABLE, a hint of its length and its list; then TAG_PAIRS, a hint and its other
 * pairs, if it has any; then TAG_END. */
enum {
    LEAST_SMALL = -16,
    TAG_FIRST_CHARACTER = 144,
    TAG_FALSE = TAG_FIRST_CHARACTER + '~' - ' ' + 1,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,
    TAG_PAIRS,
    TAG_END,
    LONGEST_HEAD = 16, /* a tag with its number, and the tags that may follow it */
    DEEPEST_NESTING = 32,
    LARGEST_HINT = 255,
};

unsigned char *saddle_pack_number(unsigned char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (unsigned char)(number | 0x80);
    *at++ = (unsigned char)number;
    return at;
}

const unsigned char *saddle_unpack_number(const unsigned char *at, uint64_t *number) {
    *number = 0;
    for (int shift = 0;; shift += 7) {
        *number |= (uint64_t)(*at & 0x7f) << shift;
        if (*at++ < 0x80)
            return at;
    }
}

static void pack_number(packer *out) {
    if (!lua_isinteger(out->lua, -1)) {
        double number = lua_tonumber(out->lua, -1) + 0.0; /* which makes -0 into 0 */
        *out->at++ = TAG_FLOAT;
        memcpy(out->at, &number, sizeof number);
        out->at += sizeof number;
        return;
    }
    lua_Integer number = lua_tointeger(out->lua, -1);
    if (number >= LEAST_SMALL && number < LEAST_SMALL + TAG_FIRST_CHARACTER) {
        *out->at++ = (unsigned char)(number - LEAST_SMALL);
    } else {
        *out->at++ = TAG_INTEGER;
        out->at = saddle_pack_number(out->at, (uint64_t)number << 1 ^ -(uint64_t)(number < 0));
    }
}

static bool pack_string(packer *out) {
    size_t length = 0;
    const char *text = lua_tolstring(out->lua, -1, &length);
    if (length == 1 && *text >= ' ' && *text <= '~') {
        *out->at++ = (unsigned char)(TAG_FIRST_CHARACTER + *text - ' ');
        return true;
    }
    if (length + LONGEST_HEAD > (size_t)(out->end - out->at))
        return false;
    *out->at++ = TAG_STRING;
    out->at = saddle_pack_number(out->at, length);
    memcpy(out->at, text, length);
    out->at += length;
    return true;
}

static unsigned char hint(size_t count) {
    return (unsigned char)(count < LARGEST_HINT ? count : LARGEST_HINT);
}

/* No key's bytes begin another's, so this orders pairs by their keys. */
static int by_bytes(const void *left, const void *right) {
    const packed_pair *a = left;
    const packed_pair *b = right;
    return memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
}

static void put_in_order(packer *out, unsigned char *start, packed_pair *pairs, size_t count) {
    qsort(pairs, count, sizeof *pairs, by_bytes);
    unsigned char *at = out->room->bytes;
    for (size_t i = 0; i < count; at += pairs[i++].length)
        memcpy(at, pairs[i].bytes, pairs[i].length);
    memcpy(start, out->room->bytes, (size_t)(out->at - start));
}

static bool is_index_up_to(lua_State *lua, lua_Integer length) {
    return lua_isinteger(lua, -2) && lua_tointeger(lua, -2) >= 1 &&
           lua_tointeger(lua, -2) <= length;
}

/* Goes on from the pair on top of the stack, passing over those of the list. */
static bool pack_pairs(packer *out, int table, lua_Integer length) {
    lua_State *lua = out->lua;
    size_t first = out->pairs_used;
    unsigned char *start = out->at + 2;
    out->at = start;
    do {
        const unsigned char *pair = out->at;
        if (is_index_up_to(lua, length)) {
            lua_pop(lua, 1);
            continue;
        }
        lua_pushvalue(lua, -2);
        for (int half = 0; half < 2; half++) /* the key, and then the value */
            if (!saddle_pack(out))
                return false;
        out->room->pairs[out->pairs_used++] = (packed_pair){pair, (size_t)(out->at - pair)};
    } while (lua_next(lua, table));
    size_t count = out->pairs_used - first;
    out->pairs_used = first;
    start[-2] = TAG_PAIRS;
    start[-1] = hint(count);
    if (count > 1)
        put_in_order(out, start, out->room->pairs + first, count);
    out->at -= count ? 0 : 2;
    return true;
}

/* Lua goes through a list in order, if it holds it as one. */
static bool pack_table(packer *out) {
    lua_State *lua = out->lua;
    int table = lua_gettop(lua);
    if (++out->depth > DEEPEST_NESTING || lua_getmetatable(lua, table)) {
        out->fault = out->depth > DEEPEST_NESTING
                         ? "tables nested over 32 deep, or a table within itself"
                         : "a table with a metatable";
        return false;
    }
    luaL_checkstack(lua, 6, NULL);
    unsigned char *head = out->at;
    out->at += 2;
    lua_Integer length = 0;
    lua_pushnil(lua);
    bool more = lua_next(lua, table);
    for (; more && lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == length + 1; length++) {
        if (!saddle_pack(out))
            return false;
        more = lua_next(lua, table);
    }
    if (more) {
        for (; lua_rawgeti(lua, table, length + 1) != LUA_TNIL; length++)
            if (!saddle_pack(out))
                return false;
        lua_pop(lua, 1);
    }
    head[0] = TAG_TABLE;
    head[1] = hint((size_t)length);
    if ((more && !pack_pairs(out, table, length)) || out->end - out->at < LONGEST_HEAD)
        return false;
    *out->at++ = TAG_END;
    out->depth--;
    return true;
}

bool saddle_pack(packer *out) {
    if (out->end - out->at < LONGEST_HEAD)
        return false;
    bool packed = true;
    switch (lua_type(out->lua, -1)) {
    case LUA_TNUMBER:
        pack_number(out);
        break;
    case LUA_TBOOLEAN:
        *out->at++ = lua_toboolean(out->lua, -1) ? TAG_TRUE : TAG_FALSE;
        break;
    case LUA_TSTRING:
        packed = pack_string(out);
        break;
    case LUA_TTABLE:
        packed = pack_table(out);
        break;
    default:
        out->fault = lua_isnil(out->lua, -1) ? "nothing but nil" : "a function or a coroutine";
        return false;
    }
    lua_pop(out->lua, 1);
    return packed;
}

static const unsigned char *unpack_table(lua_State *lua, const unsigned char *at) {
    luaL_checkstack(lua, 4, NULL);
    lua_createtable(lua, at[0], at[1] == TAG_PAIRS ? at[2] : 0);
    at++;
    for (lua_Integer index = 1; *at != TAG_END && *at != TAG_PAIRS; index++) {
        at = saddle_unpack(lua, at);
        lua_rawseti(lua, -2, index);
    }
    for (at += *at == TAG_PAIRS ? 2 : 0; *at != TAG_END; lua_rawset(lua, -3))
        at = saddle_unpack(lua, saddle_unpack(lua, at));
    return at + 1;
}

const unsigned char *saddle_unpack(lua_State *lua, const unsigned char *bytes) {
    int tag = *bytes++;
    uint64_t number = 0;
    if (tag < TAG_FIRST_CHARACTER) {
        lua_pushinteger(lua, tag + LEAST_SMALL);
    } else if (tag == TAG_TABLE) {
        return unpack_table(lua, bytes);
    } else if (tag < TAG_FALSE) {
        lua_pushlstring(lua, &(char){(char)(tag - TAG_FIRST_CHARACTER + ' ')}, 1);
    } else if (tag <= TAG_TRUE) {
        lua_pushboolean(lua, tag == TAG_TRUE);
    } else if (tag == TAG_FLOAT) {
        double real = 0;
        memcpy(&real, bytes, sizeof real);
        lua_pushnumber(lua, real);
        bytes += sizeof real;
    } else if (tag == TAG_INTEGER) {
        bytes = saddle_unpack_number(bytes, &number);
        lua_pushinteger(lua, (lua_Integer)(number >> 1 ^ -(number & 1)));
    } else {
        bytes = saddle_unpack_number(bytes, &number);
        lua_pushlstring(lua, (const char *)bytes, number);
        bytes += number;
    }
    return bytes;
}
