/* The table never confuses two keys, in either layout and at any size. */
#include "search/proof/transposition.h"
#include "support/harness.h"

enum { LIMIT = 43, KEYS = 6000 };

static const int key_sizes[] = {5, 12, 31, 49, 56, 64, 65, 128, 700};

static proof_tt_entry probe(const proof_tt *table, const uint64_t *key) {
    proof_tt_place place = proof_tt_locate(table, key);
    return proof_tt_probe(table, &place, key);
}

static void store(proof_tt *table, const uint64_t *key, proof_tt_entry entry) {
    proof_tt_place place = proof_tt_locate(table, key);
    proof_tt_store(table, &place, key, entry);
}

static bool knows(proof_tt_entry entry) {
    return entry.bounds.lower != -LIMIT || entry.bounds.upper != LIMIT;
}

static void random_key(uint64_t seed, int bits, uint64_t *key) {
    key_writer writer = key_writer_at(key);
    for (; bits > 0; bits -= 64)
        key_put(&writer, random_next(&seed) & bits_low(bits), int_min(bits, 64));
}

static int score_of(const proof_tt *table, const uint64_t *key) {
    return (int)(random_mix(key_hash(key, table->key_words)) % (2 * LIMIT + 1)) - LIMIT;
}

static int count_recalled(const proof_tt *table, int keys) {
    int recalled = 0;
    for (int i = 0; i < keys; i++) {
        uint64_t key[SADDLE_MAX_KEY_WORDS] = {0};
        random_key(random_mix((uint64_t)i), table->key_bits, key);
        proof_tt_entry entry = probe(table, key);
        if (knows(entry)) {
            assert_int_equal(entry.bounds.lower, score_of(table, key));
            assert_int_equal(entry.bounds.upper, score_of(table, key));
            recalled++;
        }
    }
    return recalled;
}

static void fill(proof_tt *table, int keys) {
    for (int i = 0; i < keys; i++) {
        uint64_t key[SADDLE_MAX_KEY_WORDS] = {0};
        random_key(random_mix((uint64_t)i), table->key_bits, key);
        int score = score_of(table, key);
        store(table, key, (proof_tt_entry){{score, score}, .work = 1 + (unsigned)i % 20});
    }
}

TEST(growing_and_ageing_keep_every_entry) {
    for (size_t i = 0; i < SADDLE_LENGTH(key_sizes); i++) {
        proof_tt table;
        assert_true(saddle_proof_tt_init(&table, key_sizes[i], LIMIT, 21000000));
        assert_true(table.most_buckets * table.bucket_words * sizeof(uint64_t) <= 21000000);
        fill(&table, KEYS);
        int recalled = count_recalled(&table, KEYS);
        assert_in_range(recalled, KEYS / 2, KEYS);
        while (table.buckets < table.most_buckets) {
            saddle_proof_tt_grow(&table, 1 + (int)i % 3);
            saddle_proof_tt_age(&table);
            /* With more buckets than keys, a tag has no bit left to say where its entry goes. */
            if (key_sizes[i] > 20)
                assert_int_equal(count_recalled(&table, KEYS), recalled);
            else
                count_recalled(&table, KEYS);
        }
        saddle_proof_tt_release(&table);
    }
}

TEST(a_crowded_table_forgets_but_never_lies) {
    for (size_t i = 0; i < SADDLE_LENGTH(key_sizes); i++) {
        for (size_t memory = 1; memory < 5000; memory *= 7) {
            proof_tt table;
            assert_true(saddle_proof_tt_init(&table, key_sizes[i], LIMIT, memory));
            fill(&table, KEYS);
            assert_true(count_recalled(&table, 2 * KEYS) > 0);
            saddle_proof_tt_release(&table);
        }
    }
}

/* The multiplier is odd, so it has an inverse, and that gives the key whose hash comes next. */
TEST(keys_with_neighbouring_hashes_are_told_apart) {
    uint64_t inverse = 1;
    for (int i = 0; i < 6; i++)
        inverse *= 2 - SADDLE_GOLDEN_RATIO * inverse;
    for (int bits = 20; bits <= 56; bits++) {
        proof_tt table;
        assert_true(saddle_proof_tt_init(&table, bits, LIMIT, 15000000));
        assert_false(table.wide);
        for (uint64_t seed = 0; seed < 200; seed++) {
            uint64_t key[2] = {random_mix(seed) & bits_low(bits)};
            uint64_t neighbour[2] = {(*key + inverse) & bits_low(bits)};
            store(&table, key, (proof_tt_entry){{1, 1}, .work = 1});
            assert_true(knows(probe(&table, key)));
            assert_false(knows(probe(&table, neighbour)));
        }
        saddle_proof_tt_release(&table);
    }
}

TEST(bounds_accumulate_and_costly_proofs_stay) {
    for (int bits = 20; bits <= 100; bits += 80) {
        proof_tt table;
        assert_true(saddle_proof_tt_init(&table, bits, LIMIT, 1));
        uint64_t key[SADDLE_MAX_KEY_WORDS] = {12345};
        store(&table, key, (proof_tt_entry){{-3, LIMIT}, .work = 25});
        store(&table, key, (proof_tt_entry){{-LIMIT, 7}, .work = 2});
        fill(&table, 100);
        proof_tt_entry entry = probe(&table, key);
        assert_int_equal(entry.bounds.lower, -3);
        assert_int_equal(entry.bounds.upper, 7);
        saddle_proof_tt_release(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_and_ageing_keep_every_entry),
        cmocka_unit_test(a_crowded_table_forgets_but_never_lies),
        cmocka_unit_test(keys_with_neighbouring_hashes_are_told_apart),
        cmocka_unit_test(bounds_accumulate_and_costly_proofs_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
