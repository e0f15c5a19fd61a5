/* Solving, explaining and classifying tables from the command line. */
#include "support/tables.h"
#include "support/viewers.h"

#define EXAMPLE(name) (SOURCE_FOLDER "/examples/tables/" name)
#define THIRDS "['1/3', '1/3', '1/3']"

static const char *solved(const char *game) {
    return output_of(saddle("solve", game, "--json"), 0);
}

static const char *classified(const char *game) {
    return output_of(saddle("classify", game, "--json"), 0);
}

TEST(the_textbook_tables) {
    require_json(
        solved(EXAMPLE("penalty.csv")),
        "{'maximin': '-1', 'minimax': '1', 'pure_equilibria': [], 'value': '1/3', 'exact': true, "
        "'complete': true, 'equilibria': [{'strategies': [" THIRDS ", " THIRDS
        "], 'payoffs': ['1/3', '-1/3']}]}");
    require_json(
        solved(EXAMPLE("penalty-sure-left.csv")),
        "{'value': '1', 'pure_equilibria': [[0, 0], [0, 1], [0, 2]], 'components': [[0, 1, 2]]}");
    require_json(solved(EXAMPLE("rock-paper-scissors.csv")),
                 "{'pure_equilibria': [], 'equilibria': [{'strategies': [" THIRDS ", " THIRDS
                 "], 'payoffs': ['0', '0']}]}");
    require_json(
        solved(EXAMPLE("prisoners-dilemma.csv")),
        "{'value': null, 'pure_equilibria': [[1, 1]], 'pareto_optimal': [[0, 0], [0, 1], [1, 0]], "
        "'best_responses': [[[1, 0], [1, 1]], [[0, 1], [1, 1]]], "
        "'equilibria': [{'strategies': [['0', '1'], ['0', '1']], 'payoffs': ['-2', '-2']}]}");
    const char *out = output_of(saddle("solve", EXAMPLE("prisoners-dilemma.csv")), 0);
    require_text(out, "silent is strictly dominated by betray");
    require_text(out, "(betray, betray) is not Pareto-optimal");
    require_text(output_of(saddle("solve", EXAMPLE("evening-out.md")), 0),
                 "Ann  opera 3/5, football 2/5");
}

TEST(a_constant_sum_has_a_value_and_any_number_may_play) {
    require_json(solved("matrix:[[(2,1),(0,3)],[(0,3),(1,2)]]"),
                 "{'value': '2/3', 'row_minima': ['0', '0']}");
    const char *three = "matrix:[[[[1,1,1],[0,0,0]]],[[[0,0,0],[2,2,2]]]]";
    require_json(solved(three), "{'pure_equilibria': [[0, 0, 0], [1, 0, 1]], 'complete': true}");
    require_text(output_of(saddle("solve", three), 0), "3 equilibria, counting mixed ones");
    require_json(
        output_of(saddle_reading("NFG 1 R \"\" { \"A\" } { 3 } 1 5 5", "solve", "-", "--json"), 0),
        "{'pure_equilibria': [[1], [2]], 'complete': true}");
}

TEST(weak_dominance_is_on_request) {
    const char *game = "matrix:[[(2,0),(0,0)],[(0,0),(2,0)],[(1,0),(1,0)],[(2,0),(-1,0)]]";
    require_json(solved(game), "{'dominance': {'weak': false, 'complete': true, 'steps': [], "
                               "'remaining': [[0,1,2,3], [0,1]]}}");
    require_text(output_of(saddle("solve", game, "--dominance", "weak"), 0),
                 "R4 is weakly dominated by R1");
    require_text(
        output_of(saddle("explain",
                         "matrix:[[(2,0),(0,0),(1,0)],[(0,0),(2,0),(1,0)],[(1,0),(1,0),(0,0)]]",
                         "--dominance", "weak"),
                  0),
        "R3 is weakly dominated by the mix R1 (1/2), R2 (1/2): it pays 1 = 1, 1 = 1, 0 < 1.");
}

