/* An interpreter's memory. Before each block lies a label, by which tables and functions are told
 * apart and ordered without their addresses, which change from run to run. */
#ifndef SADDLE_LUA_SANDBOX_ALLOCATOR_H
#define SADDLE_LUA_SANDBOX_ALLOCATOR_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { HEAP_SIZE_CLASSES = 16 };

typedef struct heap {
    size_t used, limit;
    uint64_t births; /* of tables and functions */
    uint64_t visits; /* the last mark given out */
    void *spare_blocks[HEAP_SIZE_CLASSES];
} heap;

typedef struct heap_label {
    uint64_t birth;
    /* MARK_CONSTANT plus a constant's number. For anything else, when it was last visited. */
    uint64_t mark;
} heap_label;

#define MARK_CONSTANT (UINT64_C(1) << 63)

/* A lua_Alloc. */
void *saddle_heap_allocate(heap *memory, void *old, size_t old_size, size_t size);
void saddle_heap_release(heap *memory);

/* Whether the value is a table or a function written in Lua, and so has a label. */
static inline bool has_label(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(lua, index));
}

/* In Lua 5.4 such a value's pointer is the block that was allocated for it. */
static inline heap_label *label_of(lua_State *lua, int index) {
    return (heap_label *)lua_topointer(lua, index) - 1;
}

#endif
