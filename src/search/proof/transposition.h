/* The transposition table of a proof. Its keys are exact, not Zobrist keys, so a hit is never a
 * collision.
 *
 * A packed table holds a key and its record in one atomic word, by keeping only what the bucket's
 * index does not imply, as Tromp's and Pons's Connect Four solvers do. The key is multiplied by an
 * odd number, which loses nothing, and then by the number of buckets: the high word of that product
 * picks the bucket, and enough of the low word is kept to tell apart all the keys that land there.
 * A wide table, for keys too long for that, stores them whole and locks a bucket while in use.
 *
 * No best move is stored. The kernel looks up every child before it searches one, which passes over
 * the moves that failed before, and stays right under symmetry. */
#ifndef SADDLE_SEARCH_PROOF_TRANSPOSITION_H
#define SADDLE_SEARCH_PROOF_TRANSPOSITION_H

#include "base/platform/pages.h"
#include "base/platform/yield.h"
#include "game/key.h"
#include "game/rules.h"
#include "search/shared_word.h"

/* From its low bits up, a record holds the work, and each bound's distance from the end
 * of the range. A record of zeros therefore says nothing, and serves as an empty slot. */
enum {
    PROOF_TT_WORK_BITS = 5,
    PROOF_TT_WORK_MASK = (1 << PROOF_TT_WORK_BITS) - 1,
    PROOF_TT_WAYS = 4,
    PROOF_TT_FEWEST_WIDE_WAYS = 2,
};

typedef struct proof_tt {
    table_word *words; /* NULL if the game has no key */
    uint64_t buckets;
    uint64_t bucket_words;
    uint64_t multiplier; /* an odd number, shifted so that a packed key fills the word */
    uint64_t tag_mask;
    uint64_t score_mask;
    int score_bits;
    int score_limit;
    int key_bits;
    int key_words;
    int ways;
    bool wide;
    bool locking;    /* several threads are using it */
    uint64_t stores; /* counted by whoever holds this handle */
    uint64_t most_buckets;
    saddle_pages pages;
} proof_tt;

/* Where a key belongs, until the table next grows. */
typedef struct proof_tt_place {
    table_word *bucket;
    uint64_t tag;
    uint64_t hash;
} proof_tt_place;

typedef struct proof_tt_entry {
    saddle_bounds bounds;
    /* The logarithm of the nodes that the proof took. The cheapest entry is replaced first (the
     * scheme "Big" of Breuker, Uiterwijk and van den Herik, 1994). */
    unsigned work;
} proof_tt_entry;

/* The table starts small, where it is quick to set up and stays in the cache. */
bool saddle_proof_tt_init(proof_tt *table, int key_bits, int score_limit, size_t memory);
void saddle_proof_tt_release(proof_tt *table);

/* Doubles the table in place, keeping its entries. No thread may be using it. */
void saddle_proof_tt_grow(proof_tt *table, int threads);
/* Makes every entry cheaper to replace, so that old proofs give way. Likewise. */
void saddle_proof_tt_age(proof_tt *table);

SADDLE_INLINE uint64_t proof_tt_capacity(const proof_tt *table) {
    return table->buckets * (uint64_t)table->ways;
}

SADDLE_INLINE proof_tt_place proof_tt_locate(const proof_tt *table, const uint64_t *key) {
    /* Two words are so common that they get their loops unrolled. */
    uint64_t hash = !table->wide            ? key[0] * table->multiplier
                    : table->key_words == 2 ? key_hash(key, 2)
                                            : key_hash(key, table->key_words);
    saddle_uint128 product = (saddle_uint128)hash * table->buckets;
    return (proof_tt_place){
        .bucket = table->words + (uint64_t)(product >> 64) * table->bucket_words,
        .tag = (uint64_t)product,
        .hash = hash,
    };
}

/* A place goes stale when the table grows, or when its key is overwritten. */
SADDLE_INLINE bool proof_tt_place_holds(const proof_tt *table, const proof_tt_place *place,
                                        const uint64_t *key) {
    proof_tt_place fresh = proof_tt_locate(table, key);
    return fresh.bucket == place->bucket && fresh.tag == place->tag;
}

SADDLE_INLINE proof_tt_entry proof_tt_decode(const proof_tt *table, uint64_t record) {
    uint64_t bounds = record >> PROOF_TT_WORK_BITS;
    return (proof_tt_entry){
        .bounds = {(int)(bounds & table->score_mask) - table->score_limit,
                   table->score_limit - (int)(bounds >> table->score_bits & table->score_mask)},
        .work = (unsigned)record & PROOF_TT_WORK_MASK,
    };
}

/* The record of all that `record` and `entry` know between them. */
SADDLE_INLINE uint64_t proof_tt_merge(const proof_tt *table, uint64_t record,
                                      proof_tt_entry entry) {
    SADDLE_ASSERT(entry.work <= PROOF_TT_WORK_MASK);
    proof_tt_entry old = proof_tt_decode(table, record);
    int lower = int_max(old.bounds.lower, entry.bounds.lower) + table->score_limit;
    int upper = table->score_limit - int_min(old.bounds.upper, entry.bounds.upper);
    return ((uint64_t)upper << table->score_bits | (uint64_t)lower) << PROOF_TT_WORK_BITS |
           (entry.work > old.work ? entry.work : old.work);
}

