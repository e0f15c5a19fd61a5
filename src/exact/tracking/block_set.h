/* A set of blocks of memory, found by their addresses. Every allocation and free under a guard
 * comes here, so it has a table of its own, with the keys in the slots: on a hash_table it would
 * take a quarter more instructions and cache misses, and that would need removal for this one use.
 */
#ifndef SADDLE_EXACT_TRACKING_BLOCK_SET_H
#define SADDLE_EXACT_TRACKING_BLOCK_SET_H

#include <stdbool.h>
#include <stddef.h>

/* Whose allocator made it, and so must release it. */
typedef enum block_owner { OWNER_LIBC, OWNER_GMP, OWNER_FLINT, OWNER_COUNT } block_owner;

typedef struct tracked_block {
    void *start; /* NULL in an empty slot */
    size_t size_and_owner;
} tracked_block;

static inline size_t block_size(tracked_block block) {
    return block.size_and_owner / OWNER_COUNT;
}

static inline block_owner block_owner_of(tracked_block block) {
    return (block_owner)(block.size_and_owner % OWNER_COUNT);
}

/* A zeroed one is empty. */
typedef struct block_set {
    tracked_block *slots;
    size_t count, capacity;
    size_t bytes; /* of the blocks, with what the allocator and this set add to them */
} block_set;

/* Makes room for one more. False if there is no memory. */
bool saddle_blocks_reserve(block_set *set);
void saddle_blocks_add(block_set *set, void *start, size_t size, block_owner owner);
/* NULL if it is not in the set. The slot lasts until the set is changed. */
tracked_block *saddle_blocks_find(const block_set *set, const void *start);
void saddle_blocks_remove(block_set *set, tracked_block *slot);
/* Moves the blocks to the first slots, by address. The set is then good only for releasing. */
void saddle_blocks_sort(block_set *set);
/* Leaves the blocks themselves alone. */
void saddle_blocks_release(block_set *set);

#endif
