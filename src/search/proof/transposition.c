#include "search/proof/transposition.h"

#include "base/platform/threads.h"

/* A wide bucket is a lock, then for each way a record and its key. */
enum {
    FIRST_BUCKETS = 1 << 11,
    LINE_WORDS = SADDLE_CACHE_LINE / sizeof(uint64_t),
    AGE_STEP = 3,
    BUCKETS_A_THREAD = 1 << 15,
};

static int tag_bits(int key_bits, uint64_t buckets) {
    return int_max(0, key_bits - (bits_needed(buckets) - 1));
}

static bool packs(const proof_tt *table, uint64_t buckets) {
    int record_bits = PROOF_TT_WORK_BITS + 2 * table->score_bits;
    return table->key_bits <= 64 && tag_bits(table->key_bits, buckets) + record_bits <= 64;
}

static void set_buckets(proof_tt *table, uint64_t buckets) {
    SADDLE_ASSERT(table->wide || packs(table, buckets));
    table->buckets = buckets;
    table->tag_mask = table->wide ? 0 : ~bits_low(64 - tag_bits(table->key_bits, buckets));
}

static uint64_t buckets_in(size_t memory, uint64_t bucket_words) {
    uint64_t buckets = memory / (bucket_words * sizeof(uint64_t));
    return buckets ? buckets : 1;
}

static void choose_layout(proof_tt *table, size_t memory) {
    /* Packing a long key takes many buckets from the start, and those take time to set up. */
    const uint64_t most_at_first = 1 << 19;
    uint64_t packed = buckets_in(memory, PROOF_TT_WAYS);
    table->wide = !packs(table, packed < most_at_first ? packed : most_at_first);
    table->ways = PROOF_TT_WAYS;
    table->bucket_words = PROOF_TT_WAYS;
    if (table->wide) {
        int slot_words = 1 + table->key_words;
        table->bucket_words =
            size_round_up(1 + PROOF_TT_FEWEST_WIDE_WAYS * (size_t)slot_words, LINE_WORDS);
        table->ways = (int)(table->bucket_words - 1) / slot_words;
        SADDLE_ASSERT(table->key_words != 2 || table->ways == PROOF_TT_FEWEST_WIDE_WAYS);
    }
}

bool saddle_proof_tt_init(proof_tt *table, int key_bits, int score_limit, size_t memory) {
    int score_bits = bits_needed(2 * (uint64_t)score_limit);
    *table = (proof_tt){
        .key_bits = key_bits,
        .key_words = key_words(key_bits),
        .multiplier = SADDLE_GOLDEN_RATIO << int_max(0, 64 - key_bits),
        .score_limit = score_limit,
        .score_bits = score_bits,
        .score_mask = bits_low(score_bits),
    };
    choose_layout(table, memory);

    uint64_t buckets = buckets_in(memory, table->bucket_words);
    int doublings = 0;
    for (; buckets / 2 >= FIRST_BUCKETS && (table->wide || packs(table, buckets / 2)); buckets /= 2)
        doublings++;
    set_buckets(table, buckets);
    table->most_buckets = buckets << doublings;
    table->pages = saddle_pages_map(table->most_buckets * table->bucket_words * sizeof(uint64_t));
    table->words = table->pages.start;
    return table->words != NULL;
}

void saddle_proof_tt_release(proof_tt *table) {
    saddle_pages_unmap(&table->pages);
    table->words = NULL;
}

static uint64_t take(table_word *word) {
    uint64_t value = table_load(word);
    table_save(word, 0);
    return value;
}

/* The top bit of a tag says which half of its bucket's range the key lies in. */
static void split_packed(const proof_tt *table, uint64_t index, uint64_t old_tag_mask) {
    uint64_t words[PROOF_TT_WAYS];
    for (int way = 0; way < PROOF_TT_WAYS; way++)
        words[way] = take(table->words + index * PROOF_TT_WAYS + way);
    table_word *halves[2] = {table->words + 2 * index * PROOF_TT_WAYS,
                             table->words + (2 * index + 1) * PROOF_TT_WAYS};
    for (int way = 0; way < PROOF_TT_WAYS; way++) {
        uint64_t tag = words[way] & old_tag_mask;
        if (words[way])
            table_save(halves[tag >> 63]++, tag << 1 | (words[way] & ~old_tag_mask));
    }
}

static void split_wide(const proof_tt *table, uint64_t index) {
    table_word *bucket = table->words + index * table->bucket_words;
    for (int way = 0; way < table->ways; way++) {
        table_word *slot = proof_tt_slot(table, bucket, way);
        uint64_t key[SADDLE_MAX_KEY_WORDS];
        key[0] = 0;
        for (int word = 0; word < table->key_words; word++)
            key[word] = take(slot + 1 + word);
        uint64_t record = take(slot);
        proof_tt_place place = proof_tt_locate(table, key);
        if (record)
            proof_tt_store_wide(table, &place, key, proof_tt_decode(table, record));
    }
}

typedef struct split_job {
    const proof_tt *table;
    uint64_t old_tag_mask;
    uint64_t first, count, threads;
} split_job;

static void split_share(void *context, int thread) {
    const split_job *job = context;
    uint64_t from = job->first + job->count * (uint64_t)thread / job->threads;
    for (uint64_t index = job->first + job->count * ((uint64_t)thread + 1) / job->threads;
         index-- > from;) {
        if (job->table->wide)
            split_wide(job->table, index);
        else
            split_packed(job->table, index, job->old_tag_mask);
    }
}

/* Bucket i splits into 2i and 2i + 1, which are free by then if the last goes first. The upper half
 * of what remains lands wholly beyond it, so threads can share that half out. */
void saddle_proof_tt_grow(proof_tt *table, int threads) {
    SADDLE_ASSERT(2 * table->buckets <= table->most_buckets);
    uint64_t left = table->buckets;
    split_job job = {.table = table, .old_tag_mask = table->tag_mask};
    set_buckets(table, 2 * left);
    for (; left > 0; left = job.first) {
        uint64_t useful = 1 + left / BUCKETS_A_THREAD;
        job.threads = useful < (uint64_t)threads ? useful : (uint64_t)threads;
        job.first = job.threads > 1 ? (left + 1) / 2 : 0;
        job.count = left - job.first;
        saddle_run_in_parallel((int)job.threads, split_share, &job);
    }
}

void saddle_proof_tt_age(proof_tt *table) {
    for (uint64_t index = 0; index < table->buckets; index++) {
        table_word *bucket = table->words + index * table->bucket_words;
        for (int way = 0; way < table->ways; way++) {
            table_word *slot = proof_tt_slot(table, bucket, way);
            uint64_t word = table_load(slot);
            /* An entry stays dearer than an empty slot. */
            int work = (int)(word & PROOF_TT_WORK_MASK);
            table_save(slot, word - (uint64_t)int_max(0, int_min(AGE_STEP, work - 1)));
        }
    }
}
