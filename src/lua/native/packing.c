#include "lua/native/packing.h"

#include "lua/state/scalars.h"

/* Past these, the interpreter says whether a value is too long or too deep. */
enum { SPARE_BYTES = 48, DEEPEST = 100 };

typedef struct packer {
    rt_machine *m;
    unsigned char *at, *end;
    const packed_tables *pieces;
    packed_tables *own; /* NULL for a view, in which tables have no identity */
    int depth;
} packer;

static void make_room(const packer *pack, size_t bytes) {
    if (bytes + SPARE_BYTES > (size_t)(pack->end - pack->at))
        saddle_machine_bail(pack->m, "a state or a move is very large");
}

static void pack_scalar(packer *pack, rt_word value) {
    rt_machine *m = pack->m;
    const snapshot *fixed = machine_of(m)->constants;
    make_room(pack, 0);
    if (is_integer_word(value)) {
        pack->at = put_packed_integer(pack->at, rt_integer(HERE, value));
    } else if (rt_has_tag(value, RT_STRING)) {
        size_t length = 0;
        const void *text = saddle_machine_text(m, value, &length);
        make_room(pack, length);
        pack->at = put_packed_string(pack->at, text, length);
    } else if (value == RT_TRUE || value == RT_FALSE) {
        *pack->at++ = value == RT_TRUE ? TAG_TRUE : TAG_FALSE;
    } else if (rt_is_boxed(value, RT_FLOAT)) {
        *pack->at = TAG_FLOAT;
        memcpy(pack->at + 1, &rt_box_of(value)->real, sizeof(double));
        pack->at += 1 + sizeof(double);
    } else if (is_constant_table(value)) {
        pack->at = put_packed_reference(pack->at, TAG_CONSTANT, (uint32_t)rt_table_of(value)->mark);
    } else if (rt_has_tag(value, RT_TABLE)) {
        saddle_machine_bail(m, "a state or a move has a table that was made during play as a key");
    } else {
        rt_guard(HERE, is_constant_function(value) && function_of(fixed, value)->chunk);
        pack->at = put_packed_reference(pack->at, TAG_CONSTANT, function_of(fixed, value)->number);
    }
}

typedef struct keyed_value {
    const unsigned char *key;
    rt_word value;
} keyed_value;

static int by_key(const void *left, const void *right) {
    return packed_key_order(((const keyed_value *)left)->key, ((const keyed_value *)right)->key);
}

static void pack_value(packer *pack, rt_word value);

static void pack_pairs(packer *pack, const rt_table *table, uint32_t length, uint32_t count) {
    rt_machine *m = pack->m;
    keyed_value *pairs = rt_allocate(HERE, count * sizeof *pairs);
    /* The keys are packed at the arena's free end, and then given their room. */
    packer keys = {.m = m, .at = (unsigned char *)m->next, .end = (unsigned char *)m->end};
    rt_node pair;
    for (uint32_t place = 0, found = 0; table_next(table, &place, &pair);) {
        if (pair.key & 1 && (pair.key >> 1) - 1 < length)
            continue;
        pairs[found++] = (keyed_value){keys.at, pair.value};
        pack_scalar(&keys, pair.key);
    }
    rt_allocate(HERE, (size_t)((char *)keys.at - m->next) / 8 * 8 + 8);
    qsort(pairs, count, sizeof *pairs, by_key);
    *pack->at++ = TAG_PAIRS;
    *pack->at++ = packed_hint(count);
    for (uint32_t i = 0; i < count; i++) {
        size_t key_length = (size_t)(packed_scalar_end(pairs[i].key) - pairs[i].key);
        make_room(pack, key_length);
        pack->at = (unsigned char *)memcpy(pack->at, pairs[i].key, key_length) + key_length;
        pack_value(pack, pairs[i].value);
    }
}

static void pack_table(packer *pack, rt_table *table) {
    rt_machine *m = pack->m;
    rt_guard(HERE, ++pack->depth < DEEPEST);
    if (pack->own) {
        table->mark = ++machine_of(m)->visits;
        rt_append(HERE, rt_table_of(pack->own->list), rt_table_word(table));
    }
    *pack->at++ = table->meta ? TAG_OBJECT : TAG_TABLE;
    unsigned char *hint = pack->at++;
    uint32_t length = 0;
    while (rt_raw_item(table, length + 1) != RT_NIL)
        pack_value(pack, rt_raw_item(table, ++length));
    *hint = packed_hint(length);
    uint32_t others = table_pair_count(table) - length;
    if (others > 0)
        pack_pairs(pack, table, length, others);
    make_room(pack, 0);
    *pack->at++ = TAG_END;
    pack->depth--;
    if (!table->meta)
        return;
    if (!(table->meta->mark & RT_CONSTANT) || rt_raw_field(table->meta, rt_string(RT_NAME_GC)))
        saddle_machine_bail(m, "a state or a move has a metatable that was made during play");
    bool is_class =
        rt_raw_field(table->meta, rt_string(RT_NAME_INDEX)) == rt_table_word(table->meta);
    pack->at = put_packed_reference(pack->at, is_class ? TAG_CLASS : TAG_CONSTANT,
                                    (uint32_t)table->meta->mark);
}

