/* `mark` takes every answer that is right, and names the first step of one that is not. */
#include "support/folder.h"
#include "support/requests.h"
#include "support/trees.h"
#include "text/phrase.h"

static const char textbook[] = "tree:[[[3,5],[6,9]],[[1,2],[0,-1]]]";

static bool is_right(const char *game, const char *answer) {
    json_t *marks = request_json("mark", game, "answer", answer);
    bool right = json_is_true(json_object_get(marks, "right"));
    assert_int_equal(right, json_array_size(json_object_get(marks, "mistakes")) == 0);
    json_decref(marks);
    return right;
}

static void require_marks(const char *game, const char *const *answers, bool right) {
    for (; *answers; answers++)
        require(is_right(game, *answers) == right, "%s is not marked %s for %s", *answers,
                right ? "right" : "wrong", game);
}

#define require_right(game, ...) require_marks(game, (const char *[]){__VA_ARGS__, NULL}, true)
#define require_wrong(game, ...) require_marks(game, (const char *[]){__VA_ARGS__, NULL}, false)

static void require_own_answers_right(const char *game) {
    static const char *const commands[] = {"explain", "solve"};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++) {
        char *answer = request_text(commands[i], game);
        require_right(game, answer);
        free(answer);
    }
}

static char *game_of(const saddle_tree *tree) {
    char *text = tree_as(tree, SADDLE_FORMAT_JSON);
    capture game;
    fprintf(capture_start(&game), "tree:%s", text);
    free(text);
    return capture_end(&game, SADDLE_OK, NULL);
}

TEST(what_explain_and_solve_give_is_right) {
    for (int i = 0; i < trial_count(120); i++) {
        tree_recipe recipe = {.players = i % 3 ? 0 : 3,
                              .depth = 3,
                              .most_moves = 3,
                              .most_payoff = 3,
                              .chance = i % 2,
                              .inner_payoffs = i % 5 == 0};
        saddle_tree *tree = random_tree(recipe, (uint64_t)i);
        char *game = game_of(tree);
        require_own_answers_right(game);
        free(game);
        saddle_tree_free(tree);

        uint64_t seed = (uint64_t)i;
        phrase table = {"matrix:[["};
        for (int cell = 0; cell < 9; cell++) {
            int own = random_below(&seed, 4);
            table =
                saddle_phrase("%s(%d,%d)%s", table.text, own, i % 2 ? -own : random_below(&seed, 4),
                              cell == 8       ? "]]"
                              : cell % 3 == 2 ? "],["
                                              : ",");
        }
        require_own_answers_right(table.text);
    }
}

/* Follows a pure strategy, given as the digits of a number. NO_NODE if someone would deviate. */
static node_id outcome_of(const saddle_tree *tree, node_id node, unsigned *digits) {
    if (tree_is_leaf(tree, node))
        return node;
    node_id ends[2] = {0};
    unsigned count = 0;
    FOR_CHILDREN (tree, node, child)
        ends[count++] = outcome_of(tree, child, digits);
    node_id chosen = ends[count > 1 && *digits % 2];
    *digits /= 2;
    int mover = tree_mover(tree, node);
    for (unsigned i = 0; i < count; i++)
        if (ends[i] == NO_NODE || chosen == NO_NODE ||
            fmpq_cmp(tree_numbers(tree, ends[i], COLUMN_PAYOFFS) + mover,
                     tree_numbers(tree, chosen, COLUMN_PAYOFFS) + mover) > 0)
            return NO_NODE;
    return chosen;
}

TEST(a_path_is_right_just_if_some_subgame_perfect_strategy_follows_it) {
    int counts[2] = {0};
    for (int i = 0; i < trial_count(150); i++) {
        saddle_tree *tree = random_tree(
            (tree_recipe){.players = i % 2 * 2, .depth = 3, .most_moves = 2, .most_payoff = 1},
            (uint64_t)i);
        char *game = game_of(tree);
        bool is_reached[15] = {0};
        for (unsigned strategy = 0; strategy < 1U << 7; strategy++) {
            node_id end = outcome_of(tree, 0, &(unsigned){strategy});
            if (end != NO_NODE)
                is_reached[end] = true;
        }
        for (node_id leaf = 0; leaf < tree->count; leaf++) {
            if (!tree_is_leaf(tree, leaf))
                continue;
            phrase path = {""};
            for (node_id node = leaf; node > 0; node = tree_parent(tree, node))
                path = saddle_phrase("%u %s", saddle_tree_child_index(tree, node), path.text);
            require(is_right(game, saddle_phrase("path: %s", path.text).text) == is_reached[leaf],
                    "%s in %s", path.text, game);
            counts[is_reached[leaf]]++;
        }
        free(game);
        saddle_tree_free(tree);
    }
    assert_true(counts[0] > 0 && counts[1] > 0);
}