TEST(a_profile_is_tested) {
    static const char *const spellings[] = {"1/2, 0, 1/2; C", "l=0.5, r=50%; 0 1 0",
                                            "[[1/2,0,1/2],[0,1,0]]"};
    for (size_t i = 0; i < SADDLE_LENGTH(spellings); i++)
        require_json(
            output_of(saddle("solve", EXAMPLE("penalty.csv"), "--json", "--profile", spellings[i]),
                      0),
            "{'is_equilibrium': false, 'payoffs': ['1', '-1'], 'gains': ['0', '1'], "
            "'best_deviations': [null, 0]}");
    require_text(
        output_of(saddle("solve", EXAMPLE("prisoners-dilemma.csv"), "--profile", "betray, betray"),
                  0),
        "This is an equilibrium");
    require_text(
        output_of(saddle("solve", EXAMPLE("prisoners-dilemma.csv"), "--profile", "silent betray"),
                  0),
        "gains 1 by switching to betray");
    require_json(output_of(saddle("solve", "matrix:[[[[1,1,1],[0,0,0]]],[[[0,0,0],[2,2,2]]]]",
                                  "--json", "--profile", "2/3 1/3; 1; 2/3 1/3"),
                           0),
                 "{'is_equilibrium': true, 'payoffs': ['2/3', '2/3', '2/3']}");
    require_refusal(saddle("solve", EXAMPLE("penalty.csv"), "--profile", "L; X"), "one of L, C, R");
    require_refusal(saddle("solve", EXAMPLE("penalty.csv"), "--profile", "L; .30 .33 .33"),
                    "sum to 0.96");
    require_refusal(saddle("solve", EXAMPLE("penalty.csv"), "--profile", "L; 2 -1 0"),
                    "is negative");
    require_refusal(saddle("solve", EXAMPLE("penalty.csv"), "--profile", "L"),
                    "each of the 2 players");
}

TEST(long_fractions_are_decimals_in_text_and_whole_in_json) {
    const char *game = "matrix:1000000007 0; 0 998244353";
    require_text(output_of(saddle("solve", game), 0), "R1 (≈0.4995607)");
    require_json(solved(game), "{'value': '998244359987710471/1998244360'}");
    require_json(
        output_of(saddle("solve", "matrix:1 0; 0 2", "--approximate", "--json"), 0),
        "{'exact': false, 'value': '0.666666666666667', 'value_bounds': ['0.6666666666666', "
        "'0.6666666666667']}");
    require_text(output_of(saddle("solve", "matrix:1 0; 0 2", "--approximate"), 0), "duality gap");
}

static char *large_table(slong size, bool zero_sum) {
    saddle_matrix *matrix = random_matrix(2, (slong[]){size, size}, 1000000, zero_sum, 2);
    char *text = matrix_as(matrix, SADDLE_FORMAT_CSV);
    saddle_matrix_free(matrix);
    return text;
}

TEST(a_table_too_large_for_all_gives_one_and_says_so) {
    char *text = large_table(50, false);
    require_json(output_of(saddle_reading(text, "solve", "-", "--json"), 0),
                 "{'complete': false, 'exact': true, 'stopped': false, 'components': null}");
    require_text(output_of(saddle_reading(text, "solve", "-", "--all", "--time", "50ms"), 3),
                 "The list is not complete");
    require_refusal(saddle_reading(text, "explain", "-"), "too large for a page");
    free(text);
    text = large_table(30, false);
    require_text(output_of(saddle_reading(text, "explain", "-", "--time", "1ms"), 3),
                 "was stopped");
    free(text);
    /* The limit counts reading too, which a slow build must still finish. */
    text = large_table(is_slow_build() ? 70 : 300, true);
    const char *out = output_of(saddle_reading(text, "solve", "-", "--time", "1ms"), 3);
    require_text(out, "Value: between");
    require_text(out, "was stopped");
    free(text);
}

TEST(bounds_and_gaps_keep_to_the_scale_of_the_payoffs) {
    require_json(
        output_of(saddle("solve", "matrix:1e-40 0; 0 2e-40", "--approximate", "--json"), 0),
        "{'value_bounds': ['6.666666666666e-41', '6.666666666667e-41']}");
    assert_null(strstr(
        output_of(saddle("solve", "matrix:1e400 0; 0 3.1234567e400", "--approximate", "--json"), 0),
        "inf"));
}

