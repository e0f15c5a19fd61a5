#include "lua/state/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_HEAD = 16, /* a tag with its number, and the tags that may follow it */
    WORD = 8, /* the allocator rounds sizes up, so a short string can be read in whole words */
    DEEPEST_NESTING = 1000,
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
    uint64_t first_mark;         /* of this value's tables */
    int depth;
    const char *fault;
} packer;

static bool pack_value(packer *pack, const raw_value *value);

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

static bool is_small(const raw_value *value) {
    return value->tag == RAW_INTEGER &&
           (lua_Unsigned)value->as.whole - (lua_Unsigned)LEAST_SMALL < TAG_FIRST_CHARACTER;
}

static bool is_character(const raw_value *value) {
    return value->tag == RAW_SHORT_STRING && value->as.string->short_length == 1 &&
           *value->as.string->text >= ' ' && *value->as.string->text <= '~';
}

/* The byte of a value that takes only one, and else -1. */
static inline int single_byte(const raw_value *value) {
    return is_small(value)           ? (int)value->as.whole - LEAST_SMALL
           : is_character(value)     ? TAG_FIRST_CHARACTER + *value->as.string->text - ' '
           : value->tag == RAW_FALSE ? TAG_FALSE
           : value->tag == RAW_TRUE  ? TAG_TRUE
                                     : -1;
}

static bool may_hold_text(packer *pack, const raw_value *value) {
    return !pack->box->has_shown_address || !strstr(value->as.string->text, ADDRESS_MARK) ||
           refuse(pack, "a table's address, from tostring; hold the table itself");
}

static inline bool pack_string(packer *pack, output *out, const raw_value *value) {
    size_t length = raw_string_length(value);
    const char *text = value->as.string->text;
    if (!may_hold_text(pack, value) || length + LONGEST_HEAD > (size_t)(out->end - out->at))
        return false;
    unsigned char *at = out->at;
    *at++ = TAG_STRING;
    at = saddle_pack_number(at, length);
    out->at = at + length;
    if (value->tag != RAW_SHORT_STRING)
        memcpy(at, text, length);
    else
        for (size_t done = 0; done < length; done += WORD)
            memcpy(at + done, text + done, WORD);
    return true;
}

static bool pack_scalar(packer *pack, output *out, const raw_value *value) {
    int byte = single_byte(value);
    if (byte >= 0) {
        *out->at++ = (unsigned char)byte;
        return true;
    }
    if (raw_type(value) == LUA_TSTRING)
        return pack_string(pack, out, value);
    if (value->tag == RAW_INTEGER)
        return put_tagged(out, TAG_INTEGER, zigzag(value->as.whole));
    if (value->tag != RAW_FLOAT)
        return refuse(pack, raw_is_nil(value) ? "nothing but nil"
                                              : "a function of Lua's library; hold its name");
    double number = value->as.real;
    raw_value whole = raw_integer(0);
    if ((pack->mode == PACK_EQUAL || pack->mode == PACK_VIEW) && number == floor(number) &&
        lua_numbertointeger(number, &whole.as.whole))
        return pack_scalar(pack, out, &whole);
    pack->box->unsafe_for_v1_store |= number == 0 && signbit(number);
    *out->at++ = TAG_FLOAT;
    memcpy(out->at, &number, sizeof number);
    out->at += sizeof number;
    return true;
}

static uint64_t big_endian_word(const unsigned char *bytes) {
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[1] << 48 | (uint64_t)bytes[2] << 40 |
           (uint64_t)bytes[3] << 32 | (uint64_t)bytes[4] << 24 | (uint64_t)bytes[5] << 16 |
           (uint64_t)bytes[6] << 8 | bytes[7];
}

/* Keys go in the order of their bytes. Those that share their first word are of one type, and
 * strings of one length. */
static int by_bytes(const void *left, const void *right) {
    const packed_key *a = left;
    const packed_key *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (raw_type(&a->key) == LUA_TSTRING)
        return memcmp(a->key.as.string->text, b->key.as.string->text, raw_string_length(&a->key));
    return (a->second > b->second) - (a->second < b->second);
}

