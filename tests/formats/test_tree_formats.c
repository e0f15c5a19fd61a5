/* Trees as people type and save them. */
#include "support/trees.h"

typedef struct sample {
    const char *text, *expected;
} sample;

#define PLAIN "[[3, 5], [2, 9]]"
#define NAMED "A max\n  B min [3, 5]\n  C min [2, 9]"
#define LEAVES "A max\n  B min\n    D = 3\n    E = -5\n  C = 2"
#define GAMBLE "chance [1/4 -> 3, 3/4 -> 7]"
#define COIN "chance\n  heads 1/4 -> 3\n  tails 3/4 -> 7"
#define ENTRY "players: Ann, Bob\n@Ann\n  out -> (0, 4)\n  in -> @Bob [(-1, 1), (2, 2)]"
#define EFG "EFG 2 R \"\" { \"Max\" \"Min\" } "

static void require_samples(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        require_trees_alike(samples[i].text, samples[i].expected, SADDLE_FORMAT_JSON);
}

TEST(the_notation_gives_each_thing_its_place) {
    saddle_tree *tree = read_tree("title: T\nplayers: Ann, Bob\n"
                                  "R chance += (1, 2) \"toll\"\n"
                                  "  up 1/3 -> N @Bob <guess> ~(0, 0.5) [l -> X = (3, 4) \"end\"]\n"
                                  "  2/3 -> ~(5, 6)\n");
    char *json = tree_as(tree, SADDLE_FORMAT_JSON);
    assert_string_equal(
        json,
        "{\"title\": \"T\", \"players\": [\"Ann\", \"Bob\"], \"label\": \"R\", \"player\": "
        "\"chance\", \"payoffs\": [1, 2], \"outcome\": \"toll\", \"children\": [\n"
        "  {\"move\": \"up\", \"probability\": \"1/3\", \"label\": \"N\", \"player\": 1, "
        "\"information_set\": 1, \"information_set_name\": \"guess\", \"estimate\": [0, "
        "\"0.5\"], \"children\": [\n"
        "    {\"move\": \"l\", \"label\": \"X\", \"payoffs\": [3, 4], \"outcome\": \"end\"}]},\n"
        "  {\"probability\": \"2/3\", \"estimate\": [5, 6]}]}\n");
    free(json);
    saddle_tree_free(tree);
}