static void pack_value(packer *pack, rt_word value) {
    rt_machine *m = pack->m;
    if (!pack->own && rt_is_boxed(value, RT_FLOAT) && rt_is_whole(rt_box_of(value)->real))
        value = rt_from_integer(HERE, (int64_t)rt_box_of(value)->real);
    if (!rt_has_tag(value, RT_TABLE) || is_constant_table(value)) {
        pack_scalar(pack, value);
        return;
    }
    rt_table *table = rt_table_of(value);
    make_room(pack, 0);
    if (pack->own && is_among(pack->own, table))
        pack->at = put_packed_reference(pack->at, TAG_SAME, table->mark - pack->own->first);
    else if (pack->pieces && is_among(pack->pieces, table))
        pack->at = put_packed_reference(pack->at, TAG_PIECE, table->mark - pack->pieces->first);
    else
        pack_table(pack, table);
}

size_t saddle_native_pack(rt_machine *m, rt_word value, unsigned char *bytes, size_t capacity,
                          const packed_tables *pieces, packed_tables *own) {
    packed_tables tables = no_tables_yet(m);
    packer pack = {m, bytes, bytes + capacity, pieces, &tables, 0};
    pack_value(&pack, value);
    if (own)
        *own = tables;
    return (size_t)(pack.at - bytes);
}

size_t saddle_native_pack_view(rt_machine *m, rt_word value, unsigned char *bytes,
                               size_t capacity) {
    packer pack = {.m = m, .at = bytes, .end = bytes + capacity};
    pack_value(&pack, value);
    return (size_t)(pack.at - bytes);
}

rt_word saddle_native_scalar(rt_machine *m, const snapshot *fixed, const unsigned char *bytes) {
    if (is_packed_integer(bytes))
        return rt_from_integer(HERE, packed_integer(bytes));
    if (is_packed_string(bytes)) {
        unsigned char letter = 0;
        size_t length = 0;
        const void *text = packed_string(bytes, &letter, &length);
        return saddle_machine_intern(m, text, length);
    }
    if (*bytes == TAG_FALSE || *bytes == TAG_TRUE)
        return rt_boolean(*bytes == TAG_TRUE);
    if (*bytes == TAG_FLOAT) {
        double real = 0;
        memcpy(&real, bytes + 1, sizeof real);
        return rt_from_real(HERE, real);
    }
    if (*bytes != TAG_CONSTANT)
        saddle_machine_bail(m, "the state holds a table that was made at loading, and changes it");
    return fixed->constants[packed_reference(bytes)];
}

rt_table *saddle_native_metatable(rt_machine *m, const snapshot *fixed,
                                  const unsigned char *bytes) {
    if (*bytes != TAG_CLASS && *bytes != TAG_CONSTANT)
        saddle_machine_bail(m, "a state or a move has a metatable that was made during play");
    rt_word class = fixed->constants[packed_reference(bytes)];
    if ((rt_raw_field(rt_table_in(HERE, class), rt_string(RT_NAME_INDEX)) == class) !=
        (*bytes == TAG_CLASS))
        saddle_machine_bail(m, "a class gets its __index during play; set it as the script loads");
    return rt_table_of(class);
}

typedef struct unpacker {
    rt_machine *m;
    const unsigned char *at;
    const packed_tables *pieces;
    packed_tables own;
    int depth;
} unpacker;

static rt_word unpack_value(unpacker *in);

static rt_word unpack_table(unpacker *in) {
    rt_machine *m = in->m;
    rt_guard(HERE, ++in->depth < DEEPEST);
    bool is_object = *in->at == TAG_OBJECT;
    rt_word word = rt_new_table(HERE, in->at[1], 0);
    rt_table *table = rt_table_of(word);
    table->mark = ++machine_of(m)->visits;
    rt_append(HERE, rt_table_of(in->own.list), word);
    in->at += 2;
    for (int64_t index = 1; *in->at != TAG_END && *in->at != TAG_PAIRS; index++)
        rt_set_item(HERE, table, index, unpack_value(in));
    for (in->at += *in->at == TAG_PAIRS ? 2 : 0; *in->at != TAG_END;) {
        rt_word key = unpack_value(in);
        rt_set(HERE, table, key, unpack_value(in));
    }
    in->at++;
    in->depth--;
    if (is_object) {
        table->meta = saddle_native_metatable(m, machine_of(m)->constants, in->at);
        in->at = packed_scalar_end(in->at);
    }
    return word;
}

static rt_word unpack_value(unpacker *in) {
    rt_machine *m = in->m;
    const unsigned char *at = in->at;
    if (*at == TAG_TABLE || *at == TAG_OBJECT)
        return unpack_table(in);
    in->at = packed_scalar_end(at);
    if (*at != TAG_SAME && *at != TAG_PIECE)
        return saddle_native_scalar(m, machine_of(m)->constants, at);
    const packed_tables *tables = *at == TAG_SAME ? &in->own : in->pieces;
    rt_guard(HERE, tables && packed_reference(at) < rt_table_of(tables->list)->top);
    return rt_table_of(tables->list)->array[packed_reference(at) + 1];
}

rt_word saddle_native_unpack(rt_machine *m, const unsigned char *bytes, const packed_tables *pieces,
                             packed_tables *own) {
    unpacker in = {m, bytes, pieces, no_tables_yet(m), 0};
    rt_word value = unpack_value(&in);
    if (own)
        *own = in.own;
    return value;
}
