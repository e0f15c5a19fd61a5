/* The table of proven bounds. Keys are exact: a match is never a coincidence.
 *
 * A packed table holds a key and its record in one atomic word. The key is multiplied by an odd
 * number, which loses nothing, and then by the number of buckets: the high word of that product
 * picks the bucket, and enough of the low word is kept to tell apart all the keys that land there.
 * A wide table, for keys too long for that, stores them whole and locks a bucket while in use.
 *
 * No best move is stored. The kernel looks up every child before it searches one, which passes over
 * the moves that failed before, and stays right under symmetry. */
#ifndef SADDLE_SEARCH_SOLVE_TRANSPOSITION_H
#define SADDLE_SEARCH_SOLVE_TRANSPOSITION_H

#include "base/platform/pages.h"
#include "game/key.h"
#include "game/rules.h"
#include <sched.h>
#include <stdatomic.h>

/* From its low bits up, a record holds the work, and each bound's distance from the end
 * of the range. A record of zeros therefore says nothing, and serves as an empty slot. */
enum {
    TABLE_WORK_BITS = 5,
    TABLE_WORK_MASK = (1 << TABLE_WORK_BITS) - 1,
    TABLE_PACKED_WAYS = 4,
};

typedef _Atomic uint64_t table_word;

typedef struct saddle_table {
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
} saddle_table;

/* Where a key belongs, until the table next grows. */
typedef struct table_place {
    table_word *bucket;
    uint64_t tag;
    uint64_t hash;
} table_place;

typedef struct table_entry {
    saddle_bounds bounds;
    /* The logarithm of the nodes that the proof took. The cheapest entry is replaced first. */
    unsigned work;
} table_entry;

/* The table starts small, where it is quick to set up and stays in the cache. */
bool saddle_table_init(saddle_table *table, int key_bits, int score_limit, size_t memory);
void saddle_table_release(saddle_table *table);

/* Doubles the table in place, keeping its entries. No thread may be using it. */
void saddle_table_grow(saddle_table *table, int threads);
/* Makes every entry cheaper to replace, so that old proofs give way. The same rule holds. */
void saddle_table_age(saddle_table *table);

SADDLE_INLINE uint64_t table_capacity(const saddle_table *table) {
    return table->buckets * (uint64_t)table->ways;
}

