/* The readers' maps agree with plain arrays. */
#include "formats/text/maps.h"
#include "support/program.h"

enum { KEYS = 300 };

/* Ids that come in order go in an array and the rest are hashed, so the two are mixed. */
TEST(ids_are_found_in_whatever_order_they_came) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        id_map map = {0};
        uint32_t plain[KEYS] = {0};
        for (uint32_t step = 1, next = 1; step < KEYS; step++) {
            uint64_t drawn = random_mix(seed * KEYS + step);
            uint32_t id = drawn % 50 < seed ? (uint32_t)(drawn >> 32) % KEYS : next++;
            assert_int_equal(saddle_id_map_get(&map, id), plain[id]);
            if (!plain[id])
                saddle_id_map_put(&map, id, plain[id] = step);
        }
        for (uint32_t id = 0; id < KEYS; id++)
            assert_int_equal(saddle_id_map_get(&map, id), plain[id]);
        saddle_id_map_release(&map);
    }
}

TEST(names_keep_their_values_and_their_order) {
    name_map map = {0};
    for (uint32_t step = 0; step < 2 * KEYS; step++) {
        char name[KEYS] = "";
        memset(name, 'x', step % KEYS);
        assert_int_equal(saddle_name_map_get(&map, name), step / KEYS);
        ++*saddle_name_map_at(&map, name);
        assert_string_equal(saddle_name_map_name(&map, step % KEYS), name);
    }
    saddle_name_map_release(&map);
    assert_int_equal(saddle_name_map_get(&map, ""), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_found_in_whatever_order_they_came),
        cmocka_unit_test(names_keep_their_values_and_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
