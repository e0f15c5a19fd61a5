/* The commands on trees, and the examples in examples/trees. */
#include "support/program.h"

#define EXAMPLE(name) (SOURCE_FOLDER "/examples/trees/" name ".tree")
#define explained(...) output_of(saddle("explain", "--json", __VA_ARGS__), 0)
#define solved(...) output_of(saddle("solve", "--json", __VA_ARGS__), 0)

TEST(alpha_beta_reads_and_skips_the_leaves_of_the_textbook) {
    require_json(explained(EXAMPLE("alpha-beta")),
                 "{'value': '5', 'leaves_visited': ['3', '5', '6', '1', '2'], 'path': [0, 0, 1], "
                 "'pruned': [[0, 1, 1], [1, 1]], 'leaves': 8, 'branching': 2, 'depth': 3}");
    require_json(explained(EXAMPLE("alpha-beta"), "--right-to-left"),
                 "{'value': '5', 'leaves_visited': ['-1', '0', '2', '9', '6', '5', '3'], "
                 "'pruned': [[1, 0, 0]]}");
    require_json(explained(EXAMPLE("alpha-beta"), "--algorithm", "minimax"),
                 "{'leaves_visited': ['3', '5', '6', '9', '1', '2', '0', '-1'], 'pruned': []}");
    require_json(explained(EXAMPLE("ragged")),
                 "{'value': '100', 'line': ['A', '1'], 'pruned': [[1, 2]]}");

    const char *text = output_of(saddle("explain", EXAMPLE("alpha-beta")), 0);
    require_text(text, "Go down to F, where Max moves. It inherits α = 5 from A.");
    require_text(text, "Cut, since α = 6 ≥ β = 5. E is worth at least 6.");
    require_text(text, "   ▼ B         ▼ C\n    5          ≤ 2\n");
    require_text(text, "▲ D   ▲ E   ▲ F   ▲ G\n 5    ≥ 6    2\n");
    require_text(text, "Best line: A → B → D → the leaf 5.\nLeaves read: 5 of 8.");
    require_text(text, "b = 2 and depth m = 3, a full tree costs b^m = 8");
}

TEST(each_convention_changes_what_it_should) {
    require_json(explained("tree:[[3,5],[3,1]]"), "{'pruned': [[1, 1]]}");
    require_json(explained("tree:[[3,5],[3,1]]", "--strict-cuts"), "{'pruned': []}");
    require_json(explained("tree:[[3,5],[2,9]]", "--root", "min"), "{'value': '5'}");
    require_text(output_of(saddle("explain", "tree:[[3,5],[2,9]]"), 0), "3    ≤ 2\n");
    require_text(output_of(saddle("explain", "tree:[[3,5],[2,9]]", "--fail-hard"), 0),
                 "3    ≤ 3\n");
    require_refusal(saddle("explain", "tree:max(1,2)", "--root", "min"), "'Max' moves first");
}