SADDLE_INLINE table_word *proof_tt_slot(const proof_tt *table, table_word *bucket, int way) {
    return table->wide ? bucket + 1 + (ptrdiff_t)way * (1 + table->key_words) : bucket + way;
}

SADDLE_INLINE void proof_tt_lock(const proof_tt *table, table_word *bucket) {
    while (table->locking && atomic_exchange_explicit(bucket, 1, memory_order_acquire))
        thread_yield();
}

SADDLE_INLINE void proof_tt_unlock(const proof_tt *table, table_word *bucket) {
    if (table->locking)
        atomic_store_explicit(bucket, 0, memory_order_release);
}

SADDLE_INLINE table_word *proof_tt_find_wide(const proof_tt *table, table_word *bucket,
                                             const uint64_t *key) {
    for (int way = 0; way < table->ways; way++) {
        table_word *slot = proof_tt_slot(table, bucket, way);
        int word = 0;
        while (word < table->key_words && table_load(slot + 1 + word) == key[word])
            word++;
        if (word == table->key_words)
            return slot;
    }
    return NULL;
}

SADDLE_OUTLINE uint64_t proof_tt_read_wide(const proof_tt *table, const proof_tt_place *place,
                                           const uint64_t *key) {
    table_word *bucket = place->bucket;
    proof_tt_lock(table, bucket);
    const table_word *slot = proof_tt_find_wide(table, bucket, key);
    uint64_t record = slot ? table_load(slot) : 0;
    proof_tt_unlock(table, bucket);
    return record;
}

/* The same as proof_tt_read_wide, for a key of two words and no lock, without a branch. */
SADDLE_INLINE uint64_t proof_tt_read_pair(const proof_tt_place *place, const uint64_t *key) {
    uint64_t record = 0;
    for (int way = PROOF_TT_FEWEST_WIDE_WAYS - 1; way >= 0; way--) {
        const table_word *slot = place->bucket + 1 + (ptrdiff_t)3 * way;
        uint64_t found = table_load(slot);
        record = (table_load(slot + 1) ^ key[0]) | (table_load(slot + 2) ^ key[1]) ? record : found;
    }
    return record;
}

SADDLE_INLINE table_word *proof_tt_victim(const proof_tt *table, table_word *bucket) {
    table_word *cheapest = proof_tt_slot(table, bucket, 0);
    for (int way = 1; way < table->ways; way++) {
        table_word *slot = proof_tt_slot(table, bucket, way);
        if ((table_load(slot) & PROOF_TT_WORK_MASK) < (table_load(cheapest) & PROOF_TT_WORK_MASK))
            cheapest = slot;
    }
    return cheapest;
}

SADDLE_OUTLINE void proof_tt_store_wide(const proof_tt *table, const proof_tt_place *place,
                                        const uint64_t *key, proof_tt_entry entry) {
    table_word *bucket = place->bucket;
    proof_tt_lock(table, bucket);
    table_word *slot = proof_tt_find_wide(table, bucket, key);
    uint64_t record = slot ? table_load(slot) : 0;
    if (!slot) {
        slot = proof_tt_victim(table, bucket);
        for (int word = 0; word < table->key_words; word++)
            table_save(slot + 1 + word, key[word]);
    }
    table_save(slot, proof_tt_merge(table, record, entry));
    proof_tt_unlock(table, bucket);
}

SADDLE_INLINE proof_tt_entry proof_tt_probe(const proof_tt *table, const proof_tt_place *place,
                                            const uint64_t *key) {
    SADDLE_ASSERT(proof_tt_place_holds(table, place, key));
    if (table->wide)
        return proof_tt_decode(table, table->key_words == 2 && !table->locking
                                          ? proof_tt_read_pair(place, key)
                                          : proof_tt_read_wide(table, place, key));
    const table_word *bucket = place->bucket;
    uint64_t tag = place->tag;
    uint64_t record = 0;
    for (int way = PROOF_TT_WAYS - 1; way >= 0; way--) {
        uint64_t word = table_load(&bucket[way]);
        record = (word ^ tag) & table->tag_mask ? record : word;
    }
    return proof_tt_decode(table, record);
}

/* Two threads may overwrite each other here. That loses a proof, but never makes a false one. */
SADDLE_INLINE void proof_tt_store(proof_tt *table, const proof_tt_place *place, const uint64_t *key,
                                  proof_tt_entry entry) {
    SADDLE_ASSERT(proof_tt_place_holds(table, place, key));
    table->stores++;
    if (table->wide) {
        proof_tt_store_wide(table, place, key, entry);
        return;
    }
    table_word *bucket = place->bucket;
    uint64_t tag = place->tag & table->tag_mask;
    uint64_t record = 0;
    unsigned cheapest = UINT32_MAX;
    for (unsigned way = 0; way < PROOF_TT_WAYS; way++) {
        uint64_t word = table_load(&bucket[way]);
        if ((word & table->tag_mask) == tag) {
            record = word;
            cheapest = way;
            break;
        }
        unsigned cost = ((unsigned)word & PROOF_TT_WORK_MASK) * PROOF_TT_WAYS + way;
        cheapest = cost < cheapest ? cost : cheapest;
    }
    table_save(&bucket[cheapest % PROOF_TT_WAYS], tag | proof_tt_merge(table, record, entry));
}

#endif
