#include "exact/tracking/block_set.h"

#include <stdint.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 32, BLOCK_OVERHEAD = 16 };

static size_t home_of(const block_set *set, const void *start) {
    return (size_t)((uintptr_t)start * UINT64_C(0x9e3779b97f4a7c15) >> 28) & (set->capacity - 1);
}

/* The block's own slot, or else the empty one that it would take. */
static tracked_block *slot_for(const block_set *set, const void *start) {
    size_t at = home_of(set, start);
    while (set->slots[at].start && set->slots[at].start != start)
        at = (at + 1) & (set->capacity - 1);
    return set->slots + at;
}

bool saddle_blocks_reserve(block_set *set) {
    if (set->count < set->capacity / 4 * 3)
        return true;
    block_set grown = *set;
    grown.capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    grown.bytes += (grown.capacity - set->capacity) * sizeof *grown.slots;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].start)
            *slot_for(&grown, set->slots[i].start) = set->slots[i];
    free(set->slots);
    *set = grown;
    return true;
}

void saddle_blocks_add(block_set *set, void *start, size_t size, block_owner owner) {
    tracked_block *slot = slot_for(set, start);
    if (slot->start)
        set->bytes -= block_size(*slot) + BLOCK_OVERHEAD;
    else
        set->count++;
    *slot = (tracked_block){start, size * OWNER_COUNT + owner};
    set->bytes += size + BLOCK_OVERHEAD;
}

tracked_block *saddle_blocks_find(const block_set *set, const void *start) {
    tracked_block *slot = set->count > 0 && start ? slot_for(set, start) : NULL;
    return slot && slot->start ? slot : NULL;
}

/* Backward-shift deletion: later blocks move into the gap, unless that would put them before their
 * homes. */
void saddle_blocks_remove(block_set *set, tracked_block *slot) {
    size_t mask = set->capacity - 1;
    size_t gap = (size_t)(slot - set->slots);
    set->count--;
    set->bytes -= block_size(*slot) + BLOCK_OVERHEAD;
    for (size_t at = (gap + 1) & mask; set->slots[at].start; at = (at + 1) & mask) {
        if (((at - home_of(set, set->slots[at].start)) & mask) >= ((at - gap) & mask)) {
            set->slots[gap] = set->slots[at];
            gap = at;
        }
    }
    set->slots[gap].start = NULL;
}

static int by_address(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const tracked_block *)left)->start;
    uintptr_t b = (uintptr_t)((const tracked_block *)right)->start;
    return (a > b) - (a < b);
}

void saddle_blocks_sort(block_set *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].start)
            set->slots[count++] = set->slots[i];
    if (count > 0)
        qsort(set->slots, count, sizeof *set->slots, by_address);
}

void saddle_blocks_release(block_set *set) {
    free(set->slots);
    *set = (block_set){0};
}
