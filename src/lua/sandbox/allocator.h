/* An interpreter's memory. Each block has a header, by which tables and functions are told
 * apart and ordered without their addresses, which change from run to run. */
#ifndef SADDLE_LUA_SANDBOX_ALLOCATOR_H
#define SADDLE_LUA_SANDBOX_ALLOCATOR_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { ARENA_SIZE_CLASSES = 16 };

typedef struct arena {
    size_t used, limit;
    uint64_t last_serial; /* of tables and functions */
    uint64_t visits;      /* the last mark given out */
    void *spare_blocks[ARENA_SIZE_CLASSES];
} arena;

typedef struct block_header {
    uint64_t serial;
    /* MARK_CONSTANT plus a constant's number. For anything else, when it was last visited. */
    uint64_t mark;
} block_header;

#define MARK_CONSTANT (UINT64_C(1) << 63)

/* A lua_Alloc. */
void *saddle_arena_allocate(arena *memory, void *old, size_t old_size, size_t size);
void saddle_arena_release(arena *memory);

/* Whether the value is a table or a function written in Lua, and so has a header. */
static inline bool has_header(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(lua, index));
}

/* In Lua 5.4 such a value's pointer is the block that was allocated for it. */
static inline block_header *header_of(lua_State *lua, int index) {
    return (block_header *)lua_topointer(lua, index) - 1;
}

static inline bool is_constant(lua_State *lua, int index) {
    return has_header(lua, index) && header_of(lua, index)->mark & MARK_CONSTANT;
}

static inline uint32_t constant_number(lua_State *lua, int index) {
    return (uint32_t)header_of(lua, index)->mark;
}

#endif
