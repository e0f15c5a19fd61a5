/* Gambit's formats, as other programs write them and as Gambit 16.7 wants them. */
#include "support/trees.h"

/* The strings of a file, cut as Gambit cuts them: no quote after a backslash ends one. */
static json_t *strings_of(const char *text) {
    json_t *strings = json_array();
    for (const char *at = text; (at = strchr(at, '"')); at++) {
        const char *start = ++at;
        for (; *at != '"' || (at > start && at[-1] == '\\'); at++)
            require(*at > 0, "a string is not closed, or not ASCII, in:\n%s", text);
        json_array_append_new(strings, json_stringn(start, (size_t)(at - start)));
    }
    return strings;
}

/* All but the title and the comment are labels. */
static void require_valid_labels(const char *text, size_t comment) {
    json_t *strings = strings_of(text);
    for (size_t i = 1; i < json_array_size(strings); i++) {
        const char *label = json_string_value(json_array_get(strings, i));
        require(i == comment || !*label ||
                    (*label != ' ' && label[strlen(label) - 1] != ' ' && !strstr(label, "  ") &&
                     !strpbrk(label, "\n\t") && !strstr(label, "\\\\")),
                "'%s' is not a valid label", label);
    }
    json_decref(strings);
}

static void require_distinct_nodes(const char *text) {
    json_t *seen = json_object();
    for (const char *line = strstr(text, "\"\n\n") + 3; *line; line = strchr(line, '\n') + 1) {
        char *copy = strndup(line, strcspn(line, "\n"));
        json_t *strings = strings_of(copy);
        const char *name = json_string_value(json_array_get(strings, 0));
        require(!*name || !json_object_get(seen, name), "two nodes are called '%s'", name);
        json_object_set_new(seen, name, json_null());
        json_decref(strings);
        free(copy);
    }
    json_decref(seen);
}

TEST(awkward_labels_are_written_as_gambit_wants_them) {
    for (int round = 0; round < 300; round++) {
        saddle_tree *tree = random_tree((tree_recipe){.players = round % 4,
                                                      .depth = 3,
                                                      .most_moves = 3,
                                                      .most_payoff = 5,
                                                      .labels = true},
                                        (uint64_t)round);
        char *text = tree_as(tree, SADDLE_FORMAT_EFG);
        require_valid_labels(text, (size_t)tree->player_count + 1);
        require_distinct_nodes(text);
        free(text);
        saddle_tree_free(tree);
    }
}

TEST(respelled_labels_stay_readable_and_come_back) {
    saddle_tree *tree = read_tree("players: Chance, Zoë\n"
                                  "x @1 <1 \"s\">\n"
                                  "  Opéra -> x @1 <2 \"s\"> [α -> 1, α -> 2]\n"
                                  "  Opera -> \"x~2\" = 3\n");
    char *text = tree_as(tree, SADDLE_FORMAT_EFG);
    require_text(text, "{ \"'Chance'\" \"Zoe\" }");
    require_text(text, "p \"x\" 1 1 \"s\" { \"'Opera'\" \"Opera\" }");
    require_text(text, "p \"x~2\" 1 2 \"s~2\" { \"alpha\" \"alpha~2\" }");
    require_round_trips(tree);
    free(text);
    saddle_tree_free(tree);
}

TEST(plain_labels_need_no_note) {
    require_text(output_of(saddle("convert", "tree:A[l -> 1, r -> 2]", "--format", "efg"), 0),
                 "}\n\"\"\n\np \"A\" 1 1 \"\" { \"l\" \"r\" } 0");
}

