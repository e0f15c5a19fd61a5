/* Pictures of trees, as the programs that open them see them. */
#include "render/tree/picture/scene.h"
#include "support/trees.h"
#include "support/viewers.h"
#include <math.h>

static const char *const awkward_labels[] = {
    "</script><b>x", "R&D &amp;", "say \"hi\"", "50% \\N \\input{x}", "$a_1^2$ #~", "[a, b=c]",
};
static const char awkward_tree[] =
    "title: \"</script><b>x\"\nplayers: \"R&D &amp;\", \"<!--\"\n"
    "\"</script><b>x\"\n"
    "  \"say \\\"hi\\\"\" -> \"50% \\N \\input{x}\" [\"[a, b=c]\" = 1, \"$a_1^2$ #~\" -> 2]\n"
    "  \"Привет 日本\" chance [\"\033[31m\n\xef\xbf\xbf\" 1/2 -> 0, 1/2 -> ~-3]\n";
static const char textbook_tree[] = "[[[3,5],[6,9]],[[1,2],[0,-1]]]";

static char *picture_of(const char *text, saddle_explain_options options) {
    saddle_tree *tree = read_tree(text);
    char *picture = explanation_of(tree, options);
    saddle_tree_free(tree);
    return picture;
}

/* It is static so that a skipped test leaks nothing. */
static const char *picture_as(const char *text, saddle_format format) {
    static char *kept;
    free(kept);
    kept = picture_of(text, (saddle_explain_options){.format = format});
    return kept;
}

static void require_labels(const char *shown, bool other_alphabets) {
    for (size_t i = 0; i < SADDLE_LENGTH(awkward_labels); i++)
        require_text(shown, awkward_labels[i]);
    if (other_alphabets)
        require_text(shown, "Привет 日本");
    assert_null(strchr(shown, '\033'));
}

TEST(labels_stay_text_in_the_terminal) {
    require_labels(picture_as(awkward_tree, SADDLE_FORMAT_TEXT), true);
}

TEST(labels_stay_text_in_svg) {
    require_labels(view_xml_text(picture_as(awkward_tree, SADDLE_FORMAT_SVG)), true);
}

TEST(labels_stay_text_in_graphviz) {
    require_labels(view_dot_text(picture_as(awkward_tree, SADDLE_FORMAT_DOT)), true);
}

TEST(labels_stay_text_in_latex) {
    require_labels(view_latex_text(picture_as(awkward_tree, SADDLE_FORMAT_LATEX)), false);
}

TEST(latex_prints_every_leaf) {
    const char *text = view_latex_text(picture_as("[[31, 57], [22, 94]]", SADDLE_FORMAT_LATEX));
    require_text(text, "57");
    require_text(text, "94");
}

TEST(latex_compiles_boards_and_players) {
    static char tree[4096];
    snprintf(tree, sizeof tree, "%s",
             output_of(saddle("explain", "tictactoe", "--depth", "1", "--up-to-symmetry", "--blank",
                              "--format", "latex"),
                       0));
    require_text(tree, "{\\sffamily x}");
    require_text(view_latex_text(tree), "Max is X");
    require_text(view_latex_text(picture_as("[(1,1), [(0,0), (2,0)]]", SADDLE_FORMAT_LATEX)),
                 "Backward induction");
}

