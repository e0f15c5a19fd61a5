/* Gambit's sample trees, against answers that were worked out independently. */
#include "support/trees.h"

static void require_shape(const saddle_tree *tree, json_t *expected) {
    assert_string_equal(tree_label(tree, tree->title),
                        json_string_value(json_object_get(expected, "title")));
    assert_int_equal(tree->count, json_integer_value(json_object_get(expected, "nodes")));
    assert_int_equal(tree->depth, json_integer_value(json_object_get(expected, "depth")));
    assert_int_equal(tree->leaf_count,
                     json_integer_value(json_object_get(expected, "terminal_nodes")));
    assert_int_equal(tree->has_chance, json_is_true(json_object_get(expected, "has_chance")));
    assert_int_equal(tree->constant_sum, json_is_true(json_object_get(expected, "constant_sum")));
    assert_int_equal(tree->perfect_information,
                     json_is_true(json_object_get(expected, "perfect_information")));
    json_int_t sets[TREE_MAX_PLAYERS + 1] = {0};
    for (size_t set = 1; set < tree->sets.count; set++)
        sets[tree_mover(tree, tree->sets.items[set].first) - MOVER_CHANCE]++;
    json_t *counts = json_object_get(expected, "infoset_counts");
    assert_int_equal(tree->player_count, json_array_size(counts));
    for (size_t player = 0; player < json_array_size(counts); player++)
        assert_int_equal(sets[player + 1], json_integer_value(json_array_get(counts, player)));
}

static void require_solution(const saddle_tree *tree, json_t *expected) {
    json_t *solution = solution_json(tree);
    json_t *payoffs = json_object_get(expected, "subgame_perfect_payoffs");
    require_same_set(json_object_get(solution, "all_payoffs"), payoffs);
    assert_true(json_has(payoffs, json_object_get(solution, "payoffs")));
    if (json_object_get(expected, "value")) {
        json_t *working = explanation_json(tree, (saddle_explain_options){0});
        assert_true(
            json_equal(json_object_get(solution, "value"), json_object_get(expected, "value")));
        assert_true(
            json_equal(json_object_get(working, "value"), json_object_get(expected, "value")));
        json_decref(working);
    }
    json_decref(solution);
}

TEST(every_tree_is_read_converted_and_where_possible_solved) {
    json_t *all = json_load_file(data_path("gambit", "expected.json"), 0, NULL);
    const char *name = NULL;
    json_t *expected = NULL;
    int trees = 0;
    json_object_foreach(all, name, expected) {
        if (!strstr(name, ".efg"))
            continue;
        saddle_tree *tree = open_tree(data_path("gambit", name));
        require_shape(tree, expected);
        require_round_trips(tree);
        if (tree->perfect_information)
            require_solution(tree, expected);
        saddle_tree_free(tree);
        trees++;
    }
    assert_int_equal(trees, 83);
    json_decref(all);
}

int main(void) {
    if (!has_test_data())
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tree_is_read_converted_and_where_possible_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
