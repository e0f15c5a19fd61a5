/* Credible equilibria of the textbook's trees, their pictures, and testing what solve prints. */
#include "support/folder.h"
#include "support/requests.h"
#include "support/trees.h"
#include <math.h>

#define TREE(name) (SOURCE_FOLDER "/examples/trees/" name ".tree")
#define SIGNAL TREE("beer-quiche")

static const char price_war[] = "tree:players: Entrant, Incumbent\n"
                                "Entrant\n"
                                "  out -> (0,2)\n"
                                "  in -> Entrant\n"
                                "    low -> Incumbent <x> [low -> (-3,-1), high -> (1,-2)]\n"
                                "    high -> Incumbent <x> [low -> (-2,-1), high -> (3,1)]\n";

static void require_first(json_t *solution, size_t count, const char *expected) {
    const json_t *found = json_object_get(solution, "equilibria");
    assert_int_equal(json_array_size(found), count);
    char *text = json_dumps(json_array_get(found, 0), 0);
    require_json(text, expected);
    free(text);
    json_decref(solution);
}

TEST(an_empty_threat_is_named) {
    const char *credible = "{'payoffs': ['3', '1'], 'subgame_perfect': true}";
    require_first(request_json("solve", price_war), 3, credible);
    require_first(request_json("solve", price_war, "one", "true"), 1, credible);
    require_first(request_json("solve", price_war, "concept", "subgame-perfect"), 1, credible);
    require_json(output_of(saddle("solve", price_war, "--profile", "out | high; low", "--json"), 0),
                 "{'is_equilibrium': true, 'subgame_perfect': false, 'threat': {'subgame': 2, "
                 "'player': 1, 'information_set': 0, 'action': 0, 'better': 1}}");
    require_text(output_of(saddle("solve", price_war), 0), "the threat that Incumbent plays low");
}

/* The subgame is matching pennies, and any mix in it keeps the first player out. */
TEST(a_subgame_perfect_equilibrium_need_not_be_extreme) {
    require_first(
        request_json("solve",
                     "tree:@1 [(5, 5), @1 [@2 <s> [(1,0), (0,1)], @2 <s> [(0,1), (1,0)]]]"),
        3,
        "{'extreme': false, 'subgame_perfect': true, 'behaviour': [[['1', '0'], ['1/2', '1/2']], "
        "[['1/2', '1/2']]]}");
}

TEST(duplicate_strategies_count_once) {
    require_first(request_json("solve", "tree:@1 [@2 <s> [(2,2), (0,0)], @2 <s> [(2,2), (0,0)]]"),
                  1, "{'payoffs': ['2', '2']}");
}

TEST(beliefs_off_the_path_deter) {
    json_t *solution = request_json("solve", SIGNAL, "concept", "sequential");
    require_first(solution, 1, "{'beliefs': [[['1'], ['1']], [['9/10', '1/10'], ['1/2', '1/2']]]}");
}

TEST(the_typed_interface_has_the_same) {
    saddle_tree *tree = open_tree(SIGNAL);
    saddle_equilibria_options options = {.size = sizeof options,
                                         .solution_concept = SADDLE_CONCEPT_SEQUENTIAL};
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_tree_equilibria(tree, &options, &found, NULL), SADDLE_OK);
    const saddle_equilibrium *first = saddle_equilibria_at(found, 0);
    assert_true(first->exact && first->subgame_perfect == SADDLE_TRUTH_YES);
    assert_int_equal(first->belief_counts[1], 4);
    assert_string_equal(first->beliefs[1][1].text, "1/10");
    saddle_equilibria_free(found);
    saddle_tree_free(tree);

    saddle_input *chicken = open_input("matrix:[[(6,6),(2,7)],[(7,2),(0,0)]]");
    options.solution_concept = SADDLE_CONCEPT_CORRELATED;
    assert_int_equal(saddle_matrix_equilibria(chicken->matrix, &options, &found, NULL), SADDLE_OK);
    assert_string_equal(saddle_equilibria_at(found, 0)->payoffs[0].text, "21/4");
    assert_string_equal(saddle_equilibria_at(found, 0)->distribution[2].text, "1/4");
    saddle_equilibria_free(found);
    saddle_input_free(chicken);
}

