#include "lua/state/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_HEAD = 16, /* a tag with its number, and the tags that may follow it */
    DEEPEST_NESTING = 1000,
    LARGEST_HINT = 255,
};

typedef struct output {
    unsigned char *at, *end;
} output;

typedef struct packer {
    lua_State *lua;
    sandbox *box;
    packing_mode mode;
    output out;
    packed_key *keys, *keys_end; /* the unused part of the room */
    output key_bytes;
    uint64_t first_mark; /* of this value's tables */
    int depth;
    const char *fault;
} packer;

static bool pack_value(packer *pack, int index);

unsigned char *saddle_pack_number(unsigned char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (unsigned char)(number | 0x80);
    *at++ = (unsigned char)number;
    return at;
}

static bool has_room(const output *out) {
    return out->end - out->at >= LONGEST_HEAD;
}

static bool put_tagged(output *out, int tag, uint64_t number) {
    *out->at++ = (unsigned char)tag;
    out->at = saddle_pack_number(out->at, number);
    return true;
}

static bool put_reference(packer *pack, int tag, uint64_t number) {
    pack->box->unsafe_for_v1_store = true;
    return put_tagged(&pack->out, tag, number);
}

static bool refuse(packer *pack, const char *fault) {
    pack->fault = fault;
    return false;
}

static bool pack_number(const packer *pack, output *out, int index) {
    int is_whole = lua_isinteger(pack->lua, index);
    lua_Integer whole =
        is_whole || pack->mode == PACK_EQUAL ? lua_tointegerx(pack->lua, index, &is_whole) : 0;
    if (!is_whole) {
        double number = lua_tonumber(pack->lua, index);
        pack->box->unsafe_for_v1_store |= number == 0 && signbit(number);
        *out->at++ = TAG_FLOAT;
        memcpy(out->at, &number, sizeof number);
        out->at += sizeof number;
    } else if (whole >= LEAST_SMALL && whole < LEAST_SMALL + TAG_FIRST_CHARACTER) {
        *out->at++ = (unsigned char)(whole - LEAST_SMALL);
    } else {
        put_tagged(out, TAG_INTEGER, (uint64_t)whole << 1 ^ -(uint64_t)(whole < 0));
    }
    return true;
}

static bool pack_string(packer *pack, output *out, int index) {
    size_t length = 0;
    const char *text = lua_tolstring(pack->lua, index, &length);
    if (length == 1 && *text >= ' ' && *text <= '~') {
        *out->at++ = (unsigned char)(TAG_FIRST_CHARACTER + *text - ' ');
        return true;
    }
    if (pack->box->has_shown_address && strstr(text, ADDRESS_MARK))
        return refuse(pack, "a table's address, from tostring; hold the table itself");
    if (length + LONGEST_HEAD > (size_t)(out->end - out->at))
        return false;
    put_tagged(out, TAG_STRING, length);
    memcpy(out->at, text, length);
    out->at += length;
    return true;
}

static bool pack_scalar(packer *pack, output *out, int index, int type) {
    if (type == LUA_TNUMBER)
        return pack_number(pack, out, index);
    if (type == LUA_TSTRING)
        return pack_string(pack, out, index);
    if (type != LUA_TBOOLEAN)
        return refuse(pack, type == LUA_TNIL ? "nothing but nil"
                                             : "a function of Lua's library; hold its name");
    *out->at++ = lua_toboolean(pack->lua, index) ? TAG_TRUE : TAG_FALSE;
    return true;
}

static unsigned char hint(size_t count) {
    return (unsigned char)(count < LARGEST_HINT ? count : LARGEST_HINT);
}

/* No key's bytes begin another's. */
static int by_bytes(const void *left, const void *right) {
    const packed_key *a = left;
    const packed_key *b = right;
    return memcmp(a->bytes, b->bytes, (size_t)(a->length < b->length ? a->length : b->length));
}

/* A table or a function as a key is only given a rank here. Constants come first, then tables that
 * have been packed, and then the rest by age. */
