/* The transposition table of heuristic search (Greenblatt, Eastlake and Crocker, 1967).
 *
 * It has no locks: an entry is two words, one stored XORed with the other, so that a torn write
 * reads as a miss (Hyatt and Mann, 2002). It grows a bucket at a time by linear hashing (Litwin,
 * 1980), so no search ever waits for it. */
#ifndef SADDLE_SEARCH_PLAY_TRANSPOSITION_H
#define SADDLE_SEARCH_PLAY_TRANSPOSITION_H

#include "base/platform/pages.h"
#include "game/key.h"
#include "game/rules.h"
#include "search/shared_word.h"

/* It has 44 bits, so that the largest payoff can still be averaged to six places. */
typedef int64_t play_score;

typedef enum play_bound { PLAY_NO_BOUND, PLAY_LOWER, PLAY_UPPER, PLAY_EXACT } play_bound;

/* From its low bits up, a header holds the depth, the bound, the age and the top of the hash. */
enum {
    PLAY_TT_WAYS = 4,
    PLAY_SOLVED_DEPTH = (1 << 10) - 1, /* the depth of a result that is not heuristic */
    PLAY_TT_BOUND_SHIFT = 10,
    PLAY_TT_AGE_SHIFT = 12,
    PLAY_TT_AGE_MASK = 15,
    PLAY_TT_HASH_SHIFT = 16,
    PLAY_TT_TAG_BITS = 20, /* the other word has the score above the move's tag */
};

typedef struct play_tt_slot {
    table_word xored_header, content;
} play_tt_slot;

typedef struct play_tt {
    play_tt_slot *slots;
    _Atomic(uint64_t) buckets;
    uint64_t most_buckets;
    unsigned age;
    saddle_pages pages;
} play_tt;

typedef struct play_tt_entry {
    play_bound bound;
    int depth;
    play_score score;
    uint32_t tag;
} play_tt_entry;

bool saddle_play_tt_init(play_tt *table, size_t memory);
void saddle_play_tt_release(play_tt *table);
/* Makes room for so many entries, if it may. Other threads can go on using it. */
void saddle_play_tt_grow(play_tt *table, uint64_t entries);

/* Enough of a move to pick it out among the legal ones. 0 stands for none. */
SADDLE_INLINE uint32_t play_move_tag(uint64_t move) {
    return (uint32_t)((move + 1) * SADDLE_GOLDEN_RATIO >> (64 - PLAY_TT_TAG_BITS));
}

SADDLE_INLINE play_tt_slot *play_tt_bucket(const play_tt *table, uint64_t hash) {
    uint64_t buckets = atomic_load_explicit(&table->buckets, memory_order_relaxed);
    uint64_t mask = UINT64_MAX >> __builtin_clzll(buckets);
    uint64_t index = (hash & mask) < buckets ? hash & mask : hash & mask >> 1;
    return table->slots + index * PLAY_TT_WAYS;
}

SADDLE_INLINE uint64_t play_tt_xor(uint64_t header, uint64_t content) {
    return header ^ content * SADDLE_GOLDEN_RATIO;
}

SADDLE_INLINE play_tt_entry play_tt_probe(const play_tt *table, uint64_t hash) {
    const play_tt_slot *bucket = play_tt_bucket(table, hash);
    for (int way = 0; way < PLAY_TT_WAYS; way++) {
        uint64_t content = table_load(&bucket[way].content);
        uint64_t header = play_tt_xor(table_load(&bucket[way].xored_header), content);
        if ((header ^ hash) >> PLAY_TT_HASH_SHIFT == 0)
            return (play_tt_entry){.bound =
                                       (play_bound)(header >> PLAY_TT_BOUND_SHIFT & PLAY_EXACT),
                                   .depth = (int)(header & PLAY_SOLVED_DEPTH),
                                   .score = (play_score)content >> PLAY_TT_TAG_BITS,
                                   .tag = (uint32_t)(content & bits_low(PLAY_TT_TAG_BITS))};
    }
    return (play_tt_entry){.bound = PLAY_NO_BOUND};
}

/* Replaces the position's own entry, or else the one worth least. Worth is depth, halved for each
 * search since it was stored. */
SADDLE_INLINE void play_tt_store(const play_tt *table, uint64_t hash, play_tt_entry entry) {
    enum { DEEPEST_VALUED = 16 };
    SADDLE_ASSERT(entry.bound != PLAY_NO_BOUND && 0 <= entry.depth &&
                  entry.depth <= PLAY_SOLVED_DEPTH);
    SADDLE_ASSERT((play_score)((uint64_t)entry.score << PLAY_TT_TAG_BITS) >> PLAY_TT_TAG_BITS ==
                  entry.score);
    play_tt_slot *bucket = play_tt_bucket(table, hash);
    play_tt_slot *chosen = bucket;
    int least = INT32_MAX;
    for (int way = 0; way < PLAY_TT_WAYS; way++) {
        uint64_t header =
            play_tt_xor(table_load(&bucket[way].xored_header), table_load(&bucket[way].content));
        if ((header ^ hash) >> PLAY_TT_HASH_SHIFT == 0) {
            chosen = bucket + way;
            break;
        }
        int staleness = (int)((table->age - (header >> PLAY_TT_AGE_SHIFT)) & PLAY_TT_AGE_MASK);
        int plies = header ? int_min((int)(header & PLAY_SOLVED_DEPTH), DEEPEST_VALUED) + 1 : 0;
        int worth = plies << (PLAY_TT_AGE_MASK - staleness);
        chosen = worth < least ? bucket + way : chosen;
        least = int_min(least, worth);
    }
    uint64_t header = hash >> PLAY_TT_HASH_SHIFT << PLAY_TT_HASH_SHIFT |
                      (table->age & PLAY_TT_AGE_MASK) << PLAY_TT_AGE_SHIFT |
                      (unsigned)entry.bound << PLAY_TT_BOUND_SHIFT | (unsigned)entry.depth;
    uint64_t content = (uint64_t)entry.score << PLAY_TT_TAG_BITS | entry.tag;
    table_save(&chosen->xored_header, play_tt_xor(header, content));
    table_save(&chosen->content, content);
}

#endif