TEST(mixed_dominance_proves_the_travellers_dilemma_has_one_equilibrium) {
    enum { CLAIMS = 45, BONUS = 2 };
    saddle_matrix *matrix = random_matrix(2, (slong[]){CLAIMS, CLAIMS}, 0, false, 0);
    for (int player = 0; player < 2; player++)
        for (slong own = 0; own < CLAIMS; own++)
            for (slong other = 0; other < CLAIMS; other++)
                fmpq_set_si(matrix_cell(matrix, matrix_meeting(matrix, player, own, other)) +
                                player,
                            own == other  ? own
                            : own < other ? own + BONUS
                                          : other - BONUS,
                            1);
    saddle_matrix_finish(matrix, false);
    char *text = matrix_as(matrix, SADDLE_FORMAT_CSV);
    require_json(output_of(saddle_reading(text, "solve", "-", "--json"), 0),
                 "{'complete': true, 'components': [[0]], 'pure_equilibria': [[0, 0]]}");
    free(text);
    saddle_matrix_free(matrix);
}

TEST(the_working_has_margins_steps_and_a_graph) {
    const char *out = output_of(saddle("explain", "matrix:[[2,-1,4],[-3,5,0]]"), 0);
    require_text(out, "column max  [2]   5    4");
    require_text(out, "C3 is strictly dominated by C1: it concedes 4 > 2, 0 > -3.");
    require_text(out, "against C2  5 - 6p");
    require_text(out, "C1 from p = 0 to 8/11");
    require_text(out, "p = 8/11, where the value is 7/11");
    require_text(output_of(saddle("explain", "matrix:[[2,-3],[-1,5],[1,1]]"), 0),
                 "Column picks its lowest point");
    require_json(output_of(saddle("explain", "matrix:[[2,-1,4],[-3,5,0]]", "--json"), 0),
                 "{'value': '7/11'}");
    assert_null(strstr(
        output_of(saddle("explain", "matrix:[[2,-1],[-3,5]]", "--blank", "--format", "svg"), 0),
        "7/11"));
}

TEST(every_small_table_can_be_explained) {
    static const saddle_format formats[] = {SADDLE_FORMAT_TEXT, SADDLE_FORMAT_SVG,
                                            SADDLE_FORMAT_HTML, SADDLE_FORMAT_LATEX};
    for (uint64_t seed = 0; seed < 400; seed++) {
        uint64_t state = seed;
        int players = seed % 10 ? 2 : 1 + random_below(&state, 3);
        slong counts[3] = {1 + random_below(&state, 4), 1 + random_below(&state, 4), 2};
        saddle_matrix *matrix = random_matrix(players, counts, random_below(&state, 4),
                                              players == 2 && seed % 3 == 0, seed);
        saddle_explain_options options = {
            .size = sizeof options, .format = formats[seed % 4], .weak_dominance = seed % 7 < 3};
        capture text;
        saddle_error error;
        saddle_status status =
            saddle_matrix_explain(matrix, &options, capture_start(&text), NULL, &error);
        char *out = capture_end(&text, status, &error);
        require_text(out, "Solution");
        require(!strstr(out, "nan ") && !strstr(out, "inf "), "a number is not finite in\n%s", out);
        free(out);
        saddle_matrix_free(matrix);
    }
}

static const char *awkward_picture(const char *command, const char *format) {
    static char picture[1 << 16];
    snprintf(picture, sizeof picture, "%s",
             output_of(saddle_reading("</title><b>x\nA&B \\ <C>,50% \\input{x},$a_1$ "
                                      "#~\n[up],\"3,1\",\"0,0\"\n</table>,\"0,0\",\"1,3\"\n",
                                      command, "-", "--as", "matrix", "--format", format),
                       0));
    return picture;
}