static void rank_key(packer *pack, int index) {
    const block_header *header = header_of(pack->lua, index);
    int group = header->mark & MARK_CONSTANT ? 0 : header->mark >= pack->first_mark ? 1 : 2;
    uint64_t rank = group == 2 ? header->serial : header->mark;
    pack->box->has_table_keys |= group > 0;
    *pack->key_bytes.at++ = TAG_TABLE;
    *pack->key_bytes.at++ = (unsigned char)group;
    for (int shift = 56; shift >= 0; shift -= 8)
        *pack->key_bytes.at++ = (unsigned char)(rank >> shift);
}

/* Leaves the pair that is on top of the stack there, and pushes its key again. */
static bool note_pair(packer *pack) {
    lua_State *lua = pack->lua;
    int index = lua_gettop(lua) - 1;
    const unsigned char *bytes = pack->key_bytes.at;
    if (!has_room(&pack->key_bytes) || pack->keys == pack->keys_end)
        return false;
    int type = lua_type(lua, index);
    if (type >= LUA_TTABLE && has_header(lua, index))
        rank_key(pack, index);
    else if (!pack_scalar(pack, &pack->key_bytes, index, type))
        return false;
    *pack->keys++ = (packed_key){bytes, (int)(pack->key_bytes.at - bytes), index};
    luaL_checkstack(lua, 8, NULL);
    lua_pushvalue(lua, index);
    return true;
}

static bool pack_key(packer *pack, const packed_key *key) {
    if (key->bytes[0] == TAG_TABLE)
        return pack_value(pack, key->index);
    if (pack->out.end - pack->out.at < key->length)
        return false;
    memcpy(pack->out.at, key->bytes, (size_t)key->length);
    pack->out.at += key->length;
    return true;
}

/* Goes on from the pair on top of the stack, passing over those of the list. */
static bool pack_pairs(packer *pack, int table, lua_Integer length) {
    lua_State *lua = pack->lua;
    int top = lua_gettop(lua) - 2;
    packed_key *keys = pack->keys;
    unsigned char *key_bytes = pack->key_bytes.at;
    do {
        if (lua_isinteger(lua, -2) &&
            (lua_Unsigned)lua_tointeger(lua, -2) - 1 < (lua_Unsigned)length)
            lua_pop(lua, 1);
        else if (!note_pair(pack))
            return false;
    } while (lua_next(lua, table));
    size_t count = (size_t)(pack->keys - keys);
    if (count > 0) {
        *pack->out.at++ = TAG_PAIRS;
        *pack->out.at++ = hint(count);
        qsort(keys, count, sizeof *keys, by_bytes);
    }
    for (size_t i = 0; i < count; i++)
        if (!pack_key(pack, keys + i) || !pack_value(pack, keys[i].index + 1))
            return false;
    pack->keys = keys;
    pack->key_bytes.at = key_bytes;
    lua_settop(lua, top);
    return true;
}

/* Lua goes through a list in order, if it holds it as one. */
static bool pack_contents(packer *pack, int table) {
    lua_State *lua = pack->lua;
    if (++pack->depth > DEEPEST_NESTING)
        return refuse(pack, "tables nested over 1,000 deep");
    luaL_checkstack(lua, 8, NULL);
    int top = lua_gettop(lua);
    unsigned char *length_hint = pack->out.at++;
    lua_Integer length = 0;
    lua_pushnil(lua);
    bool more = lua_next(lua, table);
    for (; more && lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == length + 1; length++) {
        if (!pack_value(pack, top + 2))
            return false;
        lua_settop(lua, top + 1);
        more = lua_next(lua, table);
    }
    if (more) {
        for (; lua_rawgeti(lua, table, length + 1) != LUA_TNIL; length++, lua_pop(lua, 1))
            if (!pack_value(pack, top + 3))
                return false;
        lua_pop(lua, 1);
    }
    *length_hint = hint((size_t)length);
    if (!has_room(&pack->out) || (more && !pack_pairs(pack, table, length)) ||
        !has_room(&pack->out))
        return false;
    *pack->out.at++ = TAG_END;
    pack->depth--;
    return true;
}

