/* Files that a release wrote must open whole in every later one. Never edit or renew a sample: a
 * release that changes a format adds a folder of its own. */
#include "support/folder.h"

#define SAMPLES SOURCE_FOLDER "/tests/formats"

/* Opening a store may migrate it, so the tests work on copies. */
static int copy_samples(void **state) {
    return folder_enter(state) ||
           shell_run("", "cp \"$1\"/[0-9]*/* . && chmod u+w *", SAMPLES)->status;
}

TEST(weights) {
    const char *out = output_of(
        saddle("eval", "kalah", "--moves", "3 6", "--weights", "weights.json", "--json"), 0);
    require_json(out, "{'score': 1.78528}");
}

TEST(a_book_of_a_built_in_game) {
    const char *out = output_of(
        saddle("solve", "connect4:5x4", "--store", "book.db", "--book-depth", "2", "--json"), 0);
    require_json(out, "{'value': '0', 'nodes': 0, 'complete': true}");
    out = output_of(saddle("best", "connect4:5x4", "--moves", "1", "--store", "book.db", "--json"),
                    0);
    require_json(out, "{'method': 'book', 'proven': true, 'nodes': 0}");
}

TEST(a_store_of_a_script) {
    const char *out = output_of(saddle("solve", "rules.lua", "--store", "rules.db", "--json"), 0);
    require_json(out, "{'proven': true, 'nodes': 0}");
}

/* Each holds the same game as the first of its kind. */
static void require_same_game(const char *const *names, const char *format, const char *solution) {
    char *first = strdup(output_of(saddle("convert", names[0], "--format", format), 0));
    for (; *names; names++) {
        assert_string_equal(output_of(saddle("convert", *names, "--format", format), 0), first);
        require_json(output_of(saddle("solve", *names, "--json"), 0), solution);
    }
    free(first);
}

TEST(trees) {
    require_same_game((const char *[]){"hidden.tree", "hidden.json", "hidden.efg", NULL}, "tree",
                      "{'value': '1/3'}");
    require_same_game((const char *[]){"estimates.tree", "estimates.json", "estimates.efg", NULL},
                      "tree", "{'value': '2'}");
    require_json(output_of(saddle("explain", "estimates.tree", "--depth", "1", "--json"), 0),
                 "{'value': '3'}");
}

TEST(tables) {
    require_same_game((const char *[]){"table.json", "table.nfg", "table.csv", "table.md", NULL},
                      "csv", "{'pure_equilibria': [[0, 0], [1, 1]], 'complete': true}");
}

/* The sets of the first are named by views, and those of the second by all that is remembered. */
TEST(strategies) {
    const char *samples[][2] = {
        {"kuhn.lua", "kuhn.csv"}, {"kuhn.lua", "kuhn.json"}, {"dice.lua", "dice.csv"}};
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++)
        require_json(
            output_of(saddle("solve", samples[i][0], "--strategy", samples[i][1], "--json"), 0),
            "{'gap': '0'}");
}

TEST(a_network) {
    require_json(output_of(saddle("eval", "nim:3,4", "--weights", "nim.net", "--json"), 0),
                 "{'score': 0.069801006}");
}

TEST(a_set_of_exercises) {
    file_with("answers.csv", "student,value,line,pruned\nStudent 1,14,0 1,11\nStudent 2,4,,\n");
    const char *marks =
        output_of(saddle("mark", "exercises.json", "--answer", "answers.csv", "--json"), 0);
    require_text(marks, "\"student\": \"Student 1\", \"exercise\": 1, \"right\": true");
    require_text(marks, "\"student\": \"Student 2\", \"exercise\": 1, \"right\": false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(strategies, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(a_network, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(a_set_of_exercises, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(weights, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(a_book_of_a_built_in_game, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(a_store_of_a_script, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(trees, copy_samples, folder_leave),
        cmocka_unit_test_setup_teardown(tables, copy_samples, folder_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