TEST(no_picture_passes_a_bound_off_as_a_value) {
    static const struct {
        saddle_format format;
        const char *lower, *upper;
    } pictures[] = {
        {SADDLE_FORMAT_SVG, ">≥ 6<", ">≤ 2<"},
        {SADDLE_FORMAT_DOT, "E\\n≥ 6", "C\\n≤ 2"},
        {SADDLE_FORMAT_LATEX, "{$\\ge$ 6}", "{$\\le$ 2}"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(pictures); i++) {
        const char *picture = picture_as(textbook_tree, pictures[i].format);
        require_text(picture, pictures[i].lower);
        require_text(picture, pictures[i].upper);
    }
}

TEST(a_blank_picture_does_not_depend_on_the_answers) {
    static const saddle_format formats[] = {SADDLE_FORMAT_TEXT, SADDLE_FORMAT_SVG,
                                            SADDLE_FORMAT_HTML, SADDLE_FORMAT_DOT,
                                            SADDLE_FORMAT_LATEX};
    for (size_t i = 0; i < SADDLE_LENGTH(formats); i++) {
        /* One digit changes the value, the best line and the cuts. */
        saddle_explain_options options = {.format = formats[i], .blank = true};
        char *one = picture_of("[[3,5],[2,9]]", options);
        char *other = picture_of("[[3,5],[8,9]]", options);
        assert_int_equal(strlen(one), strlen(other));
        int differences = 0;
        for (size_t at = 0; one[at]; at++)
            differences += one[at] != other[at];
        assert_int_equal(differences, 1);
        free(one);
        free(other);
    }
}

TEST(the_page_steps_by_button_and_key_and_fits_a_phone) {
    const char *seen = view_page(picture_as(textbook_tree, SADDLE_FORMAT_HTML), "walk_through.js");
    require_text(seen, "opened: Step 0 of 19 | at  | values ,,,,,, | cuts 0 | line 0");
    require_text(seen,
                 "clicked: Step 8 of 19 · at E · α = 6, β = 5 | at E | values ,≤ 5,5,≥ 6,,, | "
                 "cuts 0 | line 0 | Read the leaf 6.");
    require_text(seen, "right: Step 9 of 19 · at E · α = 6, β = 5 | at E | values ,≤ 5,5,≥ 6,,, | "
                       "cuts 1 | line 0 | Cut, since");
    require_text(seen,
                 "left: Step 8 of 19 · at E · α = 6, β = 5 | at E | values ,≤ 5,5,≥ 6,,, | cuts 0");
    require_text(seen, "back: Step 7 of 19");
    require_text(
        seen, "end: Step 19 of 19 | at  | values 5,5,5,≥ 6,≤ 2,2, | cuts 2 | line 3 | Value: 5.");
    require_text(seen, "home: Step 0 of 19 | at  | values ,,,,,, | cuts 0");
    require_text(seen, "buttons reachable: true\npage scrolls sideways: false\nroom for the tree: "
                       "true\nwhole tree in view: true");
    require_text(seen, "windows: [-∞, +∞] [-∞, 5] [5, +∞] [6, 5]\n");
}

TEST(labels_stay_text_in_the_page) {
    if (current_level() == LIGHT)
        skip();
    const char *seen = view_page(picture_as(awkward_tree, SADDLE_FORMAT_HTML), "walk_through.js");
    require_text(seen, "Best line: say \"hi\" → [a, b=c].");
    require_text(seen, "scripts: 2, bold: 0, fetched: 0");
}

TEST(labels_cannot_end_the_script_that_holds_the_steps) {
    static const char opening[] = "type=\"application/json\">";
    const char *start = strstr(picture_as(awkward_tree, SADDLE_FORMAT_HTML), opening);
    assert_non_null(start);
    start += strlen(opening);
    json_t *trace = json_loadb(start, strcspn(start, "<"), 0, NULL);
    assert_non_null(trace);
    const json_t *first = json_array_get(trace, 1);
    require_text(json_string_value(json_object_get(first, "text")), "Start at </script><b>x,");
    json_decref(trace);
}

TEST(json_keeps_whole_labels_but_no_raw_control_characters) {
    const char *written = picture_as("[\"\033[1m\x7f\xc2\x9b\" -> 1]", SADDLE_FORMAT_JSON);
    require_text(written, "\"line\": [\"\\u001B[1m\\u007F\\u009B\"]");
    assert_null(strpbrk(written, "\033\x7f\x9b"));
}

static void require_tidy(const scene *picture, double gap, double width) {
    double reached[SCENE_MAX_DEPTH + 1] = {0};
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        assert_true(shown->x - shown->left >= reached[shown->level] - 1e-6);
        assert_true(shown->x + shown->right <= width + 1e-6);
        reached[shown->level] = shown->x + shown->right + gap;
        size_t last = at;
        FOR_SCENE_CHILDREN (picture, at, child)
            last = child;
        if (last != at)
            assert_true(fabs(2 * shown->x - shown[1].x - picture->nodes.items[last].x) < 1e-6);
    }
}

TEST(nodes_never_overlap_and_parents_are_centred) {
    for (uint64_t round = 0, seed = 0; round < 100; round++) {
        saddle_tree *tree = random_tree((tree_recipe){.depth = 5, .most_moves = 3}, round);
        search_trace trace;
        assert_int_equal(saddle_trace_prepare(&trace, tree, &(saddle_explain_options){0}, NULL),
                         SADDLE_OK);
        assert_true(saddle_scene_fits(&trace, NULL));
        scene picture = saddle_scene_make(&trace);
        for (size_t at = 0; at < picture.nodes.count; at++) {
            picture.nodes.items[at].left = random_below(&seed, 60);
            picture.nodes.items[at].right = random_below(&seed, 20);
        }
        require_tidy(&picture, 5, saddle_scene_lay_out(&picture, 5));
        free(picture.nodes.items);
        saddle_trace_release(&trace);
        saddle_tree_free(tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_stay_text_in_the_terminal),
        cmocka_unit_test(labels_stay_text_in_svg),
        cmocka_unit_test(labels_stay_text_in_graphviz),
        cmocka_unit_test(labels_stay_text_in_latex),
        cmocka_unit_test(latex_prints_every_leaf),
        cmocka_unit_test(latex_compiles_boards_and_players),
        cmocka_unit_test(no_picture_passes_a_bound_off_as_a_value),
        cmocka_unit_test(a_blank_picture_does_not_depend_on_the_answers),
        cmocka_unit_test(the_page_steps_by_button_and_key_and_fits_a_phone),
        cmocka_unit_test(labels_stay_text_in_the_page),
        cmocka_unit_test(labels_cannot_end_the_script_that_holds_the_steps),
        cmocka_unit_test(json_keeps_whole_labels_but_no_raw_control_characters),
        cmocka_unit_test(nodes_never_overlap_and_parents_are_centred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
