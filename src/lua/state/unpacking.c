/* Bytes as Lua values again. One state is much like the last, so the last one's tables are filled
 * again where nothing else holds them. */
#include "lua/state/packing.h"
#include <string.h>

enum { MOST_NODES_SEARCHED = 32, MOST_FALSE_STARTS = 8 };

typedef struct unpacker {
    lua_State *lua;
    sandbox *box;
    const unsigned char *at;
    bool is_move;
    raw_table *tables; /* a list of those made so far, and then of the spare ones */
    size_t count, spare;
    uint64_t first_mark;
    int false_starts;
} unpacker;

static const raw_value nothing = {.tag = LUA_TNIL};

static raw_table *take_table(unpacker *in);
static raw_value take_other(unpacker *in);

const unsigned char *saddle_unpack_number(const unsigned char *at, uint64_t *number) {
    *number = 0;
    for (int shift = 0;; shift += 7) {
        *number |= (uint64_t)(*at & 0x7f) << shift;
        if (*at++ < 0x80)
            return at;
    }
}

static uint64_t take_number(unpacker *in) {
    uint64_t number = *in->at;
    in->at = number < 0x80 ? in->at + 1 : saddle_unpack_number(in->at, &number);
    return number;
}

/* Where the value that begins there ends, if it is this short string. Else NULL. */
static inline const unsigned char *end_if_string(const unsigned char *at, const raw_value *value) {
    if (value->tag != RAW_SHORT_STRING)
        return NULL;
    const raw_string *string = value->as.string;
    size_t length = string->short_length;
    if (*at != TAG_STRING)
        return length == 1 && *at >= TAG_FIRST_CHARACTER && *at < TAG_FALSE &&
                       *at - TAG_FIRST_CHARACTER + ' ' == *string->text
                   ? at + 1
                   : NULL;
    if (at[1] != length)
        return NULL;
    /* Two pieces that overlap cover most words. */
    bool is_same = length >= 4 && length <= 8
                       ? memcmp(at + 2, string->text, 4) == 0 &&
                             memcmp(at + length - 2, string->text + length - 4, 4) == 0
                       : memcmp(at + 2, string->text, length) == 0;
    return is_same ? at + 2 + length : NULL;
}

/* The value is on no stack, so a string must be stored before anything more is made. `old` is the
 * one that it may well be. */
static inline raw_value take_value(unpacker *in, const raw_value *old) {
    int tag = *in->at;
    if (tag < TAG_FIRST_CHARACTER) {
        in->at++;
        return raw_integer(tag + LEAST_SMALL);
    }
    if (tag == TAG_TABLE || tag == TAG_OBJECT)
        return raw_table_value(take_table(in));
    const unsigned char *end = end_if_string(in->at, old);
    if (!end)
        return take_other(in);
    in->at = end;
    return (raw_value){old->as, old->tag};
}

static void put_item(lua_State *lua, raw_table *table, size_t index, raw_value value) {
    raw_push(lua, raw_table_value(table));
    raw_push(lua, value);
    lua_rawseti(lua, -2, (lua_Integer)index);
    raw_pop(lua);
}

/* Whether the place has the value now, with no need to tell the collector. */
static inline bool put_quietly(raw_value *place, raw_value value) {
    if (value.tag & RAW_COLLECTED)
        return place->tag == value.tag && place->as.object == value.as.object;
    raw_set(place, value);
    return true;
}

/* Returns the list's length. */
static inline size_t fill_list(unpacker *in, raw_table *table) {
    const unsigned char *at = in->at;
    raw_value *array = table->array;
    size_t size = table->limit;
    for (size_t length = 0;; length++) {
        int tag = *at;
        raw_value *place = length < size ? array + length : NULL;
        if (place && tag < TAG_FIRST_CHARACTER) {
            raw_set(place, raw_integer(tag + LEAST_SMALL));
            at++;
            continue;
        }
        const unsigned char *end = place ? end_if_string(at, place) : NULL;
        if (end) {
            at = end;
            continue;
        }
        in->at = at;
        if (tag == TAG_END || tag == TAG_PAIRS)
            return length;
        raw_value value = take_value(in, &nothing);
        if (!place || !put_quietly(place, value))
            put_item(in->lua, table, length + 1, value);
        at = in->at;
    }
}

static bool makes_gap(const raw_value *key) {
    return key->tag == RAW_INTEGER && key->as.whole > 0;
}