TEST(ii_nim_is_lost_for_the_first_player) {
    require_json(explained("nim:2,2,misere"), "{'value': '-1', 'nodes': 33, 'leaves': 14}");
    require_json(explained("nim:2,2,misere", "--up-to-symmetry"),
                 "{'value': '-1', 'nodes': 15, 'leaves': 6}");
    require_json(explained(EXAMPLE("ii-nim")), "{'value': '-1', 'nodes': 15, 'leaves': 6}");
    static const struct {
        const char *game, *to_move, *expected;
    } positions[] = {
        {"nim:1,2,misere", "min", "{'value': '-1'}"}, {"nim:0,2,misere", "min", "{'value': '-1'}"},
        {"nim:0,0,misere", "min", "{'value': '-1'}"}, {"nim:0,1,misere", "min", "{'value': '1'}"},
        {"nim:0,2,misere", "max", "{'value': '1'}"},  {"nim:1,1,misere", "max", "{'value': '1'}"},
        {"nim:0,0,misere", "max", "{'value': '1'}"},  {"nim:0,1,misere", "max", "{'value': '-1'}"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(positions); i++)
        require_json(explained(positions[i].game, "--root", positions[i].to_move),
                     positions[i].expected);
}

TEST(a_depth_limit_takes_estimates_but_a_finished_game_its_payoff) {
    require_json(explained(EXAMPLE("depth-limit")), "{'value': '2', 'estimated': false}");
    require_json(explained(EXAMPLE("depth-limit"), "--depth", "2", "--algorithm", "minimax"),
                 "{'value': '3', 'estimated': true, 'leaves_visited': ['3', '4', '1', '2']}");
    require_refusal(saddle("explain", EXAMPLE("depth-limit"), "--depth", "0"), "A, which has no");
    require_json(explained("tictactoe", "--moves", "a1 a2 b1 b2 c1", "--depth", "0"),
                 "{'value': '1', 'estimated': false}");
    require_json(explained("tictactoe", "--moves", "a1 a2 b1 b2", "--depth", "2"),
                 "{'value': '1', 'line': ['c1']}");
    /* X has a1-b1 one short and two other open lines; O has the middle row and a diagonal. */
    require_json(explained("tictactoe", "--moves", "a1 b2 b1", "--depth", "0"), "{'value': '1/5'}");
    require_json(explained("tictactoe", "--depth", "2", "--up-to-symmetry"),
                 "{'value': '1/10', 'line': ['b2', 'a1'], 'leaves': 12}");
}

TEST(every_built_in_game_is_explained_to_the_value_that_solve_proves) {
    static const char *const games[][2] = {
        {"tictactoe", "b2 b1 a1"}, {"connect4:4x4", "112244433"}, {"kalah:2,2", "1"},
        {"othello:4", "B1 A1 A2"}, {"nim:1,2,3", "3:1"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        json_t *proof = json_loads(solved(games[i][0], "--moves", games[i][1]), 0, NULL);
        char expected[64];
        snprintf(expected, sizeof expected, "{'value': '%s'}",
                 json_string_value(json_object_get(proof, "value")));
        require_json(explained(games[i][0], "--moves", games[i][1], "--levels", "1"), expected);
        json_decref(proof);
    }
}

TEST(chance_nodes_are_pruned_only_by_bounds) {
    require_json(explained(EXAMPLE("chance")), "{'value': '13/2', 'pruned': [[1, 0, 1], [1, 1]]}");
    require_json(explained(EXAMPLE("chance"), "--bounds", "none"),
                 "{'value': '13/2', 'pruned': []}");
    require_json(explained(EXAMPLE("chance"), "--bounds", "-100,100"), "{'pruned': [[1, 1, 1]]}");
    require_refusal(saddle("explain", EXAMPLE("chance"), "--bounds", "1,10"), "from 0 to 10");
}

TEST(solve_gives_the_strategy_at_every_node_and_its_ties) {
    require_json(solved(EXAMPLE("entry")),
                 "{'exact': true, 'payoffs': ['2', '2'], 'line': ['enter', 'share the market'], "
                 "'unique': true}");
    require_json(solved("tree:[(1,1), [(0,0), (2,0)]]"),
                 "{'payoffs': ['1', '1'], 'value': null, 'all_payoffs': [['1', '1'], ['2', '0']], "
                 "'strategy': [{'node': 0, 'name': 'A', 'player': 0, 'choice': 0, 'move': '0', "
                 "'ties': []}, {'node': 2, 'name': 'B', 'player': 1, 'choice': 0, 'move': '0', "
                 "'ties': [1]}]}");
    require_json(solved("tree:[~1/4, 0]"), "{'exact': false, 'value': '0.25'}");
    require_text(output_of(saddle("solve", EXAMPLE("entry")), 0),
                 "at B, after enter at A  Incumbent chooses share the market\n");
    require_text(output_of(saddle("solve", "tree:B[C[1], [2], [3]]"), 0), "at A  Min");
    require_text(output_of(saddle("solve", "tree:B[C[1], [2], [3]]"), 0), "at D  Min");
    require_refusal(saddle("explain", EXAMPLE("entry"), "--algorithm", "minimax"), "constant sum");
}

TEST(moves_lead_into_a_tree) {
    require_json(solved(EXAMPLE("entry"), "--moves", "Enter fight"), "{'payoffs': ['-1', '1']}");
    require_json(solved(EXAMPLE("entry"), "--position", "stay out"), "{'payoffs': ['0', '4']}");
    require_json(solved("tree:max += 10 [[3,5],[2,9]]", "--moves", "1"), "{'value': '12'}");
    require_refusal(saddle("solve", EXAMPLE("entry"), "--moves", "flee"),
                    "move 1 ('flee'): there is no such move; legal moves: 'stay out' 'enter'");
    require_refusal(saddle("solve", "tree:[min <1> [1,2], min <1> [3,4]]", "--moves", "0"),
                    "no subgame starts there");
}

TEST(a_random_tree_depends_on_its_seed_alone) {
    char first[4096];
    snprintf(first, sizeof first, "%s",
             strchr(output_of(
                        saddle("convert", "random-tree:3,2", "--format", "tree", "--seed", "7"), 0),
                    '['));
    require_text(
        output_of(saddle("convert", "random-tree:3,2", "--format", "tree", "--seed", "7"), 0),
        first);
    assert_null(
        strstr(output_of(saddle("convert", "random-tree:3,2", "--format", "tree"), 0), first));
    require_json(solved("random-tree:3,4,chance"), "{'leaves': 81, 'depth': 4}");
    require_refusal(saddle("solve", "random-tree:10,10"), "20 million leaves");
}

TEST(a_tree_comes_from_standard_input_and_converts) {
    const char *efg =
        output_of(saddle_reading("max(min(4,7),2)", "convert", "-", "--format", "efg"), 0);
    char kept[1024];
    snprintf(kept, sizeof kept, "%s", efg);
    assert_string_equal(output_of(saddle_reading(kept, "convert", "-", "--format", "tree"), 0),
                        "[[4, 7], 2]\n");
    require_refusal(saddle("convert", "tree:[1]"), "convert needs --format");
    require_refusal(saddle("solve", "missing.tree"), "cannot read missing.tree");
    require_refusal(saddle("solve", "[[1,2],[3,4]]"), "'tree:[[1,2],[3,4]]'");
    require_refusal(saddle("solve", "tree:[1]", "--batch", "-"),
                    "--batch does not apply to a tree");
    require_refusal(saddle("explain", "tree:[1]", "--out", "tree.png"), "not png");
}

TEST(what_is_too_large_is_refused_with_the_option_that_helps) {
    require_refusal(saddle("explain", "random-tree:3,7", "--format", "svg"), "--levels 5 draws");
    require_text(output_of(saddle("explain", "random-tree:3,7", "--levels", "1"), 0),
                 "… more below");
    require_text(output_of(saddle("explain", "random-tree:4,8"), 0), "Not drawn: a tree of 65,536");
    require_refusal(saddle("explain", "nim:1000000"), "give a --depth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_beta_reads_and_skips_the_leaves_of_the_textbook),
        cmocka_unit_test(each_convention_changes_what_it_should),
        cmocka_unit_test(ii_nim_is_lost_for_the_first_player),
        cmocka_unit_test(a_depth_limit_takes_estimates_but_a_finished_game_its_payoff),
        cmocka_unit_test(every_built_in_game_is_explained_to_the_value_that_solve_proves),
        cmocka_unit_test(chance_nodes_are_pruned_only_by_bounds),
        cmocka_unit_test(solve_gives_the_strategy_at_every_node_and_its_ties),
        cmocka_unit_test(moves_lead_into_a_tree),
        cmocka_unit_test(a_random_tree_depends_on_its_seed_alone),
        cmocka_unit_test(a_tree_comes_from_standard_input_and_converts),
        cmocka_unit_test(what_is_too_large_is_refused_with_the_option_that_helps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
