#include "lua/sandbox/allocator.h"

#include <stdlib.h>
#include <string.h>

enum { CLASS_STEP = 16 };

static size_t size_class(size_t size) {
    return (size - 1) / CLASS_STEP;
}

/* A search makes and drops millions of small tables, so their blocks are kept for the next. Those
 * count against the limit too. */
static void give_back(arena *memory, block_header *block, size_t size) {
    if (size_class(size) < ARENA_SIZE_CLASSES) {
        *(void **)block = memory->spare_blocks[size_class(size)];
        memory->spare_blocks[size_class(size)] = block;
    } else {
        memory->used -= size;
        free(block);
    }
}

void saddle_arena_release(arena *memory) {
    for (size_t class = 0; class < ARENA_SIZE_CLASSES; class ++) {
        while (memory->spare_blocks[class]) {
            void *block = memory->spare_blocks[class];
            memory->spare_blocks[class] = *(void **)block;
            memory->used -= (class + 1) * CLASS_STEP;
            free(block);
        }
    }
}

static block_header *take(arena *memory, size_t size) {
    size_t class = size_class(size);
    if (class < ARENA_SIZE_CLASSES && memory->spare_blocks[class]) {
        void *block = memory->spare_blocks[class];
        memory->spare_blocks[class] = *(void **)block;
        return block;
    }
    size = class < ARENA_SIZE_CLASSES ? (class + 1) * CLASS_STEP : size;
    if (size > memory->limit - memory->used)
        saddle_arena_release(memory);
    block_header *block = size > memory->limit - memory->used ? NULL : malloc(sizeof *block + size);
    memory->used += block ? size : 0;
    return block;
}

void *saddle_arena_allocate(arena *memory, void *old, size_t old_size, size_t size) {
    block_header *block = size ? take(memory, size) : NULL;
    if (size && !block)
        return NULL;
    if (old) {
        if (block)
            memcpy(block + 1, old, size < old_size ? size : old_size);
        give_back(memory, (block_header *)old - 1, old_size);
    } else if (block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)) {
        /* For a new object, Lua passes its type in place of a size. */
        *block = (block_header){.serial = ++memory->last_serial};
    }
    return block ? block + 1 : NULL;
}