static void require_labels(const char *shown) {
    static const char *const labels[] = {"</title><b>x", "A&B",  "<C>",     "50% \\input{x}",
                                         "$a_1$ #~",     "[up]", "</table>"};
    for (size_t i = 0; i < SADDLE_LENGTH(labels); i++)
        require_text(shown, labels[i]);
}

TEST(labels_stay_text_in_svg_and_html) {
    const char *page = awkward_picture("explain", "html");
    require_text(page, "&lt;/table&gt;");
    assert_null(strstr(page, "<b>"));
    require_labels(view_xml_text(awkward_picture("explain", "svg")));
}

TEST(labels_stay_text_in_latex) {
    require_labels(view_latex_text(awkward_picture("convert", "latex")));
    const char *text = view_latex_text(awkward_picture("explain", "latex"));
    require_labels(text);
    require_text(text, "Graphical solution");
}

TEST(games_of_every_kind_are_classified) {
    require_json(
        classified(EXAMPLE("rock-paper-scissors.csv")),
        "{'players': 2, 'discrete': true, 'finite': true, 'deterministic': true, 'sum': 'zero', "
        "'simultaneous': true, 'perfect_information': false, 'constant_sum': true, 'declared': "
        "false}");
    require_json(classified(EXAMPLE("prisoners-dilemma.csv")),
                 "{'sum': 'negative', 'constant_sum': false}");
    require_json(classified("matrix:[[(1,1),(0,2)]]"), "{'sum': 'positive', 'constant_sum': true}");
    require_json(classified("matrix:[[(1,1),(0,-2)]]"), "{'sum': 'mixed'}");
    require_json(classified("othello"), "{'players': 2, 'sum': 'zero', 'simultaneous': false, "
                                        "'perfect_information': true, 'declared': true}");
    require_json(classified(SOURCE_FOLDER "/examples/trees/bluff.tree"),
                 "{'deterministic': false, 'simultaneous': false, 'perfect_information': false, "
                 "'method': 'sequence-form'}");
    require_json(classified("tree:[min <s> [1, -1], min <s> [-1, 1]]"), "{'simultaneous': true}");
    require_json(classified("tree:[0, min <s> [1, -1], min <s> [-1, 1]]"),
                 "{'simultaneous': false}");
    require_json(classified("tree:[(1,2,3), [(0,0,0), (-1,0,0)]]"),
                 "{'players': 3, 'sum': 'mixed', 'method': 'backward-induction'}");
    require_text(output_of(saddle("classify", "nim"), 0), "declared by the game's rules");
}

TEST(options_that_do_not_apply_are_refused) {
    require_refusal(saddle("solve", "matrix:1 2", "--moves", "a"),
                    "--moves does not apply to a table");
    require_refusal(saddle("solve", "nim", "--approximate"), "does not apply");
    require_refusal(saddle("solve", "matrix:1 2", "--all", "--approximate"), "exact arithmetic");
    require_refusal(saddle("explain", "matrix:1 2", "--format", "dot"),
                    "svg, html, latex or beamer");
    require_refusal(saddle("convert", "matrix:1 2", "--format", "efg"), "csv, json, nfg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_tables),
        cmocka_unit_test(a_constant_sum_has_a_value_and_any_number_may_play),
        cmocka_unit_test(weak_dominance_is_on_request),
        cmocka_unit_test(a_profile_is_tested),
        cmocka_unit_test(long_fractions_are_decimals_in_text_and_whole_in_json),
        cmocka_unit_test(a_table_too_large_for_all_gives_one_and_says_so),
        cmocka_unit_test(bounds_and_gaps_keep_to_the_scale_of_the_payoffs),
        cmocka_unit_test(mixed_dominance_proves_the_travellers_dilemma_has_one_equilibrium),
        cmocka_unit_test(the_working_has_margins_steps_and_a_graph),
        cmocka_unit_test(every_small_table_can_be_explained),
        cmocka_unit_test(labels_stay_text_in_svg_and_html),
        cmocka_unit_test(labels_stay_text_in_latex),
        cmocka_unit_test(games_of_every_kind_are_classified),
        cmocka_unit_test(options_that_do_not_apply_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