SADDLE_INLINE uint64_t table_load(const table_word *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

SADDLE_INLINE void table_save(table_word *word, uint64_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

SADDLE_INLINE table_place table_locate(const saddle_table *table, const uint64_t *key) {
    uint64_t hash = table->wide ? key_hash(key, table->key_words) : key[0] * table->multiplier;
    saddle_uint128 product = (saddle_uint128)hash * table->buckets;
    return (table_place){
        .bucket = table->words + (uint64_t)(product >> 64) * table->bucket_words,
        .tag = (uint64_t)product,
        .hash = hash,
    };
}

SADDLE_INLINE table_entry table_decode(const saddle_table *table, uint64_t record) {
    uint64_t bounds = record >> TABLE_WORK_BITS;
    return (table_entry){
        .bounds.lower = (int)(bounds & table->score_mask) - table->score_limit,
        .bounds.upper = table->score_limit - (int)(bounds >> table->score_bits & table->score_mask),
        .work = (unsigned)record & TABLE_WORK_MASK,
    };
}

/* The record of all that `record` and `entry` know between them. */
SADDLE_INLINE uint64_t table_merge(const saddle_table *table, uint64_t record, table_entry entry) {
    table_entry old = table_decode(table, record);
    int lower = int_max(old.bounds.lower, entry.bounds.lower) + table->score_limit;
    int upper = table->score_limit - int_min(old.bounds.upper, entry.bounds.upper);
    return ((uint64_t)upper << table->score_bits | (uint64_t)lower) << TABLE_WORK_BITS |
           (entry.work > old.work ? entry.work : old.work);
}

SADDLE_INLINE table_word *table_slot(const saddle_table *table, table_word *bucket, int way) {
    return table->wide ? bucket + 1 + (ptrdiff_t)way * (1 + table->key_words) : bucket + way;
}

SADDLE_INLINE void table_lock(const saddle_table *table, table_word *bucket) {
    while (table->locking && atomic_exchange_explicit(bucket, 1, memory_order_acquire))
        sched_yield();
}

SADDLE_INLINE void table_unlock(const saddle_table *table, table_word *bucket) {
    if (table->locking)
        atomic_store_explicit(bucket, 0, memory_order_release);
}

SADDLE_INLINE table_word *table_find_wide(const saddle_table *table, table_word *bucket,
                                          const uint64_t *key) {
    for (int way = 0; way < table->ways; way++) {
        table_word *slot = table_slot(table, bucket, way);
        int word = 0;
        while (word < table->key_words && table_load(slot + 1 + word) == key[word])
            word++;
        if (word == table->key_words)
            return slot;
    }
    return NULL;
}

SADDLE_OUTLINE uint64_t table_read_wide(const saddle_table *table, const table_place *place,
                                        const uint64_t *key) {
    table_word *bucket = place->bucket;
    table_lock(table, bucket);
    const table_word *slot = table_find_wide(table, bucket, key);
    uint64_t record = slot ? table_load(slot) : 0;
    table_unlock(table, bucket);
    return record;
}

SADDLE_INLINE table_word *table_cheapest_slot(const saddle_table *table, table_word *bucket) {
    table_word *cheapest = table_slot(table, bucket, 0);
    for (int way = 1; way < table->ways; way++) {
        table_word *slot = table_slot(table, bucket, way);
        if ((table_load(slot) & TABLE_WORK_MASK) < (table_load(cheapest) & TABLE_WORK_MASK))
            cheapest = slot;
    }
    return cheapest;
}

SADDLE_OUTLINE void table_store_wide(const saddle_table *table, const table_place *place,
                                     const uint64_t *key, table_entry entry) {
    table_word *bucket = place->bucket;
    table_lock(table, bucket);
    table_word *slot = table_find_wide(table, bucket, key);
    uint64_t record = slot ? table_load(slot) : 0;
    if (!slot) {
        slot = table_cheapest_slot(table, bucket);
        for (int word = 0; word < table->key_words; word++)
            table_save(slot + 1 + word, key[word]);
    }
    table_save(slot, table_merge(table, record, entry));
    table_unlock(table, bucket);
}

SADDLE_INLINE table_entry table_probe(const saddle_table *table, const table_place *place,
                                      const uint64_t *key) {
    if (table->wide)
        return table_decode(table, table_read_wide(table, place, key));
    const table_word *bucket = place->bucket;
    uint64_t tag = place->tag;
    uint64_t record = 0;
    for (int way = TABLE_PACKED_WAYS - 1; way >= 0; way--) {
        uint64_t word = table_load(&bucket[way]);
        record = (word ^ tag) & table->tag_mask ? record : word;
    }
    return table_decode(table, record);
}

/* Two threads may overwrite each other here. That loses a proof, but never makes a false one. */
SADDLE_INLINE void table_store(saddle_table *table, const table_place *place, const uint64_t *key,
                               table_entry entry) {
    table->stores++;
    if (table->wide) {
        table_store_wide(table, place, key, entry);
        return;
    }
    table_word *bucket = place->bucket;
    uint64_t tag = place->tag & table->tag_mask;
    uint64_t record = 0;
    unsigned cheapest = UINT32_MAX;
    for (unsigned way = 0; way < TABLE_PACKED_WAYS; way++) {
        uint64_t word = table_load(&bucket[way]);
        if ((word & table->tag_mask) == tag) {
            record = word;
            cheapest = way;
            break;
        }
        unsigned cost = ((unsigned)word & TABLE_WORK_MASK) * TABLE_PACKED_WAYS + way;
        cheapest = cost < cheapest ? cost : cheapest;
    }
    table_save(&bucket[cheapest % TABLE_PACKED_WAYS], tag | table_merge(table, record, entry));
}

#endif