TEST(a_table_is_written_as_gambit_wants_it_and_comes_back) {
    static const char table[] =
        "{\"title\": \"Café\\\\\", \"players\": [\"2\", \"a\\\\\"], \"labels\": [[\"3\", \"x\", "
        "\"x\"], [\"a  b\", \"c\\nd\"]], \"comment\": \"日本\", \"payoffs\": [\n"
        "  [1, 2],\n  [3, 4],\n  [5, 6]]}\n";
    char *text = strdup(output_of(saddle_reading(table, "convert", "-", "--format", "nfg"), 0));
    require_valid_labels(text, 8);
    /* Gambit would take a bare 2 or 3 there for a repeat of its own numbering. */
    require_text(text, "{ \"'2'\" \"a/\" }\n{ { \"'3'\" \"x\" \"x~2\" } { \"a b\" \"c d\" } }");
    assert_string_equal(output_of(saddle_reading(text, "convert", "-", "--format", "json"), 0),
                        table);
    free(text);
}

#define HEADER "EFG 2 R \"\" { \"Pl0\" \"Pl1\" }\n"
#define LEAVES " } 0 t \"\" 1 \"\" { 1.0 -1.0 } t \"\" 0 t \"\" 0\n"
#define THREE(a, b, c) HEADER "c \"\" 1 \"\" { \"a\" " a " \"b\" " b " \"c\" " c LEAVES

TEST(rounded_probabilities_are_taken_for_fractions_and_that_is_said) {
    static const char *const samples[][3] = {
        {THREE("0.3333333333333333", "0.3333333333333333", "0.3333333333333333"), "1/3",
         "0.3333333333333333 for 1/3."},
        {THREE("0.3333333333", "0.3333333333", "0.3333333333"), "1/3", "0.3333333333 for 1/3."},
        {THREE("0.166667", "0.166667", "0.666667"), "1/6", "0.166667 for 1/6, 0.666667 for 2/3."},
        {THREE("0.0192307692307692", "0.5000000000000000", "0.4807692307692308"),
         "48076923076923/2500000000000000", NULL},
        {"chance(0.3333333333333333: chance(0.1428571429: 1, 0.8571428571: 0), "
         "0.6666666666666666: 0)",
         "1/21", "0.1428571429 for 1/7"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        saddle_tree *tree = read_tree(samples[i][0]);
        json_t *solution = solution_json(tree);
        assert_string_equal(json_string_value(json_object_get(solution, "value")), samples[i][1]);
        if (samples[i][2]) {
            require_text(json_string_value(json_object_get(solution, "note")), samples[i][2]);
            require_text(output_of(saddle_reading(samples[i][0], "solve", "-"), 0), "for 1/");
        } else {
            assert_null(json_object_get(solution, "note"));
        }
        json_decref(solution);
        saddle_tree_free(tree);
    }
}

TEST(probabilities_that_no_rounding_explains_are_refused) {
    require_refusal(saddle_reading(THREE("0.33", "0.33", "0.33"), "solve", "-"), "sum to 0.99");
    require_refusal(
        saddle_reading(THREE("0.3333333333", "0.3333333333", "0.33333330001"), "solve", "-"),
        "sum to 0.99999996661");
    require_refusal(saddle_reading(THREE("0.3333333333", "0.3333333333", "0.25"), "solve", "-"),
                    "not 1");
}

TEST(sets_and_outcomes_need_no_names) {
    static const char coin[] = HEADER "c \"toss\" 1 { \"heads\" 1/4 \"tails\" 3/4 } 0\n"
                                      "p \"\" 2 1 { \"h\" \"t\" } 0 t \"\" 1 { -4, 4 } t \"\" 0\n"
                                      "p \"\" 2 1 { \"h\" \"t\" } 0 t \"\" 0 t \"\" 1 { -4, 4 }\n";
    require_json(output_of(saddle_reading(coin, "solve", "-", "--json"), 0), "{'value': '-3'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_labels_are_written_as_gambit_wants_them),
        cmocka_unit_test(respelled_labels_stay_readable_and_come_back),
        cmocka_unit_test(plain_labels_need_no_note),
        cmocka_unit_test(a_table_is_written_as_gambit_wants_it_and_comes_back),
        cmocka_unit_test(rounded_probabilities_are_taken_for_fractions_and_that_is_said),
        cmocka_unit_test(probabilities_that_no_rounding_explains_are_refused),
        cmocka_unit_test(sets_and_outcomes_need_no_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
