/* What is only an estimate stays one, whatever it is converted to. */
#include "support/trees.h"

static const char *const formats[] = {"tree", "json", "efg", "csv", "nfg", "markdown"};

static void require_exactness(const char *converted, bool exact) {
    char *text = strdup(converted);
    require_json(output_of(saddle_reading(text, "solve", "-", "--json"), 0),
                 exact ? "{'exact': true}" : "{'exact': false}");
    free(text);
}

TEST(a_tree_with_estimates_never_comes_back_exact) {
    static const char *const trees[] = {
        "tree:max [a -> min <s> [x -> ~1, y -> 0], b -> min <s> [x -> 0, y -> ~1]]",
        "tree:title: Café\n[~1, 2]",
        "tree:min [~1, 2]",
        "tree:[~(1, 2), [(0, 0), (3, 1)]]",
        "tree:~1",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(trees); i++)
        for (size_t format = 0; format < SADDLE_LENGTH(formats); format++)
            require_exactness(
                output_of(saddle("convert", trees[i], "--format", formats[format]), 0), false);
}

TEST(a_game_cut_off_at_a_depth_never_comes_back_exact) {
    for (size_t format = 0; format < SADDLE_LENGTH(formats); format++) {
        require_exactness(
            output_of(saddle("convert", "nim:2,3", "--depth", "1", "--format", formats[format]), 0),
            false);
        require_exactness(output_of(saddle("convert", "nim:1,2", "--format", formats[format]), 0),
                          true);
    }
}

TEST(the_mark_survives_a_chain_of_tables) {
    char *text = strdup("title: Two\n[[~1, 2], [3, 4]]");
    for (int step = 0; step < 8; step++) {
        const char *format = (const char *[]){"csv", "nfg", "markdown", "json"}[step % 4];
        char *next = strdup(output_of(saddle_reading(text, "convert", "-", "--format", format), 0));
        free(text);
        text = next;
    }
    require_exactness(text, false);
    assert_null(strstr(strstr(text, "approximate") + 1, "approximate"));
    free(text);
}

TEST(any_number_of_estimates_fits_in_gambits_comment) {
    enum { LEAVES = 90000 };
    capture text;
    FILE *out = capture_start(&text);
    for (int i = 0; i < LEAVES; i++)
        fputs(i ? ", ~100" : "[~100", out);
    putc(']', out);
    char *typed = capture_end(&text, SADDLE_OK, NULL);
    saddle_tree *tree = read_tree(typed);
    require_round_trips(tree);
    saddle_tree_free(tree);
    free(typed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_with_estimates_never_comes_back_exact),
        cmocka_unit_test(a_game_cut_off_at_a_depth_never_comes_back_exact),
        cmocka_unit_test(the_mark_survives_a_chain_of_tables),
        cmocka_unit_test(any_number_of_estimates_fits_in_gambits_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