TEST(cuts_may_be_named_in_any_way) {
    require_right(textbook, "pruned: 9, G", "Pruned = g and the leaf 9", "cuts: 9 0 -1",
                  "{\"pruned\": [[1,1],[0,1,1]]}", "pruned: [[0,1,1], [1,1,0], [1,1,1]]",
                  "pruned: 0 1 1; 1 1", "{\"pruned\": [\"G\", 9]}",
                  "leaves visited: 3, 5, 6, 1, 2");
    require_wrong(textbook, "pruned: G", "pruned: 9, G, 2", "pruned: none", "pruned: 9, 0",
                  "pruned: 9, Z", "{\"pruned\": [[1,1],[0,1,7]]}", "leaves_visited: 3 5 6 9 1 2",
                  "leaves_visited: 3 5 6 1", "leaves_visited: 3 5 6 1 2 0");
}

TEST(values_and_lines_may_be_written_as_on_paper) {
    require_right(textbook,
                  "Ann's homework\r\n\r\nVALUE: 5\r\nBest line: A → B → D → the leaf 5.\r\n",
                  "line: B, D, 5", "best_move: b", "best_move: 0", "B = 5\nE ≥ 6\nC <= 2", "E: 9",
                  "E: 6", "values: A=5, E>=6, C ≤ 2", "{\"values\": {\"D\": 5.0}}");
    require_wrong(textbook, "value: 5.1", "value:", "line: B, D", "line: B, E, 9", "best_move: C",
                  "E ≤ 6", "G: 4", "values: A=5, B=6", "nodes: 14");
    require_right("tree:[[3,5],[3,9]]", "best_move: B", "best_move: C",
                  "{\"line\": [\"1\", \"0\"]}");
    require_right("tree:[chance(1/3: 1, 2/3: 0), 0]", "value: 1/3", "value: 0.33", "value: 0,333",
                  "value: 33%");
    require_wrong("tree:[chance(1/3: 1, 2/3: 0), 0]", "value: 0.3", "value: 0.34");
    require_right(SOURCE_FOLDER "/examples/trees/entry.tree",
                  "line: enter, share the market\npayoffs: (2, 2)");
    require_right("nim:1,2", "value: 1\nbest_move: 2:1");
}

TEST(the_first_wrong_step_comes_first_with_its_reason) {
    const char *marks =
        output_of(saddle("mark", textbook, "--answer", "value: 9\npruned: G\nC = 1"), 0);
    require_text(marks, "3 mistakes.\n  Step 9: The answer misses a cut, and reads the leaf 9 "
                        "under E. Cut, since α = 6 ≥ β = 5.");
    require_text(output_of(saddle("mark", textbook, "--answer", "pruned: 5, 9, G"), 0),
                 "Step 5: The answer cuts the leaf 5 under D, which is searched. At D, α = 3 is "
                 "still below β = +∞");
    require_text(
        output_of(saddle("mark", "tree:[[3,5],[3,9]]", "--answer", "pruned: none", "--json"), 0),
        "fits cutting only when α > β");
    require_text(
        output_of(saddle("mark", "tree:[[3,5],[3,9]]", "--answer", "pruned: none", "--strict-cuts"),
                  0),
        "Right.");
}

TEST(any_equilibrium_is_right) {
    const char *mixed = "matrix:[[3,-1],[-2,1]]";
    require_right(mixed, "value: 0.14\nrow: 3/7, 4/7\ncolumn: 0.29 0.71",
                  "strategies: R1 (3/7), R2 (4/7); C2=5/7, C1=2/7", "saddle points: none",
                  "maximin: -1\nrow minima: -1, -2");
    require_wrong(
        mixed, "row: 1/2, 1/2", "column: 3/7, 4/7", "row: 0.4, 0.6", "row: 3/7, 3/7",
        "saddle_point: R1, C2", "strategies: R1; C1", "minimax: -1", "{\"equilibria\": []}",
        "{\"strategies\": [[\"3/7\", \"4/7\"], [\"2/7\", \"5/7\"]], \"payoffs\": [1, -1]}");
    /* These lie between the extreme ones. */
    const char *many = "matrix:[[1,1,1],[1,-1,1],[1,1,-1]]";
    require_right(many, "column: 1/5, 2/5, 2/5", "column: 0.33, 0.33, 0.33",
                  "saddle_point: (R1, C3)", "saddle_points: (R1,C3), (R1,C1), (R1,C2)");
    require_wrong(many, "saddle_points: (R1, C3)",
                  "{\"pure_equilibria\": [[0,0],[0,1],[0,2],[1,0]]}");
    const char *evening = "matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]";
    require_right(evening, "equilibrium: R2, C2", "row: 2/3, 1/3\ncolumn: 1/3, 2/3",
                  "payoffs: 1, 2");
    require_wrong(evening, "equilibrium: R1, C2", "row: R1",
                  "{\"equilibria\": [{\"strategies\": [[1,0],[1,0]]}], \"complete\": true}");
}