/* Sets `has_gaps` if its list has any. */
static void fill_table(unpacker *in, raw_table *table, bool *has_gaps) {
    lua_State *lua = in->lua;
    fill_list(in, table);
    if (*in->at == TAG_PAIRS) {
        raw_make_room(lua, 12);
        raw_push(lua, raw_table_value(table));
        for (in->at += 2; *in->at != TAG_END; lua_rawset(lua, -3)) {
            raw_push(lua, take_value(in, &nothing));
            *has_gaps |= makes_gap(raw_at(lua, -1));
            raw_push(lua, take_value(in, &nothing));
        }
        raw_pop(lua);
    }
    in->at++;
}

static size_t pairs_hint(const unsigned char *contents) {
    return contents[1] == TAG_PAIRS ? contents[2] : 0;
}

static void push_empty_table(unpacker *in) {
    lua_createtable(in->lua, in->at[0], (int)pairs_hint(in->at));
    in->at++;
}

static size_t power_of_2_from(size_t least) {
    return least < 2 ? least : (size_t)2 << (63 - __builtin_clzll(least - 1));
}

/* Where a table has gaps, its length depends on the room that it has. So a spare one must have just
 * the room that a new one would. */
static bool has_room_for(const raw_table *table, const unsigned char *contents) {
    size_t size = raw_array_size(table);
    size_t pairs = pairs_hint(contents);
    size_t nodes = raw_node_count(table);
    if (size != table->limit || packed_hint(size) != *contents || nodes != power_of_2_from(pairs) ||
        nodes > MOST_NODES_SEARCHED)
        return false;
    for (const raw_node *node = table->nodes; node < table->nodes + nodes; node++) {
        if (node->key.tag != LUA_TNIL && raw_is_nil(&node->value))
            return false;
        pairs -= node->key.tag != LUA_TNIL;
    }
    return pairs == 0;
}

/* The node whose key comes next, which it passes over. NULL for none. */
static raw_node *take_key(unpacker *in, const raw_table *table) {
    bool is_whole = *in->at < TAG_FIRST_CHARACTER || *in->at == TAG_INTEGER;
    raw_value whole = is_whole ? take_value(in, &nothing) : nothing;
    raw_node *end = table->nodes + raw_node_count(table);
    for (raw_node *node = table->nodes; node < end; node++) {
        raw_value key = raw_key(node);
        const unsigned char *after = !is_whole                   ? end_if_string(in->at, &key)
                                     : raw_is_same(&key, &whole) ? in->at
                                                                 : NULL;
        if (after) {
            in->at = after;
            return node;
        }
    }
    return NULL;
}

/* False, part of the way through, if the table turns out to have other keys. */
static bool refill_table(unpacker *in, raw_table *table, bool *has_gaps) {
    lua_State *lua = in->lua;
    size_t size = table->limit;
    in->at++;
    size_t length = fill_list(in, table);
    if (size != (length > LARGEST_HINT ? power_of_2_from(length) : length))
        return false;
    for (; length < size; length++)
        raw_set(table->array + length, (raw_value){.tag = RAW_EMPTY});
    for (in->at += *in->at == TAG_PAIRS ? 2 : 0; *in->at != TAG_END;) {
        raw_node *node = take_key(in, table);
        if (!node)
            return false;
        raw_value key = raw_key(node);
        *has_gaps |= makes_gap(&key);
        raw_value value = take_value(in, &node->value);
        if (!put_quietly(&node->value, value)) {
            raw_push(lua, raw_table_value(table));
            raw_push_two(lua, key, value);
            lua_rawset(lua, -3);
            raw_pop(lua);
        }
    }
    in->at++;
    return true;
}

/* A constructor often says `self.__index = self`, and may not have run in this interpreter. */
static void set_up_class(unpacker *in, raw_value class) {
    lua_State *lua = in->lua;
    if (raw_field(class.as.table, in->box->index_name))
        return;
    lua_pushcfunction(lua, saddle_constant_assign_raw);
    raw_push(lua, class);
    lua_pushliteral(lua, "__index");
    raw_push(lua, class);
    lua_call(lua, 3, 0);
}

static raw_value take_constant(unpacker *in) {
    return raw_item(in->lua, in->box->constants.list, (lua_Integer)take_number(in) + 1);
}

static raw_value take_metatable(unpacker *in) {
    if (*in->at != TAG_CONSTANT && *in->at != TAG_CLASS)
        return take_value(in, &nothing);
    bool indexes_itself = *in->at++ == TAG_CLASS;
    raw_value class = take_constant(in);
    if (indexes_itself && class.tag == RAW_TABLE)
        set_up_class(in, class);
    return class;
}

/* NULL for none. */
static void set_metatable(lua_State *lua, raw_table *table, raw_table *metatable) {
    if (table->metatable == metatable)
        return;
    raw_push(lua, raw_table_value(table));
    raw_push(lua, metatable ? raw_table_value(metatable) : nothing);
    lua_setmetatable(lua, -2);
    raw_pop(lua);
}

