/* Gambit's sample tables and trees with hidden information, and cases that misled others. */
#include "sequence/reduced_table.h"
#include "support/tables.h"
#include "support/trees.h"

static const saddle_equilibria_options everything = {.wanted = SADDLE_WANTED_ALL};

static void require_equilibria(const saddle_matrix *matrix, const json_t *expected) {
    json_t *solution = equilibria_json(matrix, NULL, everything);
    json_t *pure = json_object_get(expected, "pure_equilibria");
    json_t *extreme = json_object_get(expected, "extreme_equilibria");
    if (pure)
        require_same_set(json_object_get(solution, "pure_equilibria"), pure);
    if (json_object_get(expected, "value"))
        require_member(solution, expected, "value");
    assert_true(!extreme || json_is_true(json_object_get(solution, "complete")));
    json_t *wanted = json_array();
    for (size_t i = 0; i < json_array_size(extreme); i++) {
        json_t *one = json_array_get(extreme, i);
        json_array_append_new(wanted,
                              json_pack("{s[OO] sO}", "strategies", json_object_get(one, "x"),
                                        json_object_get(one, "y"), "payoffs",
                                        json_object_get(one, "payoffs")));
    }
    if (extreme)
        require_same_set(json_object_get(solution, "equilibria"), wanted);
    json_decref(wanted);
    json_decref(solution);
}

static void require_counts(const saddle_matrix *matrix, const json_t *counts) {
    assert_int_equal(matrix->player_count, json_array_size(counts));
    for (int player = 0; player < matrix->player_count; player++)
        assert_int_equal(matrix->players[player].count,
                         json_integer_value(json_array_get(counts, (size_t)player)));
}

static void require_table(const saddle_matrix *matrix, const json_t *expected) {
    require_counts(matrix, json_object_get(expected, "strategy_counts"));
    require_equilibria(matrix, expected);
    static const saddle_format formats[] = {SADDLE_FORMAT_NFG, SADDLE_FORMAT_JSON,
                                            SADDLE_FORMAT_CSV, SADDLE_FORMAT_MARKDOWN};
    for (size_t i = 0; i < (matrix->player_count == 2 ? 4U : 2U); i++) {
        char *text = matrix_as(matrix, formats[i]);
        saddle_matrix *again = read_matrix(text);
        require_same_payoffs(matrix, again);
        saddle_matrix_free(again);
        free(text);
    }
}

static void require_tree(const saddle_tree *tree, const json_t *expected) {
    json_t *counts = json_object_get(expected, "reduced_strategy_counts");
    saddle_matrix *matrix = NULL;
    if (saddle_tree_to_matrix(tree, &matrix, NULL) != SADDLE_OK)
        assert_true(tree->count > 130);
    else if (counts)
        require_counts(matrix, counts);
    for (int i = 0; i < (matrix ? 2 : 1) && tree->player_count == 2; i++) {
        json_t *solution = equilibria_json(
            i ? matrix : NULL, tree, (saddle_equilibria_options){.wanted = SADDLE_WANTED_ONE});
        assert_int_equal(json_array_size(json_object_get(solution, "equilibria")), 1);
        if (json_object_get(expected, "value"))
            require_member(solution, expected, "value");
        json_decref(solution);
    }
    saddle_matrix_free(matrix);
}

static void require_class(const saddle_input *input, const json_t *expected) {
    saddle_classification *found = NULL;
    assert_int_equal(saddle_classify(input, &found, NULL), SADDLE_OK);
    assert_int_equal(found->constant_sum == SADDLE_TRUTH_YES,
                     json_is_true(json_object_get(expected, "constant_sum")));
    assert_int_equal(found->perfect_recall == SADDLE_TRUTH_NO,
                     json_is_false(json_object_get(expected, "perfect_recall")));
    assert_int_equal(found->deterministic == SADDLE_TRUTH_NO,
                     json_is_true(json_object_get(expected, "has_chance")));
    saddle_classification_free(found);
}

TEST(every_file_has_the_expected_answers) {
    json_t *all = json_load_file(data_path("gambit", "expected.json"), 0, NULL);
    const char *name = NULL;
    json_t *expected = NULL;
    assert_int_equal(json_object_size(all), 120);
    json_object_foreach(all, name, expected) {
        saddle_input *input = open_input(data_path("gambit", name));
        require_class(input, expected);
        if (input->matrix)
            require_table(input->matrix, expected);
        else
            require_tree(input->tree, expected);
        saddle_input_free(input);
    }
    json_decref(all);
}

static void require_hard_tree(const char *text, const json_t *expected) {
    saddle_tree *tree = read_tree(text);
    json_t *solution = equilibria_json(NULL, tree, (saddle_equilibria_options){0});
    if (json_object_get(expected, "value"))
        require_member(solution, expected, "value");
    json_t *behaviour =
        json_object_get(json_array_get(json_object_get(solution, "equilibria"), 0), "behaviour");
    const char *set = NULL;
    json_t *probabilities = NULL;
    json_object_foreach(json_object_get(expected, "one_equilibrium"), set, probabilities) {
        size_t player = (size_t)(set[strlen("player ")] - '1');
        assert_true(
            json_equal(json_array_get(json_array_get(behaviour, player), 0), probabilities));
    }
    json_decref(solution);
    saddle_tree_free(tree);
}

TEST(the_hard_cases_come_out_right) {
    json_t *cases = json_load_file(data_path(".", "hard-cases.json"), 0, NULL);
    assert_int_equal(json_array_size(cases), 10);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *one = json_array_get(cases, i);
        json_t *expected = json_object_get(one, "expected");
        json_t *tables =
            json_pack("{sO* sO*}", "A", json_object_get(one, "A"), "B", json_object_get(one, "B"));
        const char *file = json_string_value(json_object_get(one, "file_text"));
        char *text = file ? strdup(file) : json_dumps(tables, 0);
        saddle_error error;
        if (*text == 'E') {
            require_hard_tree(text, expected);
        } else if (json_object_get(expected, "error")) {
            assert_null(try_matrix(text, SADDLE_COMMA_AUTOMATIC, &error));
            require_text(error.message, "7 payoffs, where 8 are needed");
        } else {
            saddle_matrix *matrix = read_matrix(text);
            require_equilibria(matrix, expected);
            saddle_matrix_free(matrix);
        }
        free(text);
        json_decref(tables);
    }
    json_decref(cases);
}

int main(void) {
    if (!has_test_data())
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_has_the_expected_answers),
        cmocka_unit_test(the_hard_cases_come_out_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
