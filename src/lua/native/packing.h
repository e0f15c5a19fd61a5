/* The runtime's values as the interpreter's packed bytes, and back. */
#ifndef SADDLE_LUA_NATIVE_PACKING_H
#define SADDLE_LUA_NATIVE_PACKING_H

#include "lua/native/machine.h"

/* The tables of a state or a move, in the order of their bytes. Their marks run up from `first`. */
typedef struct packed_tables {
    uint64_t first;
    rt_word list; /* a table in the arena; nil until they are known */
} packed_tables;

/* Returns the length. A move, for which `pieces` is not NULL, may hold the state's tables. */
size_t saddle_native_pack(rt_machine *m, rt_word value, unsigned char *bytes, size_t capacity,
                          const packed_tables *pieces, packed_tables *own);
size_t saddle_native_pack_view(rt_machine *m, rt_word value, unsigned char *bytes, size_t capacity);
rt_word saddle_native_unpack(rt_machine *m, const unsigned char *bytes, const packed_tables *pieces,
                             packed_tables *own);
/* The constant that bytes after TAG_OBJECT's contents name. */
rt_table *saddle_native_metatable(rt_machine *m, const snapshot *fixed, const unsigned char *bytes);
/* A packed value that is no table, or is a constant. */
rt_word saddle_native_scalar(rt_machine *m, const snapshot *fixed, const unsigned char *bytes);

static inline packed_tables no_tables_yet(rt_machine *m) {
    return (packed_tables){machine_of(m)->visits + 1, rt_new_table(HERE, 0, 0)};
}

static inline bool is_among(const packed_tables *tables, const rt_table *table) {
    return tables && tables->list && table->mark - tables->first < rt_table_of(tables->list)->top;
}

#endif
