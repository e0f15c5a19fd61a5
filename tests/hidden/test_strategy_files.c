/* Saving a strategy, reading it back as a spreadsheet may have left it, and testing it. */
#include "support/folder.h"

#define KUHN LUA_EXAMPLE("hidden/kuhn")

static const run_result *test_file(const char *name) {
    return saddle("solve", KUHN, "--strategy", name, "--json");
}

TEST(a_saved_solution_is_an_equilibrium) {
    const char *names[] = {"kuhn.csv", "kuhn.json"};
    for (int i = 0; i < 2; i++) {
        output_of(saddle("solve", KUHN, "--out", names[i]), 0);
        require_json(output_of(test_file(names[i]), 0),
                     "{'method': 'strategy', 'gap': '0', 'payoffs': ['-1/18', '1/18']}");
        require_json(
            output_of(saddle("best", KUHN, "--moves", "J K bet", "--strategy", names[i], "--json"),
                      0),
            "{'method': 'strategy', 'best_move': 'call'}");
        require_refusal(saddle("solve", LUA_EXAMPLE("hidden/leduc"), "--strategy", names[i]),
                        "other");
    }
    output_of(saddle("match", KUHN, "--first", "strategy=kuhn.csv", "--second", "random"), 0);
}

/* Playing at random, each could gain what is known for Kuhn poker: 11/12 in all. */
TEST(a_poor_strategy_has_its_true_gap) {
    output_of(saddle("solve", KUHN, "--out", "kuhn.csv"), 0);
    output_of(shell("sed -E '1!s/,[^,]*,[^,]*$/,0.5,/' kuhn.csv >even.csv"), 0);
    require_json(output_of(test_file("even.csv"), 0),
                 "{'gap': '11/12', 'payoffs': ['1/8', '-1/8'], 'gains': ['3/8', '13/24']}");
}

TEST(files_as_people_save_them) {
    output_of(saddle("solve", KUHN, "--out", "kuhn.csv"), 0);
    const char *edits[] = {
        "sed 's/$/\\r/'",
        "sed '1s/^/\\xef\\xbb\\xbf/'",
        "sed '1i My strategy\\n' | sed G",
        "tr a-z A-Z",
        "sed 's/ = /\\xc2\\xa0= /'",
        "sed -E 's/,([^ ])/\\t\\1/g'",
        "sed -E 's/,([^ ])/;\\1/g; s/([0-9])[.]([0-9])/\\1,\\2/'",
        "(read -r head && echo \"$head\" && sort -r)",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(edits); i++) {
        char script[256];
        snprintf(script, sizeof script, "cat kuhn.csv | %s >saved.csv", edits[i]);
        output_of(shell(script), 0);
        require_json(output_of(test_file("saved.csv"), 0), "{'gap': '0'}");
    }
}

TEST(moves_that_are_numbers_may_be_spelled_afresh_and_long_decimals_are_rounded) {
    const char *game = "tree:players: A, B\nA\n  \"0.5\" -> B <x> [h -> (2,-2), H -> (0,0)]\n"
                       "  \"2\" -> B <x> [h -> (0,0), H -> (1,-1)]";
    output_of(shell("printf 'player;information set;move;probability\\nA;#1;0,50;0,333333333\\n"
                    ";;2,00;0,666666667\\nB;X;h;0,333333333\\n;;H;0,666666667\\n' >saved.csv"),
              0);
    require_json(output_of(saddle("solve", game, "--strategy", "saved.csv", "--json"), 0),
                 "{'is_equilibrium': true, 'exact': false}");
    output_of(shell("sed -i 's/0,333333333/0,333433333/; s/0,666666667/0,666566667/' saved.csv"),
              0);
    require_json(output_of(saddle("solve", game, "--strategy", "saved.csv", "--json"), 0),
                 "{'is_equilibrium': false}");
}

TEST(bad_files_are_refused_with_the_cause) {
    output_of(saddle("solve", KUHN, "--out", "kuhn.csv"), 0);
    const char *faults[][2] = {
        {"sed 1d", "needs the headings"},
        {"sed 2p", "listed twice"},
        {"sed 2,3d", "no move at"},
        {"sed 2s/check/raise/", "cannot be played there"},
        {"sed 2s/First/Third/", "is not in this game"},
        {"sed -E '2s/,[^,]*,[^,]*$/,1.5,/'", "no number from 0 to 1"},
        {"sed -E '2,3s/,[^,]*,[^,]*$/,0.3,/'", "sum to 0.6"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(faults); i++) {
        char script[256];
        snprintf(script, sizeof script, "%s kuhn.csv >bad.csv", faults[i][0]);
        output_of(shell(script), 0);
        require_refusal(test_file("bad.csv"), faults[i][1]);
    }
    require_refusal(test_file("/dev/zero"), "/dev/zero");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(a_saved_solution_is_an_equilibrium),
        folder_test(a_poor_strategy_has_its_true_gap),
        folder_test(files_as_people_save_them),
        folder_test(moves_that_are_numbers_may_be_spelled_afresh_and_long_decimals_are_rounded),
        folder_test(bad_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
