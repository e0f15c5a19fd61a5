/* What players remember: their own moves, and each view that differed from the one before. So
 * recall is perfect by construction. A memory is a node of a trie of such events, and the positions
 * at which a player moves with one memory are an information set. */
#ifndef SADDLE_GAME_INFORMATION_RECALL_H
#define SADDLE_GAME_INFORMATION_RECALL_H

#include "base/array.h"
#include "base/hash_table.h"
#include "base/random.h"
#include <saddle/rules.h>

/* An event is the number of a view, or that of a move with this mark. */
#define EVENT_MOVE UINT32_C(0x80000000)
#define RECALL_NONE UINT32_MAX

typedef struct recall_step {
    uint32_t before, event;
} recall_step;

/* Memory 0 is that of nothing, and memory n ends with step n - 1. A zeroed trie is empty. */
typedef struct recall_trie {
    ARRAY(recall_step) steps;
    hash_table index;
} recall_trie;

/* Where one player stands in a line of play. Zeroed, they have seen nothing yet. */
typedef struct recollection {
    uint32_t memory;
    uint32_t view_plus_one;
} recollection;

SADDLE_INLINE uint32_t recall_seek(const recall_trie *trie, recall_step step, hash_probe *lookup) {
    *lookup = hash_table_probe(&trie->index, random_mix((uint64_t)step.before << 32 | step.event));
    while (hash_probe_next(lookup)) {
        recall_step known = trie->steps.items[lookup->value];
        if (known.before == step.before && known.event == step.event)
            return lookup->value + 1;
    }
    return RECALL_NONE;
}

/* False if there is no memory. */
SADDLE_INLINE bool recall_add(recall_trie *trie, recollection *mind, uint32_t event) {
    recall_step step = {mind->memory, event};
    hash_probe lookup;
    if (!hash_table_reserve(&trie->index, 1) || !array_reserve(trie->steps, 1))
        return false;
    mind->memory = recall_seek(trie, step, &lookup);
    if (mind->memory == RECALL_NONE) {
        hash_table_insert(&trie->index, &lookup, (uint32_t)trie->steps.count);
        trie->steps.items[trie->steps.count++] = step;
        mind->memory = (uint32_t)trie->steps.count;
    }
    return true;
}

/* Takes the view as the present one, and returns whether it is to be remembered. */
SADDLE_INLINE bool recall_notices(recollection *mind, uint32_t view) {
    bool is_new = mind->view_plus_one != view + 1;
    mind->view_plus_one = view + 1;
    return is_new;
}

static inline size_t recall_bytes(const recall_trie *trie) {
    return trie->steps.count * sizeof(recall_step) + hash_table_bytes(&trie->index, 0);
}

static inline void recall_release(recall_trie *trie) {
    free(trie->steps.items);
    hash_table_release(&trie->index);
    *trie = (recall_trie){0};
}

#endif