TEST(floating_point_is_right_as_far_as_it_goes) {
    const char *thirds = "matrix:[[2,0],[0,1]]";
    require_right(thirds, "row: 0.3333333333333333, 0.6666666666666666",
                  "{\"value\": 0.6666666666666669}");
    require_wrong(thirds, "value: 0.6666666666", "value: 0.6666666766666666");
    const char *irrational = "matrix:{\"payoffs\": [[[[0,3,4],[3,2,3]],[[6,0,2],[-1,-2,3]]],"
                             "[[[5,0,4],[2,6,-3]],[[5,5,-3],[-3,1,-2]]]]}";
    require_right(irrational, "strategies: 0.5426, 0.4574; 0.2108, 0.7892; 0.8712, 0.1288",
                  "strategies: 0.54, 0.46; 0.21, 0.79; 0.87, 0.13\npayoffs: 4.11, 1.91, 0.62");
    require_wrong(irrational, "strategies: 0.55, 0.45; 0.21, 0.79; 0.87, 0.13");
    char *own = request_text("solve", irrational);
    require_right(irrational, own);
    free(own);
}

TEST(what_solve_gives_with_its_options_is_right) {
    static const char *const cases[][3] = {
        {"matrix:[[(3,3),(0,5)],[(5,0),(1,1)]]", "dominance", "none"},
        {"matrix:[[2,0,4],[0,7,1]]", "approximate", NULL},
        {"matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]", "concept", "logit"},
        {SOURCE_FOLDER "/examples/trees/beer-quiche.tree", "concept", "nash"},
        {SOURCE_FOLDER "/examples/trees/bluff.tree", "concept", "sequential"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        char *own = request_text("solve", cases[i][0], cases[i][1], cases[i][2]);
        require_right(cases[i][0], own);
        free(own);
    }
}

TEST(an_empty_object_is_no_right_answer) {
    const char *tree = "tree:[[3,5],[2,9]]";
    require_wrong(tree, "{\"leaves\": {}}", "{\"steps\": [{},{},{},{},{},{},{},{},{},{}]}");
    require_wrong("matrix:[[3,-1],[-2,1]]", "{\"row_minima\": {}}");
}

TEST(an_equilibrium_counts_once_and_its_payoffs_are_tested_with_it) {
    const char *evening = "matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]";
    require_right(evening, "{\"equilibria\": [\"R1; C1\", \"R2; C2\", \"2/3, 1/3; 1/3, 2/3\"], "
                           "\"complete\": true}");
    require_wrong(evening,
                  "{\"equilibria\": [\"R1; C1\", \"R2; C2\", [[1,0],[1,0]]], \"complete\": true}",
                  "{\"payoffs\": [9,9], \"strategies\": {\"strategies\": [[1,0],[1,0]]}}",
                  "equilibrium: R1, C1\npayoffs: 1, 2");
    /* It lies between two extreme ones, which pay Row 1 and 3. */
    require_right("matrix:[[(1,1),(3,1)],[(0,0),(0,0)]]",
                  "equilibrium: R1; 1/2, 1/2\npayoffs: 2, 1");
}

TEST(dominated_strategies_may_go_in_any_order_that_holds) {
    const char *game = "matrix:[[(1,0),(1,2),(0,1)],[(0,3),(0,1),(2,0)]]";
    require_right(game, "eliminated: C3, R2, C1\nremaining: R1, C2", "remaining: (R1, C2)");
    require_wrong(game, "eliminated: R2, C3, C1", "eliminated: C3, R2", "eliminated: C3, C3",
                  "remaining: R1, C1, C2");
    require_right("matrix:[[(3,3),(0,5)],[(5,0),(1,1)]]", "eliminated: R1 C1", "eliminated: C1 R1");
    require_right("matrix:[[3,0],[0,3],[1,1]]", "eliminated: R3");
    require_text(output_of(saddle("mark", game, "--answer", "eliminated: R2"), 0),
                 "Step 1: The answer removes R2, which is not dominated at that point: it is a "
                 "best response in (R2,");
}

TEST(a_class_is_marked_however_its_spreadsheet_was_saved) {
    static const char *const sheets[] = {
        "student,value,pruned\nAnn,5,\"9, G\"\n=Bo,6,G\n",
        "\xef\xbb\xbfQuiz 2;;\r\n\r\nTimestamp;NAME;Value;Pruned\r\n9:00;Ann;5,0;9, "
        "G\r\n;;;\r\n9:05;=Bo;6;G\r\n",
        "Email\tName\tValue\tPruned\na@x\tAnn\t5\t9, G\nb@x\t'=Bo\t6\tG",
        "[{\"student\": \"Ann\", \"value\": 5, \"pruned\": [9, \"G\"]}, {\"student\": \"=Bo\", "
        "\"value\": 6, \"pruned\": \"G\"}]"};
    for (size_t i = 0; i < SADDLE_LENGTH(sheets); i++)
        require_text(
            output_of(
                saddle_reading(sheets[i], "mark", textbook, "--answer", "-", "--format", "csv"), 0),
            "\n\"Ann\",,1,0,0,,\"\"\n\"'=Bo\",,0,2,0,9,\"The answer misses a cut");
    require_refusal(saddle("mark", textbook, "--answer", "student,prunned\nAnn,G\n"),
                    "Did you mean 'pruned'?");
    require_refusal(saddle("mark", textbook, "--answer", "student,pruned\nAnn,9,G\n"),
                    "row 2 has more cells");
}

TEST(each_student_is_marked_on_their_own_version) {
    json_t *set =
        request_json("exercise", "saddle-point", "students", "3", "count", "2", "seed", "8");
    capture rows;
    FILE *out = capture_start(&rows);
    fputs("Student,Exercise,Value,Saddle point\nZed,1,4,\n", out);
    for (int i = 0; i < 4; i++) {
        const json_t *each = json_array_get(json_object_get(set, "exercises"), (size_t)i);
        json_t *solved = request_json("solve", json_string_value(json_object_get(each, "game")));
        const char *value = NULL;
        int cell[2];
        assert_int_equal(json_unpack(solved, "{s:s, s:[[ii]]}", "value", &value, "pure_equilibria",
                                     cell, cell + 1),
                         0);
        fprintf(out, "student %d,%d,%s,R%d C%d\n", 1 + i / 2, 1 + i % 2, i == 2 ? "99" : value,
                cell[0] + 1, cell[1] + 1);
        json_decref(solved);
    }
    json_decref(set);
    char *class = capture_end(&rows, SADDLE_OK, NULL);
    output_of(saddle("exercise", "saddle-point", "--students", "3", "--count", "2", "--seed", "8",
                     "--out", "set.json"),
              0);
    const char *marks = output_of(saddle_reading(class, "mark", "set.json", "--answer", "-"), 0);
    free(class);
    require_text(marks, "student 1, exercise 1: Right.\nstudent 1, exercise 2: Right.\nstudent 2, "
                        "exercise 1: 1 mistake.");
    require_text(marks, "Zed: 1 mistake.\n  student: The set has no one exercise");
    require_text(
        marks,
        "Student 3, exercise 2: 1 mistake.\n  student: There is no answer.\n\nRight: 3 of 7.");
    require_text(output_of(saddle_reading("student: Student 1\nexercise: 1\nvalue: 0\n", "mark",
                                          "set.json", "--answer", "-"),
                           0),
                 "saddle_point: This was asked for, and is not given.");
}

TEST(what_students_really_type_is_read_as_they_mean_it) {
    require_right(textbook, "pruned: E->9, C→G", "pruned: E-9 & C-G", "pruned: 9 (under E), G",
                  "pruned: 9, 0; -1", "line: A-B-D-5", "line: A > B => D > 5", "value: v = 5",
                  "pruned: 9, 0, - 1", "line: B - D - 5", "G: pruned", "G: x",
                  "strategy: A: B, B: D", "```json\n{\"value\": 5}\n```\n");
    require_wrong(textbook, "{\"strategy\": null}", "strategy: A: C", "value: 5, 5", "value: 5 = 6",
                  "value: - 5", "value: > 5", "value ≥ 5", "B: x");
    require_right("tree:[[3,5],[2,3]]", "pruned: 3 under C", "pruned: C -> 3");
    require_right("tree:[[3,5],[4,6]]", "pruned: None.", "pruned: no cuts", "pruned: n/a");
    require_right("tree:S(L(1,0),R(-1,5))", "line: L → the leaf 0", "line: L, 0",
                  "{\"line\": [\"L\", \"1\"]}");
    require_wrong("tree:S(L(1,0),R(-1,5))", "line: L → the leaf 1");
    require_text(output_of(saddle("mark", textbook, "--answer", "cuts: 2"), 0),
                 "a count or a leaf");
    require_right("tree:[1,0]", "best_move: the leaf 1");
    require_right("tree:[chance(1/3: 4, 2/3: 0), 0]", "value: 4 / 3", "value: 1 1/3",
                  "value: 4/3 = 1.33");
    const char *tied = "tree:S(A((3,1),(0,1)), B((2,2),(1,0)))";
    require_right(tied, "A: (0,1)", "S: (2,2)", "strategy: S: B", "payoffs: 2,2\nbest_move: B");
    require_wrong(tied, "payoffs: 2,2\nbest_move: A", "S: (0,1)", "S: 3");
    require_right("matrix:[[3,-1],[-2,1]]", "row: p = 3/7", "row: 3/7", "row: 3/7 R1, 4/7 R2",
                  "row: 0,43; 0,57", "saddle_point: No saddle point");
    require_right("matrix:[[0,1,2],[5,3,4],[1,0,9]]", "saddle_point: R2C2",
                  "saddle_point: (C2, R2)");
    require_text(output_of(saddle("mark", "matrix:[[0,1,2],[5,3,4],[1,0,9]]", "--answer",
                                  "saddle_point: (1,1)"),
                           0),
                 "not understood");
    require_text(
        output_of(saddle("mark", "matrix:[[3,-1],[-2,1]]", "--answer", "value: 01-Jul"), 0),
        "made a date");
    const char *evening = "matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]";
    require_right(evening, "equilibria: (R1,C1), (R2,C2)",
                  "equilibria: R1; C1; 2/3, 1/3; 1/3, 2/3");
    require_wrong(evening, "equilibria: (R1,C1), (R2,C1)", "row: R1\ncolumn: C1\nvalue: 1,2");
    const run_result *run =
        saddle("mark", textbook, "--answer",
               "Surname,First name,Value,Notes\nLee,Ann,5,late\nOverall average,,5,\n");
    require_text(output_of(run, 0), "Ann Lee: Right.\n\nRight: 1 of 1.");
    require_text(run->err, "'notes' is no key");
}

TEST(what_is_no_answer_is_refused) {
    require_refusal(saddle("mark", textbook), "mark needs --answer");
    require_refusal(saddle("mark", textbook, "--answer", "valeu: 5"), "Did you mean 'value'?");
    require_refusal(saddle("mark", textbook, "--answer", "{\"title\": \"x\"}"), "nothing to mark");
    require_refusal(saddle("mark", textbook, "--answer", "{\"value\": 5"), "line 1, column");
    require_refusal(saddle("mark", textbook, "--answer", "value: 5\nvalue: 6"), "twice");
    require_refusal(saddle("mark", textbook, "--answer", "absent.txt"), "cannot read absent.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_explain_and_solve_give_is_right),
        cmocka_unit_test(a_path_is_right_just_if_some_subgame_perfect_strategy_follows_it),
        cmocka_unit_test(cuts_may_be_named_in_any_way),
        cmocka_unit_test(values_and_lines_may_be_written_as_on_paper),
        cmocka_unit_test(the_first_wrong_step_comes_first_with_its_reason),
        cmocka_unit_test(any_equilibrium_is_right),
        cmocka_unit_test(floating_point_is_right_as_far_as_it_goes),
        cmocka_unit_test(what_solve_gives_with_its_options_is_right),
        cmocka_unit_test(an_empty_object_is_no_right_answer),
        cmocka_unit_test(an_equilibrium_counts_once_and_its_payoffs_are_tested_with_it),
        cmocka_unit_test(dominated_strategies_may_go_in_any_order_that_holds),
        cmocka_unit_test(a_class_is_marked_however_its_spreadsheet_was_saved),
        folder_test(each_student_is_marked_on_their_own_version),
        cmocka_unit_test(what_students_really_type_is_read_as_they_mean_it),
        cmocka_unit_test(what_is_no_answer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
