/* Lua's tables. Each function does the usual case inline, and the rest in a call. */
#ifndef SADDLE_LUA_RUNTIME_TABLES_H
#define SADDLE_LUA_RUNTIME_TABLES_H

#ifndef SADDLE_LUA_RUNTIME_VALUES_H
#include "lua/runtime/values.h"
#endif

/* Whole keys below this always go in the array, since small sets are so common. */
enum { RT_NEAR_KEYS = 1024 };

static const rt_node rt_no_nodes;

/* Strings are numbered as they come, so the names of one record seldom collide. */
RT_INLINE uint32_t rt_hash(rt_word key) {
    return (uint32_t)(rt_has_tag(key, RT_STRING) ? key >> 3
                                                 : key * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

RT_INLINE bool rt_is_boxed_number(rt_word word) {
    return rt_has_tag(word, RT_BOX) && rt_box_of(word)->kind < RT_FIRST_CLOSURE;
}

/* The library and a translation each have their own rt_no_nodes. */
RT_INLINE bool rt_has_nodes(const rt_table *table) {
    return table->mask != 0 || table->nodes->key != RT_NIL;
}

/* `nodes` is 0 or a power of two. */
RT_INLINE void rt_give_nodes(RT_CONTEXT, rt_table *table, uint32_t nodes) {
    table->nodes = (rt_node *)&rt_no_nodes;
    if (nodes)
        table->nodes = __builtin_memset(rt_allocate(RT_PASS, nodes * sizeof(rt_node)), 0,
                                        nodes * sizeof(rt_node));
    table->mask = nodes - (nodes > 0);
    table->room = nodes <= 8 ? nodes : nodes / 4 * 3;
}

RT_INLINE rt_word rt_new_table(RT_CONTEXT, uint32_t length, uint32_t nodes) {
    uint32_t size = length + (length > 0);
    rt_table *table = rt_allocate(RT_PASS, sizeof *table + size * sizeof(rt_word));
    *table = (rt_table){.array = (rt_word *)(table + 1), .size = size};
    __builtin_memset(table->array, 0, size * sizeof(rt_word));
    rt_give_nodes(RT_PASS, table, nodes);
    return rt_table_word(table);
}

/* The key's node, or the empty one that it would take, or NULL. A float must not be whole. */
RT_INLINE rt_node *rt_node_for(const rt_table *table, rt_word key) {
    const rt_box *box = rt_is_boxed_number(key) ? rt_box_of(key) : 0;
    uint32_t hash = rt_hash(box ? (rt_word)(box->integer ^ box->integer >> 32) | 1 : key);
    for (uint32_t step = 0; step <= table->mask; step++) {
        rt_node *node = table->nodes + ((hash + step) & table->mask);
        if (node->key == key || node->key == RT_NIL ||
            (box && rt_is_boxed(node->key, (int)box->kind) &&
             rt_box_of(node->key)->integer == box->integer))
            return node;
    }
    return 0;
}

RT_OUTLINE __attribute__((pure)) rt_word rt_search(const rt_table *table, rt_word key) {
    const rt_node *node = rt_node_for(table, key);
    return node ? node->value : RT_NIL;
}

/* For a key that is no small integer. */
RT_INLINE rt_word rt_raw_field(const rt_table *table, rt_word key) {
    const rt_node *node = table->nodes + (rt_hash(key) & table->mask);
    return RT_LIKELY(node->key == key) ? node->value
           : node->key == RT_NIL       ? RT_NIL
                                       : rt_search(table, key);
}

RT_OUTLINE __attribute__((pure)) rt_word rt_far_item(const rt_table *table, int64_t index) {
    rt_box box = {.kind = RT_BIG_INTEGER, .integer = index};
    return rt_search(table, rt_fits(index) ? rt_small(index) : rt_box_word(&box));
}

RT_INLINE rt_word rt_raw_item(const rt_table *table, int64_t index) {
    if (RT_LIKELY((uint64_t)index < table->size))
        return table->array[index];
    return table->has_far_keys ? rt_far_item(table, index) : RT_NIL;
}

/* For a key that is no whole float. */
RT_INLINE rt_word rt_raw_get(const rt_table *table, rt_word key) {
    return key & 1 ? rt_raw_item(table, (int64_t)key >> 1) : rt_raw_field(table, key);
}

RT_INLINE bool rt_may_inherit(const rt_table *table, rt_word found) {
    return RT_FEATURES & RT_HAS_INDEX && found == RT_NIL && table->meta;
}

/* A method is most often in the object's own class. */
RT_OUTLINE rt_word rt_inherit(RT_CONTEXT, const rt_table *table, rt_word key) {
    rt_word parent = rt_raw_field(table->meta, rt_string(RT_NAME_INDEX));
    if (!rt_has_tag(parent, RT_TABLE))
        return parent ? rt_serve(RT_PASS)->index(m, rt_table_word(table), key) : RT_NIL;
    rt_word found = rt_raw_get(rt_table_of(parent), key);
    return rt_may_inherit(rt_table_of(parent), found) ? rt_serve(RT_PASS)->index(m, parent, key)
                                                      : found;
}

RT_INLINE rt_word rt_field(RT_CONTEXT, const rt_table *table, rt_word key) {
    rt_word found = rt_raw_field(table, key);
    return rt_may_inherit(table, found) ? rt_inherit(RT_PASS, table, key) : found;
}

RT_INLINE rt_word rt_item(RT_CONTEXT, const rt_table *table, int64_t index) {
    rt_word found = rt_raw_item(table, index);
    return rt_may_inherit(table, found)
               ? rt_inherit(RT_PASS, table, rt_from_integer(RT_PASS, index))
               : found;
}

RT_INLINE rt_word rt_get(RT_CONTEXT, const rt_table *table, rt_word key) {
    if (key & 1)
        return rt_item(RT_PASS, table, (int64_t)key >> 1);
    return RT_LIKELY(!rt_has_tag(key, RT_BOX))
               ? rt_field(RT_PASS, table, key)
               : rt_serve(RT_PASS)->index(m, rt_table_word(table), key);
}

/* Of a table or a string. */
RT_INLINE rt_word rt_method(RT_CONTEXT, rt_word object, rt_word key, rt_word of_strings) {
    if (!rt_has_tag(object, RT_STRING))
        return rt_field(RT_PASS, rt_table_in(RT_PASS, object), key);
    return of_strings;
}

RT_INLINE void rt_put_item(rt_table *table, uint32_t index, rt_word value) {
    rt_word old = table->array[index];
    table->array[index] = value;
    if (value != RT_NIL) {
        table->count += old == RT_NIL && index > 0;
        table->top = index > table->top ? index : table->top;
    } else if (old != RT_NIL && index > 0) {
        table->count--;
        while (table->top > 0 && table->array[table->top] == RT_NIL)
            table->top--;
    }
}

/* These two are for a table that its constructor is filling. */
RT_INLINE void rt_init_field(rt_table *table, int node, rt_word key, rt_word value) {
    table->nodes[node] = (rt_node){key, value};
    table->room -= table->room > 0;
}

RT_INLINE void rt_init_item(rt_table *table, uint32_t index, rt_word value) {
    table->array[index] = value;
    table->count += value != RT_NIL;
    table->top = value != RT_NIL ? index : table->top;
}

/* False if the slot is not in the mirror, which leaves the write to the library. */
RT_INLINE bool rt_note_write(rt_machine *m, const rt_word *slot) {
    size_t place = ((uintptr_t)slot - (uintptr_t)m->mirror) / sizeof *slot;
    if (place >= m->mirror_words)
        return false;
    m->written[place / 64] |= UINT64_C(1) << place % 64;
    return true;
}

RT_INLINE bool rt_is_plain(const rt_table *table) {
    return !(RT_FEATURES & RT_HAS_NEWINDEX && table->meta);
}

RT_INLINE void rt_grow_array(RT_CONTEXT, rt_table *table, uint32_t index) {
    enum { FIRST_SIZE = 16 };
    if (table->size == 0 && index < FIRST_SIZE) {
        table->array = __builtin_memset(rt_allocate(RT_PASS, FIRST_SIZE * sizeof(rt_word)), 0,
                                        FIRST_SIZE * sizeof(rt_word));
        table->size = FIRST_SIZE;
        return;
    }
    uint32_t size = (index + 8) * 2;
    rt_word *array = rt_allocate(RT_PASS, size * sizeof *array);
    __builtin_memcpy(array, table->array, table->size * sizeof *array);
    __builtin_memset(array + table->size, 0, (size - table->size) * sizeof *array);
    table->array = array;
    table->size = size;
}

RT_OUTLINE void rt_store(RT_CONTEXT, rt_table *table, rt_word key, rt_word value) {
    uint64_t index = key & 1 ? (uint64_t)((int64_t)key >> 1) : UINT64_MAX;
    if (rt_is_plain(table) && index < RT_NEAR_KEYS) {
        if (index >= table->size && !table->is_watched && !table->has_far_keys)
            rt_grow_array(RT_PASS, table, (uint32_t)index);
        if (index < table->size && (!table->is_watched || rt_note_write(m, table->array + index))) {
            rt_put_item(table, (uint32_t)index, value);
            return;
        }
    } else if (rt_is_plain(table) && !(key & 1) && key != RT_NIL && !rt_has_tag(key, RT_BOX)) {
        if (!rt_has_nodes(table) && !table->is_watched && table->room == 0)
            rt_give_nodes(RT_PASS, table, 8);
        rt_node *node = rt_node_for(table, key);
        if (node && (table->is_watched ? node->key == key && rt_note_write(m, &node->value)
                                       : node->key == key || table->room > 0)) {
            table->room -= node->key != key;
            *node = (rt_node){key, value};
            return;
        }
    }
    rt_serve(RT_PASS)->assign(m, rt_table_word(table), key, value);
}

RT_INLINE void rt_set_item(RT_CONTEXT, rt_table *table, int64_t index, rt_word value) {
    if (RT_LIKELY((uint64_t)index < table->size && !table->is_watched && rt_is_plain(table)))
        rt_put_item(table, (uint32_t)index, value);
    else
        rt_store(RT_PASS, table, rt_from_integer(RT_PASS, index), value);
}

RT_INLINE void rt_set_field(RT_CONTEXT, rt_table *table, rt_word key, rt_word value) {
    rt_node *node = table->nodes + (rt_hash(key) & table->mask);
    bool is_new = node->key == RT_NIL && table->room > 0;
    if (RT_LIKELY((node->key == key || is_new) && !table->is_watched && rt_is_plain(table))) {
        table->room -= is_new;
        *node = (rt_node){key, value};
    } else {
        rt_store(RT_PASS, table, key, value);
    }
}

RT_INLINE void rt_set(RT_CONTEXT, rt_table *table, rt_word key, rt_word value) {
    if (key & 1)
        rt_set_item(RT_PASS, table, (int64_t)key >> 1, value);
    else
        rt_store(RT_PASS, table, key, value);
}

RT_INLINE void rt_set_items(RT_CONTEXT, rt_table *table, int64_t first, rt_values values) {
    for (int i = 0; i < values.count; i++)
        rt_set_item(RT_PASS, table, first + i, values.items[i]);
}

/* With gaps, Lua's answer depends on how the list was built. */
RT_INLINE int64_t rt_raw_length(RT_CONTEXT, const rt_table *table) {
    if (!RT_LIKELY(table->count == table->top && !table->has_far_keys))
        return rt_serve(RT_PASS)->border(m, table);
    return table->top;
}

RT_INLINE int64_t rt_length(RT_CONTEXT, rt_word word) {
    if (RT_LIKELY(rt_has_tag(word, RT_TABLE) &&
                  !(RT_FEATURES & RT_HAS_LENGTH && rt_table_of(word)->meta)))
        return rt_raw_length(RT_PASS, rt_table_of(word));
    return rt_integer(RT_PASS, rt_serve(RT_PASS)->operate(m, RT_LENGTH, word, word));
}

/* The length, for the table functions, which take no table with __len. */
RT_INLINE int64_t rt_list_length(RT_CONTEXT, const rt_table *table) {
    rt_guard(RT_PASS, !(RT_FEATURES & RT_HAS_LENGTH && table->meta &&
                        rt_raw_field(table->meta, rt_string(RT_NAME_OPERATORS + RT_LENGTH))));
    return rt_raw_length(RT_PASS, table);
}

RT_INLINE void rt_append(RT_CONTEXT, rt_table *table, rt_word value) {
    int64_t index = rt_list_length(RT_PASS, table) + 1;
    if (RT_LIKELY(index < table->size && !table->is_watched && rt_is_plain(table) &&
                  value != RT_NIL)) {
        table->array[index] = value;
        table->count = table->top = (uint32_t)index;
    } else {
        rt_store(RT_PASS, table, rt_small(index), value);
    }
}

RT_INLINE rt_word rt_pop(RT_CONTEXT, rt_table *table) {
    int64_t length = rt_list_length(RT_PASS, table);
    rt_word last = rt_item(RT_PASS, table, length);
    rt_set_item(RT_PASS, table, length, RT_NIL);
    return last;
}

RT_INLINE bool rt_is_own_list(const rt_table *table) {
    return !table->is_watched && !table->meta && table->count == table->top && !table->has_far_keys;
}

/* table.insert and table.remove, at a place in the list. */
RT_OUTLINE void rt_insert(RT_CONTEXT, rt_table *table, int64_t place, rt_word value) {
    int64_t end = rt_list_length(RT_PASS, table) + 1;
    rt_guard(RT_PASS, place >= 1 && place <= end);
    rt_charge(RT_PASS, end - place);
    if (rt_is_own_list(table) && end < table->size && value != RT_NIL) {
        __builtin_memmove(table->array + place + 1, table->array + place,
                          (size_t)(end - place) * sizeof value);
        table->array[place] = value;
        table->count = table->top = (uint32_t)end;
        return;
    }
    for (int64_t i = end; i > place; i--)
        rt_set_item(RT_PASS, table, i, rt_item(RT_PASS, table, i - 1));
    rt_set_item(RT_PASS, table, place, value);
}

RT_OUTLINE rt_word rt_remove(RT_CONTEXT, rt_table *table, int64_t place) {
    int64_t length = rt_list_length(RT_PASS, table);
    rt_guard(RT_PASS, place == length || (place >= 1 && place <= length + 1));
    rt_charge(RT_PASS, length - place);
    rt_word removed = rt_item(RT_PASS, table, place);
    if (rt_is_own_list(table) && place < length) {
        __builtin_memmove(table->array + place, table->array + place + 1,
                          (size_t)(length - place) * sizeof removed);
        place = length;
    }
    for (; place < length; place++)
        rt_set_item(RT_PASS, table, place, rt_item(RT_PASS, table, place + 1));
    rt_set_item(RT_PASS, table, place, RT_NIL);
    return removed;
}

RT_INLINE void rt_charge_items(RT_CONTEXT, rt_word word, int cost) {
    if (rt_has_tag(word, RT_TABLE))
        rt_charge(RT_PASS, (rt_table_of(word)->top + 1LL) * cost);
}

/* What `pairs` will visit: the length of a plain list, or else a list of the keys in order. */
RT_INLINE rt_word rt_keys(RT_CONTEXT, const rt_table *table) {
    if (!rt_has_nodes(table) && !table->meta && table->count == table->top &&
        rt_raw_item(table, 0) == RT_NIL)
        return rt_small(table->top);
    return rt_serve(RT_PASS)->keys(m, table);
}

RT_INLINE rt_word rt_key_at(rt_word keys, int64_t place) {
    return keys & 1 ? rt_small(place) : rt_table_of(keys)->array[place];
}

/* The next place whose key is still in the table, or 0. Lua does not say what is visited of a list
 * that grows. */
RT_INLINE int64_t rt_next_place(RT_CONTEXT, const rt_table *table, rt_word keys, int64_t place) {
    int64_t last = keys & 1 ? (int64_t)keys >> 1 : rt_table_of(keys)->top;
    rt_guard(RT_PASS, !(keys & 1) || (table->top <= last && !rt_has_nodes(table) &&
                                      rt_raw_item(table, 0) == RT_NIL));
    while (++place <= last)
        if (rt_raw_get(table, rt_key_at(keys, place)) != RT_NIL)
            return place;
    return 0;
}

#endif
