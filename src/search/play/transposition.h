/* The table of the play kernel: scores to a depth, and moves, under a hash.
 *
 * An entry is two words, one of them stored mixed with the other, so that a torn write reads as a
 * miss. The table grows a bucket at a time, by linear hashing, so no search ever waits for it. */
#ifndef SADDLE_SEARCH_PLAY_TRANSPOSITION_H
#define SADDLE_SEARCH_PLAY_TRANSPOSITION_H

#include "base/platform/pages.h"
#include "game/key.h"
#include "game/rules.h"
#include "search/shared_word.h"

/* It has 44 bits, so that the largest payoff can still be averaged to six places. */
typedef int64_t play_score;

typedef enum play_bound { PLAY_NO_BOUND, PLAY_LOWER, PLAY_UPPER, PLAY_EXACT } play_bound;

/* From its low bits up, a label holds the depth, the bound, the age and the top of the hash. */
enum {
    PLAY_WAYS = 4,
    PLAY_TO_THE_END = (1 << 10) - 1, /* the depth of a search that guessed at nothing */
    PLAY_BOUND_SHIFT = 10,
    PLAY_AGE_SHIFT = 12,
    PLAY_AGE_MASK = 15,
    PLAY_HASH_SHIFT = 16,
    PLAY_TAG_BITS = 20, /* the other word has the score above the move's tag */
};

typedef struct play_slot {
    table_word sealed_label, content;
} play_slot;

typedef struct play_table {
    play_slot *slots;
    _Atomic uint64_t buckets;
    uint64_t most_buckets;
    unsigned age;
    saddle_pages pages;
} play_table;

typedef struct play_entry {
    play_bound bound;
    int depth;
    play_score score;
    uint32_t tag;
} play_entry;

bool saddle_play_table_init(play_table *table, size_t memory);
void saddle_play_table_release(play_table *table);
/* Makes room for so many entries, if it may. Other threads can go on using it. */
void saddle_play_table_grow(play_table *table, uint64_t entries);

/* Enough of a move to pick it out among the legal ones. 0 stands for none. */
SADDLE_INLINE uint32_t play_tag(uint64_t move) {
    return (uint32_t)((move + 1) * SADDLE_GOLDEN_RATIO >> (64 - PLAY_TAG_BITS));
}

SADDLE_INLINE play_slot *play_bucket(const play_table *table, uint64_t hash) {
    uint64_t buckets = atomic_load_explicit(&table->buckets, memory_order_relaxed);
    uint64_t mask = UINT64_MAX >> __builtin_clzll(buckets);
    uint64_t index = (hash & mask) < buckets ? hash & mask : hash & mask >> 1;
    return table->slots + index * PLAY_WAYS;
}

SADDLE_INLINE uint64_t play_seal(uint64_t label, uint64_t content) {
    return label ^ content * SADDLE_GOLDEN_RATIO;
}

SADDLE_INLINE play_entry play_probe(const play_table *table, uint64_t hash) {
    const play_slot *bucket = play_bucket(table, hash);
    for (int way = 0; way < PLAY_WAYS; way++) {
        uint64_t content = table_load(&bucket[way].content);
        uint64_t label = play_seal(table_load(&bucket[way].sealed_label), content);
        if ((label ^ hash) >> PLAY_HASH_SHIFT == 0)
            return (play_entry){.bound = (play_bound)(label >> PLAY_BOUND_SHIFT & PLAY_EXACT),
                                .depth = (int)(label & PLAY_TO_THE_END),
                                .score = (play_score)content >> PLAY_TAG_BITS,
                                .tag = (uint32_t)(content & bits_low(PLAY_TAG_BITS))};
    }
    return (play_entry){.bound = PLAY_NO_BOUND};
}

/* Takes the position's own slot, or else the shallowest, with those of earlier searches first. */
SADDLE_INLINE void play_store(const play_table *table, uint64_t hash, play_entry entry) {
    enum { DEEPEST_VALUED = 16 };
    play_slot *bucket = play_bucket(table, hash);
    play_slot *chosen = bucket;
    int least = INT32_MAX;
    for (int way = 0; way < PLAY_WAYS; way++) {
        uint64_t label =
            play_seal(table_load(&bucket[way].sealed_label), table_load(&bucket[way].content));
        if ((label ^ hash) >> PLAY_HASH_SHIFT == 0) {
            chosen = bucket + way;
            break;
        }
        int staleness = (int)((table->age - (label >> PLAY_AGE_SHIFT)) & PLAY_AGE_MASK);
        int worth = label ? int_min((int)(label & PLAY_TO_THE_END), DEEPEST_VALUED) - 4 * staleness
                          : INT32_MIN;
        chosen = worth < least ? bucket + way : chosen;
        least = int_min(least, worth);
    }
    uint64_t label = hash >> PLAY_HASH_SHIFT << PLAY_HASH_SHIFT |
                     (table->age & PLAY_AGE_MASK) << PLAY_AGE_SHIFT |
                     (unsigned)entry.bound << PLAY_BOUND_SHIFT | (unsigned)entry.depth;
    uint64_t content = (uint64_t)entry.score << PLAY_TAG_BITS | entry.tag;
    table_save(&chosen->sealed_label, play_seal(label, content));
    table_save(&chosen->content, content);
}

#endif
