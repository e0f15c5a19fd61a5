/* The hash table and what is built on it, against plain lists. */
#include "base/dictionary.h"
#include "base/string_set.h"
#include "support/harness.h"

enum { MOST_KEYS = 600 };

static uint64_t good_hash(uint64_t key) {
    return random_mix(key);
}

static uint64_t own_hash(uint64_t key) {
    return key;
}

static uint64_t poor_hash(uint64_t key) {
    return key % 7;
}

static size_t index_in_list(const uint64_t *keys, size_t count, uint64_t key) {
    size_t index = 0;
    while (index < count && keys[index] != key)
        index++;
    return index;
}

TEST(a_table_finds_what_a_list_does) {
    uint64_t (*const hashes[])(uint64_t) = {good_hash, own_hash, poor_hash};
    for (uint64_t trial = 0; trial < 30; trial++) {
        uint64_t seed = trial;
        uint64_t keys[MOST_KEYS];
        size_t count = 0;
        hash_table table = {0};
        for (int step = 0; step < 3000; step++) {
            uint64_t key = (uint64_t)random_below(&seed, MOST_KEYS) << trial;
            bool adds = random_below(&seed, 2);
            if (adds) {
                size_t extra = 1 + (size_t)random_below(&seed, 20);
                size_t foretold = hash_table_bytes(&table, extra);
                require(hash_table_reserve(&table, extra), "no memory");
                assert_int_equal(hash_table_bytes(&table, 0), foretold);
            }
            hash_probe probe = hash_table_probe(&table, hashes[trial % 3](key));
            size_t found = count;
            while (found == count && hash_probe_next(&probe))
                found = probe.value < count && keys[probe.value] == key ? probe.value : count;
            assert_int_equal(found, index_in_list(keys, count, key));
            if (adds && found == count) {
                hash_table_insert(&table, &probe, (uint32_t)count);
                keys[count++] = key;
            }
            assert_int_equal(table.count, count);
            if (random_below(&seed, 2000) == 0) {
                hash_table_clear(&table);
                count = 0;
            }
        }
        hash_table_release(&table);
    }
}

TEST(a_32_bit_key_is_its_own_hash) {
    enum { COUNT = 100000, ODD = 42949 };
    hash_table table = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        require(hash_table_reserve(&table, 1), "no memory");
        hash_probe probe = hash_table_probe(&table, (uint64_t)i * ODD);
        assert_false(hash_probe_next(&probe));
        hash_table_insert(&table, &probe, UINT32_MAX - 1 - i);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        hash_probe probe = hash_table_probe(&table, (uint64_t)i * ODD);
        assert_true(hash_probe_next(&probe));
        assert_int_equal(probe.value, UINT32_MAX - 1 - i);
        assert_false(hash_probe_next(&probe));
    }
    hash_table before = table;
    assert_false(hash_table_reserve(&table, SIZE_MAX));
    assert_memory_equal(&table, &before, sizeof table);
    hash_table_release(&table);
}

TEST(strings_are_numbered_in_the_order_of_adding) {
    enum { LONGEST = 8 };
    uint64_t seed = 1;
    uint64_t keys[2 << LONGEST];
    size_t count = 0;
    string_set set = {0};
    for (int step = 0; step < 5000; step++) {
        unsigned char bytes[LONGEST] = {0};
        size_t length = (size_t)random_below(&seed, LONGEST + 1);
        uint64_t key = 1;
        for (size_t i = 0; i < length; i++) {
            bytes[i] = (unsigned char)random_below(&seed, 2);
            key = 2 * key + bytes[i];
        }
        size_t index = index_in_list(keys, count, key);
        assert_int_equal(string_set_find(&set, bytes, length),
                         index < count ? index : STRING_SET_NONE);
        require(string_set_add(&set, bytes, length) == index, "the wrong number");
        if (index == count)
            keys[count++] = key;
        size_t kept = 0;
        assert_memory_equal(string_set_at(&set, (uint32_t)index, &kept), bytes, length);
        assert_int_equal(kept, length);
        assert_int_equal(string_set_count(&set), count);
    }
    string_set_release(&set);
}

TEST(a_dictionary_tells_apart_strings_with_one_hash) {
    enum { COUNT = 200000 };
    dictionary words = {0};
    int displaced = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t i = 0; i < COUNT; i++) {
            const unsigned char *bytes = (const unsigned char *)&i;
            uint32_t number = saddle_dictionary_number(&words, bytes, sizeof i);
            assert_memory_equal(saddle_dictionary_bytes(&words, number), bytes, sizeof i);
            displaced += number != ((uint32_t)random_hash_bytes(bytes, sizeof i) | DICTIONARY_MARK);
        }
    }
    assert_true(displaced > 0);
    assert_int_equal(words.entries.count, COUNT);
    assert_null(saddle_dictionary_bytes(&words, 1));
    saddle_dictionary_release(&words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_finds_what_a_list_does),
        cmocka_unit_test(a_32_bit_key_is_its_own_hash),
        cmocka_unit_test(strings_are_numbered_in_the_order_of_adding),
        cmocka_unit_test(a_dictionary_tells_apart_strings_with_one_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