TEST(an_infinite_tolerance_is_refused) {
    saddle_tree *tree = open_tree(SIGNAL);
    saddle_equilibria_options options = {
        .size = sizeof options, .profile = "beer | beer; duel | duel", .tolerance = INFINITY};
    saddle_equilibria *found = NULL;
    saddle_error error;
    assert_int_equal(saddle_tree_equilibria(tree, &options, &found, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "the tolerance must be a number");
    saddle_tree_free(tree);
}

TEST(a_lone_player_who_forgets_is_tested_as_behaviour) {
    const char *driver = "tree:players: Driver\n@1 <x> [0, @1 <x> [4, 1]]";
    require_json(output_of(saddle("solve", driver, "--profile", "1/3, 2/3", "--json"), 0),
                 "{'is_equilibrium': true, 'payoffs': ['4/3'], 'gains': ['0']}");
    require_json(output_of(saddle("solve", driver, "--profile", "0, 1", "--json"), 0),
                 "{'is_equilibrium': false, 'payoffs': ['1'], 'gains': ['1/3']}");
}

TEST(an_answer_that_is_no_profile_is_not_tested_as_one) {
    const char *chicken = "matrix:[[(6,6),(2,7)],[(7,2),(0,0)]]";
    const char *names[] = {"lottery.txt", "lottery.json"};
    for (int i = 0; i < 2; i++) {
        output_of(saddle("solve", chicken, "--concept", "correlated", "--out", names[i]), 0);
        require_refusal(saddle("solve", chicken, "--profile", names[i]),
                        "is a correlated equilibrium");
    }
}

TEST(an_answer_that_was_cut_short_is_not_tested) {
    enum { DEALS = 60 };
    FILE *out = fopen("pennies.efg", "w");
    assert_non_null(out);
    fputs("EFG 2 R \"\" { \"A\" \"B\" }\nc \"\" 1 \"\" {", out);
    for (int deal = 1; deal <= DEALS; deal++)
        fprintf(out, " \"%d\" 1/%d", deal, DEALS);
    fputs(" } 0\n", out);
    for (int deal = 1; deal <= DEALS; deal++) {
        fprintf(out, "p \"\" 1 %d \"\" { \"H\" \"T\" } 0\n", deal);
        for (int side = 0; side < 2; side++)
            fprintf(out, "p \"\" 2 %d \"\" { \"H\" \"T\" } 0\n%s\n%s\n", deal,
                    side ? "t \"\" 0" : "t \"\" 1 \"\" { 1 -1 }",
                    side ? "t \"\" 1 \"\" { 1 -1 }" : "t \"\" 0");
    }
    fclose(out);
    output_of(saddle("solve", "pennies.efg", "--out", "found.txt"), 0);
    require_refusal(saddle("solve", "pennies.efg", "--profile", "found.txt"), "was cut short");
    output_of(saddle("solve", "pennies.efg", "--out", "found.json"), 0);
    require_json(output_of(saddle("solve", "pennies.efg", "--profile", "found.json", "--json"), 0),
                 "{'is_equilibrium': true}");
}

TEST(the_absent_minded_driver) {
    require_json(
        output_of(saddle("solve", "tree:players: Driver\n@1 <x> [0, @1 <x> [4, 1]]", "--json"), 0),
        "{'value': '4/3', 'exact': true}");
}

TEST(the_picture_has_sets_probabilities_and_beliefs) {
    const char *links[][2] = {{"svg", "class=\"set\""},    {"html", "class=\"set\""},
                              {"dot", "constraint=false"}, {"latex", "controls"},
                              {"beamer", "controls"},      {"text", "◆ quiche"}};
    for (size_t i = 0; i < SADDLE_LENGTH(links); i++) {
        const char *out = output_of(saddle("explain", SIGNAL, "--format", links[i][0]), 0);
        require_text(out, links[i][1]);
        require_text(out, "beer (1)");
        require_text(out, "9/10");
    }
}

/* Its one equilibrium has irrational odds (after Nau, Gomez Canovas and Hansen, 2004). */
static const char irrational[] = "NFG 1 R \"\" { \"A\" \"B\" \"C\" } { 2 2 2 }\n"
                                 "3 0 2  0 1 0  0 2 0  1 0 0  1 0 0  0 3 0  0 1 0  2 0 3\n";

TEST(what_solve_prints_is_an_equilibrium) {
    const char *games[] = {
        SIGNAL,
        TREE("bluff"),
        price_war,
        file_with("three.nfg", irrational),
        "matrix:1000000007 0; 0 998244353",
        "tree:players: Driver\n@1 <x> [0, @1 <x> [4, 1]]",
        file_with("labels.json",
                  "{\"labels\": [[\"p=1\", \"Buy, hold\"], [\"enter the market with a very large "
                  "capacity\", \"t: 2\"]], \"payoffs\": [[[2,0],[0,1]],[[0,3],[1,0]]]}"),
        (SOURCE_FOLDER "/examples/tables/evening-out.md")};
    for (size_t i = 0; i < 2 * SADDLE_LENGTH(games); i++) {
        const char *name = i % 2 ? "found.json" : "found.txt";
        output_of(saddle("solve", games[i / 2], "--out", name), 0);
        require_json(output_of(saddle("solve", games[i / 2], "--profile", name, "--json"), 0),
                     "{'is_equilibrium': true}");
    }
    require_json(output_of(saddle("solve", "three.nfg", "--json"), 0),
                 "{'exact': false, 'complete': true}");
}

TEST(short_decimals_are_exact_unless_there_is_a_tolerance) {
    const char *game = "matrix:2 0; 0 1";
    const char *near = "R1 0.33, R2 0.67; 0.33, 0.67";
    require_json(output_of(saddle("solve", game, "--profile", near, "--json"), 0),
                 "{'is_equilibrium': false}");
    require_json(
        output_of(saddle("solve", game, "--profile", near, "--tolerance", "0.01", "--json"), 0),
        "{'is_equilibrium': true}");
    /* A long decimal makes no short one rough, in another mix or in its own. */
    const char *const far[][2] = {
        {game, "0.5, 0.5; 0.333333, 0.666667"},
        {"matrix:1 0 0; 0 1 0; 0 0 1", "0.3, 0.366667, 0.333333; 1/3, 1/3, 1/3"},
        {"matrix:1 0 0; 0 1 0; 0 0 1", "0.3, 0.366, 0.333; 1/3, 1/3, 1/3"},
        {"tree:max [min <s> [2, 0], min <s> [0, 1]]", "0.5, 0.5 |; 0.333333, 0.666667 |"}};
    for (size_t i = 0; i < SADDLE_LENGTH(far); i++)
        require_json(output_of(saddle("solve", far[i][0], "--profile", far[i][1], "--json"), 0),
                     "{'is_equilibrium': false}");
    require_json(
        output_of(saddle("solve", game, "--profile", "0.33, 0.66; 0.33, 0.66", "--json"), 0),
        "{'is_equilibrium': true}");
    require_json(
        output_of(saddle("solve", game, "--profile", "0.400000, 0.600000; 1/3, 2/3", "--json"), 0),
        "{'is_equilibrium': false}");
    require_refusal(saddle("solve", SIGNAL, "--profile", "beer | beer; duel"),
                    "2 information sets");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_threat_is_named),
        cmocka_unit_test(a_subgame_perfect_equilibrium_need_not_be_extreme),
        cmocka_unit_test(duplicate_strategies_count_once),
        cmocka_unit_test(beliefs_off_the_path_deter),
        cmocka_unit_test(the_typed_interface_has_the_same),
        cmocka_unit_test(an_infinite_tolerance_is_refused),
        cmocka_unit_test(the_absent_minded_driver),
        cmocka_unit_test(the_picture_has_sets_probabilities_and_beliefs),
        cmocka_unit_test(a_lone_player_who_forgets_is_tested_as_behaviour),
        folder_test(an_answer_that_is_no_profile_is_not_tested_as_one),
        folder_test(an_answer_that_was_cut_short_is_not_tested),
        folder_test(what_solve_prints_is_an_equilibrium),
        cmocka_unit_test(short_decimals_are_exact_unless_there_is_a_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