static void sort_keys(packed_key *keys, size_t count) {
    enum { FEW = 24 };
    if (count > FEW)
        qsort(keys, count, sizeof *keys, by_bytes);
    for (size_t sorted = 1; count <= FEW && sorted < count; sorted++) {
        packed_key key = keys[sorted];
        size_t place = sorted;
        for (; place > 0 && by_bytes(&key, keys + place - 1) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* A table or a function as a key is only given a rank here. Constants come first, then tables that
 * have been packed, and then the rest by age. */
static void rank_key(packer *pack, packed_key *noted) {
    const block_header *header = header_at(noted->key.as.object);
    uint64_t group = header->mark & MARK_CONSTANT ? 0 : header->mark >= pack->first_mark ? 1 : 2;
    pack->box->has_table_keys |= group > 0;
    noted->first = (uint64_t)TAG_TABLE << 56 | group;
    noted->second = group == 2 ? header->serial : header->mark;
}

static bool note_other_key(packer *pack, packed_key *noted) {
    const raw_value *key = &noted->key;
    unsigned char bytes[2 * WORD] = {TAG_STRING};
    if (key->tag == RAW_TABLE || key->tag == RAW_LUA_FUNCTION) {
        rank_key(pack, noted);
        return true;
    }
    if (key->tag == RAW_LONG_STRING) {
        if (!may_hold_text(pack, key))
            return false;
        memcpy(saddle_pack_number(bytes + 1, raw_string_length(key)), key->as.string->text, WORD);
    } else if (!pack_scalar(pack, &(output){bytes, bytes + sizeof bytes}, key)) {
        return false;
    }
    noted->first = big_endian_word(bytes);
    noted->second = big_endian_word(bytes + WORD);
    return true;
}

static inline bool note_pair(packer *pack, raw_value key, const raw_value *value) {
    if (pack->keys == pack->keys_end)
        return false;
    packed_key *noted = pack->keys++;
    noted->key = key;
    noted->value = value;
    int byte = single_byte(&key);
    if (byte < 0 && key.tag != RAW_SHORT_STRING)
        return note_other_key(pack, noted);
    if (byte >= 0) {
        noted->first = (uint64_t)byte << 56;
        return true;
    }
    const raw_string *name = key.as.string;
    uint64_t text = big_endian_word((const unsigned char *)name->text) >> 16;
    if (name->short_length < WORD - 2)
        text &= ~(UINT64_MAX >> (16 + 8 * name->short_length));
    noted->first = (uint64_t)TAG_STRING << 56 | (uint64_t)name->short_length << 48 | text;
    return may_hold_text(pack, &key);
}

static inline bool pack_member(packer *pack, const raw_value *value) {
    int byte = single_byte(value);
    if (!has_room(&pack->out))
        return false;
    if (byte >= 0)
        *pack->out.at++ = (unsigned char)byte;
    else if (value->tag == RAW_SHORT_STRING)
        return pack_string(pack, &pack->out, value);
    return byte >= 0 || pack_value(pack, value);
}

/* Those that are not in its list, of which so many are in its array. */
static bool pack_pairs(packer *pack, const raw_table *table, size_t place, size_t length) {
    packed_key *keys = pack->keys;
    for (size_t size = raw_array_size(table); place < size; place++)
        if (!raw_is_nil(table->array + place) &&
            !note_pair(pack, raw_integer((lua_Integer)place + 1), table->array + place))
            return false;
    const raw_node *end = table->nodes + raw_node_count(table);
    for (const raw_node *node = table->nodes; node < end; node++) {
        bool is_listed =
            node->key.tag == RAW_INTEGER && (lua_Unsigned)node->key.as.whole - 1 < length;
        if (!raw_is_nil(&node->value) && !is_listed &&
            !note_pair(pack, raw_key(node), &node->value))
            return false;
    }
    size_t count = (size_t)(pack->keys - keys);
    if (count > 0) {
        *pack->out.at++ = TAG_PAIRS;
        *pack->out.at++ = packed_hint(count);
        sort_keys(keys, count);
    }
    for (size_t i = 0; i < count; i++)
        if (!pack_member(pack, &keys[i].key) || !pack_member(pack, keys[i].value))
            return false;
    pack->keys = keys;
    return true;
}

/* Packs the array's items up to its first gap, and says how many they are. */
static inline bool pack_array(packer *pack, const raw_table *table, size_t *count) {
    const raw_value *item = table->array;
    unsigned char *at = pack->out.at;
    const unsigned char *end = pack->out.end;
    size_t size = raw_array_size(table);
    size_t left = size;
    for (; left > 0; left--, item++) {
        int byte = single_byte(item);
        if (byte >= 0 && end - at >= LONGEST_HEAD) {
            *at++ = (unsigned char)byte;
            continue;
        }
        if (raw_is_nil(item))
            break;
        pack->out.at = at;
        if (!pack_member(pack, item))
            return false;
        at = pack->out.at;
    }
    pack->out.at = at;
    *count = size - left;
    return true;
}

static bool has_node_for(const raw_table *table, size_t index) {
    for (size_t i = raw_node_count(table); i-- > 0;)
        if (table->nodes[i].key.tag == RAW_INTEGER && (size_t)table->nodes[i].key.as.whole == index)
            return true;
    return false;
}

/* Packing makes nothing in Lua, so no table moves or changes meanwhile. */
static bool pack_contents(packer *pack, raw_table *table) {
    if (++pack->depth > DEEPEST_NESTING)
        return refuse(pack, "tables nested over 1,000 deep");
    unsigned char *length_hint = pack->out.at++;
    size_t place = 0;
    if (!pack_array(pack, table, &place))
        return false;
    size_t length = place;
    for (bool goes_on = has_node_for(table, length + 1); goes_on; length += goes_on) {
        raw_value item = raw_item(pack->lua, table, (lua_Integer)length + 1);
        goes_on = !raw_is_nil(&item);
        if (goes_on && !pack_value(pack, &item))
            return false;
    }
    *length_hint = packed_hint(length);
    bool has_more = table->last_free || place < raw_array_size(table);
    if (!has_room(&pack->out) || (has_more && !pack_pairs(pack, table, place, length)) ||
        !has_room(&pack->out))
        return false;
    *pack->out.at++ = TAG_END;
    pack->depth--;
    return true;
}

/* A class is no part of the state, though its objects are, so it is not mentioned. */
static bool pack_metatable(packer *pack, raw_table *metatable) {
    if (raw_field(metatable, pack->box->gc_name))
        return refuse(pack, "a table with __gc");
    raw_value class = raw_table_value(metatable);
    const raw_value *index = raw_field(metatable, pack->box->index_name);
    int tag = index && raw_is_same(index, &class) ? TAG_CLASS : TAG_CONSTANT;
    uint64_t mark = header_at(metatable)->mark;
    pack->depth++;
    bool packed =
        mark & MARK_CONSTANT ? put_reference(pack, tag, (uint32_t)mark) : pack_value(pack, &class);
    pack->depth--;
    return packed;
}

static bool pack_table(packer *pack, raw_table *table) {
    sandbox *box = pack->box;
    block_header *header = header_at(table);
    if (header->mark & MARK_CONSTANT) {
        saddle_constant_mention(&box->constants, (uint32_t)header->mark);
        return put_reference(pack, TAG_CONSTANT, (uint32_t)header->mark);
    }
    if (pack->mode != PACK_CONTENTS && pack->mode != PACK_VIEW) {
        if (header->mark >= pack->first_mark)
            return put_reference(pack, TAG_SAME, header->mark - pack->first_mark);
        if (pack->mode == PACK_MOVE && header->mark - box->first_piece < box->piece_count)
            return put_reference(pack, TAG_PIECE, header->mark - box->first_piece);
        header->mark = ++box->arena.visits;
        if (pack->mode == PACK_RENEWED)
            header->serial = ++box->arena.last_serial;
    }
    bool is_object = table->metatable && table->metatable != box->gap_guard;
    *pack->out.at++ = is_object ? TAG_OBJECT : TAG_TABLE;
    return pack_contents(pack, table) && (!is_object || pack_metatable(pack, table->metatable));
}

static bool pack_value(packer *pack, const raw_value *value) {
    if (!has_room(&pack->out))
        return false;
    if (value->tag == RAW_TABLE)
        return pack_table(pack, value->as.table);
    if (value->tag != RAW_LUA_FUNCTION)
        return pack_scalar(pack, &pack->out, value);
    uint64_t mark = header_at(value->as.object)->mark;
    if (!(mark & MARK_CONSTANT))
        return refuse(pack, "a function that was made during play; make it as the script loads");
    return put_reference(pack, TAG_CONSTANT, (uint32_t)mark);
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
        bool belongs = pack->mode == PACK_MOVE
                           ? table->move == sealed->move
                           : table->held && (pack->mode != PACK_VIEW || table->mentioned);
        if (!belongs || !saddle_push_changed_contents(pack->lua, number))
            continue;
        if (!has_room(&pack->out) || !put_tagged(&pack->out, TAG_CHANGED, number) ||
            !pack_contents(pack, raw_at(pack->lua, -1)->as.table))
            return false;
        lua_pop(pack->lua, 1);
    }
    return true;
}

size_t saddle_pack(lua_State *lua, packing_scratch *room, packing_mode mode, unsigned char *bytes,
                   size_t capacity, const char **fault) {
    sandbox *box = sandbox_of(lua);
    int top = raw_top(lua);
    raw_value value = {raw_at(lua, -1)->as, raw_at(lua, -1)->tag};
    raw_make_room(lua, 8);
    if (mode == PACK_MOVE || mode == PACK_VIEW)
        saddle_constants_forget_mentions(&box->constants);
    box->constants.move += mode == PACK_MOVE;
    packer pack;
    size_t mentioned = 0;
    bool packed = false;
    /* The constants that belong to a value are only known once it has been packed. */
    do {
        pack = (packer){.lua = lua,
                        .box = box,
                        .mode = mode,
                        .out = {bytes, bytes + capacity},
                        .keys = room->keys,
                        .keys_end = room->keys + SADDLE_LENGTH(room->keys),
                        .first_mark = box->arena.visits + 1};
        mentioned = box->constants.mentioned.count;
        packed = pack_changed_constants(&pack) && pack_value(&pack, &value);
    } while (packed && box->constants.touched.count > 0 &&
             (mode == PACK_VIEW ? saddle_constants_mention_all(lua) > mentioned
                                : (mode == PACK_STATE || mode == PACK_MOVE) &&
                                      saddle_constants_claim(lua, mode == PACK_MOVE)));
    raw_cut(lua, top - 1);
    *fault = pack.fault;
    return packed ? (size_t)(pack.out.at - bytes) : 0;
}