/* Makes a table the next of the value. */
static void enrol(unpacker *in, raw_table *table) {
    arena *memory = &in->box->arena;
    memory->visits = in->first_mark + in->count++;
    header_at(table)->mark = memory->visits;
}

/* The next spare table with the contents that come next, or NULL if it will not do. */
static raw_table *take_into_spare(unpacker *in, bool *has_gaps) {
    if (in->count >= in->spare || in->false_starts >= MOST_FALSE_STARTS)
        return NULL;
    const unsigned char *contents = in->at;
    size_t count = in->count;
    raw_table *table = raw_item(in->lua, in->tables, (lua_Integer)count + 1).as.table;
    if (!has_room_for(table, contents))
        return NULL;
    /* The collector would take things out of a weak table as it is filled. */
    if (table->metatable && raw_field(table->metatable, in->box->mode_name))
        return NULL;
    header_at(table)->serial = ++in->box->arena.last_serial;
    enrol(in, table);
    if (refill_table(in, table, has_gaps))
        return table;
    in->false_starts++;
    in->at = contents;
    in->count = count;
    return NULL;
}

static raw_table *take_table(unpacker *in) {
    bool is_object = *in->at++ == TAG_OBJECT;
    bool has_gaps = false;
    raw_table *table = take_into_spare(in, &has_gaps);
    if (!table) {
        push_empty_table(in);
        table = raw_pop(in->lua).as.table;
        enrol(in, table);
        put_item(in->lua, in->tables, in->count, raw_table_value(table));
        has_gaps = false;
        fill_table(in, table, &has_gaps);
    }
    raw_value class = is_object ? take_metatable(in) : nothing;
    /* Only a move that is played in another position than its own could lack its metatable. */
    set_metatable(in->lua, table,
                  class.tag == RAW_TABLE ? class.as.table
                  : has_gaps             ? in->box->gap_guard
                                         : NULL);
    return table;
}

static raw_value take_string(unpacker *in, int tag) {
    if (tag == TAG_STRING) {
        size_t length = (size_t)take_number(in);
        lua_pushlstring(in->lua, (const char *)in->at, length);
        in->at += length;
    } else {
        lua_pushlstring(in->lua, &(char){(char)(tag - TAG_FIRST_CHARACTER + ' ')}, 1);
    }
    return raw_pop(in->lua);
}

static raw_value take_other(unpacker *in) {
    int tag = *in->at++;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE:
        return (raw_value){.tag = tag == TAG_TRUE ? RAW_TRUE : RAW_FALSE};
    case TAG_FLOAT: {
        double real = 0;
        memcpy(&real, in->at, sizeof real);
        in->at += sizeof real;
        return (raw_value){{.real = real}, RAW_FLOAT};
    }
    case TAG_INTEGER:
        return raw_integer(unzigzag(take_number(in)));
    case TAG_SAME:
    case TAG_PIECE:
        return raw_item(in->lua, tag == TAG_SAME ? in->tables : in->box->pieces.list,
                        (lua_Integer)take_number(in) + 1);
    case TAG_CONSTANT: {
        raw_value value = take_constant(in);
        if (!in->is_move && value.tag == RAW_TABLE)
            saddle_constant_mention(&in->box->constants, (uint32_t)header_at(value.as.table)->mark);
        return value;
    }
    default:
        return take_string(in, tag);
    }
}

static const unsigned char *unpack(lua_State *lua, const unsigned char *bytes, table_pool *pool) {
    raw_make_room(lua, 12);
    sandbox *box = sandbox_of(lua);
    unpacker in = {.lua = lua,
                   .box = box,
                   .at = bytes,
                   .is_move = pool != &box->pieces,
                   .tables = pool->list,
                   .spare = pool->spare,
                   .first_mark = box->arena.visits + 1};
    pool->spare = pool->made = 0;
    while (*in.at == TAG_CHANGED) {
        in.at++;
        uint32_t number = (uint32_t)take_number(&in);
        push_empty_table(&in);
        fill_table(&in, raw_at(lua, -1)->as.table, &(bool){false});
        saddle_constant_fill(lua, number, in.is_move);
    }
    raw_push(lua, take_value(&in, &nothing));
    pool->made = in.count;
    return in.at;
}

const unsigned char *saddle_unpack(lua_State *lua, const unsigned char *bytes) {
    sandbox *box = sandbox_of(lua);
    box->first_piece = box->arena.visits + 1;
    const unsigned char *end = unpack(lua, bytes, &box->pieces);
    box->piece_count = box->pieces.made;
    return end;
}

const unsigned char *saddle_unpack_move(lua_State *lua, const unsigned char *bytes) {
    sandbox *box = sandbox_of(lua);
    box->constants.move++;
    return unpack(lua, bytes, &box->move_tables);
}