TEST(lists_and_formulas_are_read_however_they_are_typed) {
    static const sample samples[] = {
        {PLAIN, "max\n  min\n    3\n    5\n  min\n    2\n    9"},
        {"\xef\xbb\xbf\r\n[[3,5],\r\n [2,9],\r\n];\r\n\r\n", PLAIN},
        {"[[3 5]\n [2. 9.]]", PLAIN},
        {"((3,5),(2,9))", PLAIN},
        {"((3 5) (2 9))", PLAIN},
        {"{{3,5},{2,9}}", PLAIN},
        {"[[+3, 5E+00], [\"4/2\", '9']] # a comment", PLAIN},
        {"```\n[[3,5], // left\n[2,9]]\n```", PLAIN},
        {"max(min(3,5),min(2,9))", PLAIN},
        {"MAX{ Min{3, 5}, Min{2, 9} }", PLAIN},
        {"max (min (3, 5), min (2, 9))", PLAIN},
        {"min[[3,5],[2,9]]", "min\n  max [3, 5]\n  max [2, 9]"},
        {"max(max(1,2),3)", "max\n  max [1, 2]\n  3"},
        {"[[4,7],2,[[1,8],5]]", "max\n  min [4, 7]\n  2\n  min\n    max [1, 8]\n    5"},
        {"[−1, –2, .5, 1e-1, 123456789012345678901234567890]",
         "[-1, -2, 0.5, 1/10, 1.2345678901234567890123456789e29]"},
        {"A(B(3, 5), C(2, 9))", NAMED},
        {"A (B (3, 5), C (2, 9))", NAMED},
        {"A = [B: min(3, 5), C = [2, 9]]", NAMED},
        {"Exercise 3: a small tree (2024)\n\n" PLAIN,
         "title: \"Exercise 3: a small tree (2024)\"\n" PLAIN},
        {"7", "= 7"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(outlines_are_read_however_they_are_typed) {
    static const sample samples[] = {
        {"A\n\tB\n\t\tD 3\n\n\t\tE -5\n\tC 2\n", LEAVES},
        {"A:\r  B:\r    D: 3\r    E: -5\r  C: 2", LEAVES},
        {"- A (MAX)\n  - B [min]\n    * D: 3\n    * E: −5\n  - C (min): 2", LEAVES},
        {"A\n- B\n  - D=3\n  - E=-5\n- C=2", LEAVES},
        {"Max A\n├── Min B\n│   ├── D = 3\n│   └── E = -5\n└── C = 2", LEAVES},
        {"A\n|-- B\n|   |-- D (3)\n|   `-- E (-5)\n|\n+-- C (2)", LEAVES},
        {"A: max\n\xc2\xa0\xc2\xa0"
         "B: min\n\xc2\xa0\xc2\xa0\xc2\xa0"
         "D 3\n\xc2\xa0\xc2\xa0\xc2\xa0"
         "E -5\n\xc2\xa0\xc2\xa0"
         "C 2",
         LEAVES},
        {"Node 1\n  Node 2\n    3\n  Leaf 1: 4", "\"Node 1\" [\"Node 2\" [3], \"Leaf 1\" = 4]"},
        {"A\n  B: 4\n    3\n  C min 6\n    1\n  D = 7\n    2", "A [B ~4 [3], C ~6 [1], D ~7 [2]]"},
        {"max\n  take a chance -> 3\n  random: 4", "[\"take a chance\" -> 3, \"random\" = 4]"},
        {"players: Ann, Bob\nAnn\n  out -> (0, 4)\n  in -> bob [(-1, 1), (2, 2)]", ENTRY},
        {"(Ann)\n  out -> (0 4)\n  in => (Bob)\n    (-1, 1)\n    (2, 2)", ENTRY},
        {"Players: Ann; Bob\n@1\n  out → (0, 4)\n  in: Bob\n    (-1, 1)\n    (2, 2)", ENTRY},
        {"[(1, 2, 3), [(4, 5, 6), [(7, 8, 9)]]]", "@1 [(1, 2, 3), @2 [(4, 5, 6), @3 [(7, 8, 9)]]]"},
        {"players: Solo\n[1, [2, 3]]", "players: Solo\n@1 [1, @1 [2, 3]]"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(probabilities_are_read_however_they_are_typed) {
    static const sample samples[] = {
        {"chance(1/4: 3, 3/4: 7)", GAMBLE},
        {"Chance\n  1/4 3\n  3/4 7", GAMBLE},
        {"avg(1/4 * 3, 3/4 × 7)", GAMBLE},
        {"expect[(1/4) 3, p=3/4: 7]", GAMBLE},
        {"chance(25%: 3, .75 -> 7)", "chance [0.25 -> 3, 0.75 -> 7]"},
        {"chance\n  heads (1/4): 3\n  tails 3/4 = 7", COIN},
        {"nature\n  heads: 1/4: 3\n  tails p=3/4 -> 7", COIN},
        {"[chance([1, 2], 3)]", "max [chance [1/2 -> min [1, 2], 1/2 -> 3]]"},
        {"chance\n  1/2\n    1\n  1/2 B min\n    2", "chance [1/2 -> max [1], 1/2 -> B min [2]]"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(json_is_read_in_any_order_and_with_exact_numbers) {
    static const sample samples[] = {
        {"{\"children\": [{\"children\": [3, {\"value\": 5}]}, [2, \"9\"]]}", PLAIN},
        {"[[3, 5], {\"children\": [2, 9], \"value\": null}]", PLAIN},
        {"```json\n// Week 3\n{\"children\": [[3, 5], // left\n [2, 9]]}\n```\n", PLAIN},
        {"{'name': 'A', 'children': [{'children': [3, 5], 'id': 'B'},\n"
         "{'Label': 'C', 'id': 7, 'type': 'MIN', 'children': [{'value': 2, 'children': []}, 9]}]}",
         NAMED},
        {"{\"children\": [{\"payoffs\": [1]}, 2], \"player\": 0, \"players\": [\"Ann\"]}",
         "players: Ann\n@Ann [1, 2]"},
        {"{\"children\": [0.1, 12345678901234567890.5], \"value\": 4}",
         "max ~4 [0.1, 24691357802469135781/2]"},
        {"{\"children\": [{\"p\": \"1/4\", \"value\": 3}, {\"p\": \"3/4\", \"value\": 7}]}",
         GAMBLE},
        {"{\"children\": [{\"move\": \"out\", \"value\": [0, 4]}, {\"children\": [{\"payoffs\": "
         "[-1, 1]}, {\"payoffs\": [2, 2]}], \"move\": \"in\", \"player\": \"Bob\"}], \"players\": "
         "[\"Ann\", \"Bob\"]}",
         ENTRY},
        {"{\"label\": \"\\u00e9\\n\\\"\", \"value\": 1}", "\"é\n\\\"\" = 1"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(the_corners_of_gambits_format_are_read) {
    static const sample samples[] = {
        {EFG "t \"\" 0", "0"},
        {"EFG\n2\nD\n\"\"\n{\"Max\"\"Min\"}\"\"p\"\"1 7\"\"{\"\"\"\"}0 t\"\"9\"\"{1,-1,}t\"\"9",
         "[1, 1]"},
        {EFG "\"say \\\"hi\\\" \\alpha\" t \"\" 1 \"\" { .5 -0.5 }",
         "comment: say \"hi\" \\alpha\n0.5"},
        {EFG
         "c \"\" 1 \"\" { \"\" 0 \"\" 1 } 0  p \"\" 1 1 \"\" { \"a\" } 1 \"\" { 2 -2 }  t \"\" 1\n"
         "p \"\" 1 1 0  t \"\" 0",
         "chance [0 -> max <1> += 2 [a -> 2], 1 -> max <1> [0]]"},
        {EFG "p \"\" 1 1 \"\" { \"\" } 0 p \"\" 2 1 \"\" { \"\" } 0\n"
             "t \"\" 2000000000 \"\" { 100000000000000000000000 -100000000000000000000000 }",
         "[[1e23]]"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(a_fault_is_named_with_its_place) {
    static const sample faults[] = {
        {" \n", "sample is empty"},
        {"# none\n", "line 2, column 1: expected a tree"},
        {"[[3,5],\n [2,9]",
         "line 2, column 7: expected ',' or the ']' for the bracket at line 1, column 1"},
        {"[[3,5),[2,9]]", "column 6: expected ',' or the ']'"},
        {"[[3,5],[2,9]]]", "column 14: expected the end of the line, but found ']'"},
        {"[3,,5]", "column 4: expected a number or a node, but found ','"},
        {"[[],3]", "column 3: expected a number or a node"},
        {"[\"é\" = 1, x]", "column 11: expected a value or children for 'x'"},
        {"[3, -inf]", "for infinity, write a large number"},
        {"[3, 1/0]", "'1/0' divides by zero"},
        {"[1e999999999]", "past the limit of 1000"},
        {"[1, - 2]", "cannot tell the name from the value"},
        {"[1,2]\n[3,4]", "line 2, column 1: expected the end, since a tree has one root"},
        {"[A [1] [2]]", "expected ','"},
        {"[3,5;2,9]", "but found ';'"},
        {"[(1,2),3]", "column 8: expected 2 payoffs, as at line 1, column 2, but found 1"},
        {"A\n  B 3 5", "line 2, column 7: cannot tell the name from the value"},
        {"A\n  B (3, 5)", "these could be payoffs or leaves"},
        {"A\n  B: 3,5", "a decimal takes a point"},
        {"A\n    B 1\n  C 2", "line 3, column 3: this line does not line up"},
        {"A\n\tB\n\t\t1\n        2", "tabs and others with spaces"},
        {"A\nB\nC: 3", "indent each node"},
        {"A [1]\n  2", "has its children in brackets"},
        {"A @Ann [1, 2]", "is 'Ann' Max or Min?"},
        {"players: Ann, Bob\n@Cy [1]", "line 2, column 2: this mover is not one of the 2 players"},
        {"players: A, B, C\n[1]", "a payoff for each of the 3 players"},
        {"\"A [1]", "column 1: this quote is never closed"},
        {"[1, chance(0.5: 1, 0.4: 2)]",
         "column 5: the probabilities of this chance node (0.5, 0.4) sum to 0.9, not 1"},
        {"chance(3/2: 1, -1/2: 2)", "the probability -1/2 is negative"},
        {"chance(1/2: 1, 2)", "only 1 of the 2 moves"},
        {"[min <1> [1, 2], min <1> [3]]", "other moves than the first"},
        {"caf\xe9 [1]", "not UTF-8"},
        {"{\"children\": [1 2]}", "column 17: expected ',' or ']'"},
        {"{\"chidren\": [1]}", "unknown key 'chidren'"},
        {"{\"value\": 1, \"value\": 2}", "given twice"},
        {"{\"label\": \"x\"}", "expected a value or children for 'x'"},
        {"{\"value\": true}", "expected a number, but found 'true'"},
        {"{\"player\": \"max\", \"children\": [{\"p\": 1, \"value\": 1}]}", "but a player chooses"},
        {"EFG 1 R \"\" { \"A\" } t \"\" 0", "expected version 2"},
        {EFG "p \"\" 1 1 \"\" { \"a\" \"b\" } 0\nt \"\" 0\n",
         "line 3, column 1: expected a node (c, p or t), but the text ends"},
        {EFG "t \"\" 0 t \"\" 0", "since the tree is complete"},
        {EFG "t \"\" 1 \"\" { 1 }", "expected a payoff for player 2 of 2"},
        {EFG "t \"\" 1 \"\" { 1 2 3 }", "after one payoff for each player"},
        {EFG "t \"\" 4", "the name of the new outcome"},
        {EFG "p \"\" 3 1 \"\" { \"a\" } 0 t \"\" 0", "a player from 1 to 2"},
        {EFG "p \"\" 1 1 \"\" { \"a\" } 1 \"\" { 1 1 } t \"\" 1 \"\" { 1 2 }",
         "outcome 1 was described differently"},
        {EFG "p \"\" 1 1 \"\" { \"a\" } 0 p \"\" 1 1 \"\" { \"a\" \"b\" } 0",
         "information set 1 was described differently"},
        {EFG "\nc \"\" 1 \"\" { \"a\" 1/2 \"b\" 1/3 } 0 t \"\" 0 t \"\" 0",
         "line 2, column 1: the probabilities of this chance node (1/2, 1/3) sum to 5/6"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(faults); i++)
        require_bad_tree(faults[i].text, faults[i].expected);
    saddle_error error;
    assert_null(try_tree("\xff\xfe[\0001\0]\0", 8, &error));
    require_text(error.message, "not UTF-8");
}

static tree_recipe awkward(int round) {
    return (tree_recipe){.players = round % 4,
                         .depth = round % 5,
                         .most_moves = 3,
                         .most_payoff = 5,
                         .chance = round % 2,
                         .inner_payoffs = round % 3 == 0,
                         .estimates = round % 7 < 2,
                         .labels = round % 11 != 0};
}

TEST(a_round_trip_loses_nothing) {
    for (int round = 0; round < BY_LEVEL(500, 3000, 3000); round++) {
        saddle_tree *tree = random_tree(awkward(round), (uint64_t)round);
        require_round_trips(tree);
        saddle_tree_free(tree);
    }
}

TEST(max_and_min_keep_both_numbers_of_a_pair_that_does_not_cancel) {
    saddle_tree *tree =
        read_tree("players: Max, Min\n@1 += (1, 0) ~(5, 2)\n  (-1, 0)\n  (2, -3)\n");
    require_round_trips(tree);
    saddle_tree_free(tree);
}

TEST(damaged_text_is_refused_or_read_as_a_sound_tree) {
    static const char marks[] = "[](){}<>,:=~@\"'\\ \n-+/.0123456789e%#";
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < BY_LEVEL(3000, 9000, 9000); round++) {
        saddle_tree *tree = random_tree(awkward(round), (uint64_t)round);
        char *text = tree_as(tree, (saddle_format[]){SADDLE_FORMAT_TREE, SADDLE_FORMAT_JSON,
                                                     SADDLE_FORMAT_EFG}[random_below(&seed, 3)]);
        saddle_tree_free(tree);
        accepted += survives_damage(text, marks, &seed);
    }
    assert_true(accepted > 100);
}

static char *repeated(const char *before, const char *middle, const char *after, int count) {
    capture text;
    FILE *out = capture_start(&text);
    for (int i = 0; i <= 2 * count; i++)
        fputs(i < count ? before : i == count ? middle : after, out);
    return capture_end(&text, SADDLE_OK, NULL);
}

TEST(a_chain_100000_deep_is_solved_and_converted) {
    char *text = repeated("n [5, ", "7", "]", 100000);
    saddle_tree *tree = read_tree(text);
    assert_int_equal(tree->depth, 100000);
    require_round_trips(tree);
    saddle_tree_solution *solution = NULL;
    assert_int_equal(saddle_tree_solve(tree, &solution, NULL), SADDLE_OK);
    assert_string_equal(solution->payoffs[0].text, "5");
    assert_true(solution->exact && solution->payoffs[0].value == 5);
    saddle_error error;
    assert_int_equal(saddle_tree_explain(tree, NULL, stdout, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "limit of 4096 moves");
    saddle_tree_solution_free(solution);
    saddle_tree_free(tree);
    free(text);
}

TEST(tokens_and_line_ends_survive_the_sliding_window) {
    enum { LINES = 500000 };
    char *text = repeated("", "root\r\n", "  é -> -12345\r\n", LINES);
    saddle_tree *tree = read_tree(text);
    assert_int_equal(tree->leaf_count, LINES);
    for (node_id node = 1; node < tree->count; node++) {
        assert_string_equal(tree_text(tree, node, COLUMN_MOVE), "é");
        assert_true(fmpq_equal_si((fmpq *)tree_numbers(tree, node, COLUMN_PAYOFFS), -12345));
    }
    saddle_tree_free(tree);
    saddle_error error;
    text[strlen(text) - 3] = ')';
    assert_null(try_tree(text, strlen(text), &error));
    require_text(error.message, "line 500001, column 13");
    free(text);

    text = repeated("1", "", "1", 3000000);
    assert_null(try_tree(text, strlen(text), &error));
    require_text(error.message, "limit of a million bytes");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_notation_gives_each_thing_its_place),
        cmocka_unit_test(lists_and_formulas_are_read_however_they_are_typed),
        cmocka_unit_test(outlines_are_read_however_they_are_typed),
        cmocka_unit_test(probabilities_are_read_however_they_are_typed),
        cmocka_unit_test(json_is_read_in_any_order_and_with_exact_numbers),
        cmocka_unit_test(the_corners_of_gambits_format_are_read),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(a_round_trip_loses_nothing),
        cmocka_unit_test(max_and_min_keep_both_numbers_of_a_pair_that_does_not_cancel),
        cmocka_unit_test(damaged_text_is_refused_or_read_as_a_sound_tree),
        cmocka_unit_test(a_chain_100000_deep_is_solved_and_converted),
        cmocka_unit_test(tokens_and_line_ends_survive_the_sliding_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