/* A class is no part of the state, though its objects are, so it is not mentioned. */
static bool pack_metatable(packer *pack) {
    lua_State *lua = pack->lua;
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, -2) != LUA_TNIL)
        return refuse(pack, "a table with __gc");
    lua_pushliteral(lua, "__index");
    lua_rawget(lua, -3);
    int tag = lua_rawequal(lua, -1, -3) ? TAG_CLASS : TAG_CONSTANT;
    lua_pop(lua, 2);
    pack->depth++;
    bool packed = is_constant(lua, -1) ? put_reference(pack, tag, constant_number(lua, -1))
                                       : pack_value(pack, lua_gettop(lua));
    pack->depth--;
    lua_pop(lua, 1);
    return packed;
}

static bool pack_table(packer *pack, int table) {
    block_header *header = header_of(pack->lua, table);
    if (header->mark & MARK_CONSTANT) {
        saddle_constant_mention(&pack->box->constants, (uint32_t)header->mark);
        return put_reference(pack, TAG_CONSTANT, (uint32_t)header->mark);
    }
    if (pack->mode != PACK_CONTENTS) {
        if (header->mark >= pack->first_mark)
            return put_reference(pack, TAG_SAME, header->mark - pack->first_mark);
        if (pack->mode == PACK_MOVE && is_piece(pack->lua, table))
            return put_reference(pack, TAG_PIECE, header->mark - pack->box->first_piece);
        header->mark = ++pack->box->arena.visits;
        if (pack->mode == PACK_RENEWED)
            header->serial = ++pack->box->arena.last_serial;
    }
    bool is_object = push_real_metatable(pack->lua, table);
    *pack->out.at++ = is_object ? TAG_OBJECT : TAG_TABLE;
    return pack_contents(pack, table) && (!is_object || pack_metatable(pack));
}

static bool pack_value(packer *pack, int index) {
    if (!has_room(&pack->out))
        return false;
    int type = lua_type(pack->lua, index);
    if (type == LUA_TTABLE)
        return pack_table(pack, index);
    if (type != LUA_TFUNCTION || !has_header(pack->lua, index))
        return pack_scalar(pack, &pack->out, index, type);
    if (!is_constant(pack->lua, index))
        return refuse(pack, "a function that was made during play; make it as the script loads");
    return put_reference(pack, TAG_CONSTANT, constant_number(pack->lua, index));
}

static int by_number(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool pack_changed_constants(packer *pack) {
    const constants *sealed = &pack->box->constants;
    if (sealed->touched.count == 0 || pack->mode == PACK_CONTENTS)
        return true;
    qsort(sealed->touched.items, sealed->touched.count, sizeof(uint32_t), by_number);
    for (size_t i = 0; i < sealed->touched.count; i++) {
        uint32_t number = sealed->touched.items[i];
        const constant *table = sealed->all.items + number;
        bool belongs = pack->mode == PACK_MOVE ? table->move == sealed->move : table->held;
        if (!belongs || !saddle_push_changed_contents(pack->lua, number))
            continue;
        if (!has_room(&pack->out) || !put_tagged(&pack->out, TAG_CHANGED, number) ||
            !pack_contents(pack, lua_gettop(pack->lua)))
            return false;
        lua_pop(pack->lua, 1);
    }
    return true;
}

size_t saddle_pack(lua_State *lua, packing_scratch *room, packing_mode mode, unsigned char *bytes,
                   size_t capacity, const char **fault) {
    sandbox *box = sandbox_of(lua);
    int value = lua_gettop(lua);
    luaL_checkstack(lua, 8, NULL);
    if (mode == PACK_MOVE) {
        saddle_constants_forget_mentions(&box->constants);
        box->constants.move++;
    }
    packer pack;
    bool packed = false;
    /* The constants that belong to a value are only known once it has been packed. */
    do {
        pack = (packer){.lua = lua,
                        .box = box,
                        .mode = mode,
                        .out = {bytes, bytes + capacity},
                        .keys = room->keys,
                        .keys_end = room->keys + SADDLE_LENGTH(room->keys),
                        .key_bytes = {room->bytes, room->bytes + sizeof room->bytes},
                        .first_mark = box->arena.visits + 1};
        packed = pack_changed_constants(&pack) && pack_value(&pack, value);
    } while (packed && (mode == PACK_STATE || mode == PACK_MOVE) &&
             saddle_constants_claim(lua, mode == PACK_MOVE));
    lua_settop(lua, value - 1);
    *fault = pack.fault;
    return packed ? (size_t)(pack.out.at - bytes) : 0;
}
