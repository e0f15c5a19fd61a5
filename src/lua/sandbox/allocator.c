#include "lua/sandbox/allocator.h"

#include <stdlib.h>
#include <string.h>

enum { CLASS_STEP = 16 };

static size_t size_class(size_t size) {
    return (size - 1) / CLASS_STEP;
}

/* A search makes and drops millions of small tables, so their blocks are kept for the next. Those
 * count against the limit too. */
static void give_back(heap *memory, heap_label *block, size_t size) {
    if (size_class(size) < HEAP_SIZE_CLASSES) {
        *(void **)block = memory->spare_blocks[size_class(size)];
        memory->spare_blocks[size_class(size)] = block;
    } else {
        memory->used -= size;
        free(block);
    }
}

void saddle_heap_release(heap *memory) {
    for (size_t class = 0; class < HEAP_SIZE_CLASSES; class ++) {
        while (memory->spare_blocks[class]) {
            void *block = memory->spare_blocks[class];
            memory->spare_blocks[class] = *(void **)block;
            memory->used -= (class + 1) * CLASS_STEP;
            free(block);
        }
    }
}

static heap_label *take(heap *memory, size_t size) {
    size_t class = size_class(size);
    if (class < HEAP_SIZE_CLASSES && memory->spare_blocks[class]) {
        void *block = memory->spare_blocks[class];
        memory->spare_blocks[class] = *(void **)block;
        return block;
    }
    size = class < HEAP_SIZE_CLASSES ? (class + 1) * CLASS_STEP : size;
    if (size > memory->limit - memory->used)
        saddle_heap_release(memory);
    heap_label *block = size > memory->limit - memory->used ? NULL : malloc(sizeof *block + size);
    memory->used += block ? size : 0;
    return block;
}

void *saddle_heap_allocate(heap *memory, void *old, size_t old_size, size_t size) {
    heap_label *block = size ? take(memory, size) : NULL;
    if (size && !block)
        return NULL;
    if (old) {
        if (block)
            memcpy(block + 1, old, size < old_size ? size : old_size);
        give_back(memory, (heap_label *)old - 1, old_size);
    } else if (block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)) {
        /* For a new object, Lua passes its type in place of a size. */
        *block = (heap_label){.birth = ++memory->births};
    }
    return block ? block + 1 : NULL;
}
