/* pdflatex compiles what is written, at the limits of size and with any characters. */
#include "support/trees.h"
#include "support/viewers.h"

/* Kept here so that a skipped test leaks nothing. */
static char *kept;

static FILE *start_text(capture *text) {
    free(kept);
    kept = NULL;
    return capture_start(text);
}

static const char *compiled_tree(const char *text) {
    saddle_tree *tree = read_tree(text);
    free(kept);
    kept = explanation_of(tree, (saddle_explain_options){.format = SADDLE_FORMAT_LATEX});
    saddle_tree_free(tree);
    return view_latex_text(kept);
}

static const char *compiled_table(capture *text) {
    kept = capture_end(text, SADDLE_OK, NULL);
    char *latex = strdup(output_of(saddle_reading(kept, "convert", "-", "--format", "latex"), 0));
    free(kept);
    kept = latex;
    return view_latex_text(kept);
}

TEST(a_tree_wider_than_tex_can_measure_is_scaled) {
    capture text;
    FILE *out = start_text(&text);
    for (int i = 0; i < 120; i++)
        fprintf(out, "%sWWWWWWWWWWWWWWWW%d -> %d", i ? ", " : "[", i, i);
    putc(']', out);
    kept = capture_end(&text, SADDLE_OK, NULL);
    require_text(compiled_tree(kept), "W118");
}

TEST(any_characters_compile_and_stay_apart) {
    const char *shown =
        compiled_tree("[\"Opéra\" -> 1, \"ΩΑς\" -> 2, \"日\" -> 3, \"😀\" -> 4, \"ħ\" -> 5, "
                      "\"e\xcc\x81 ,\xcc\x81 \xcc\x82\" -> 6]");
    require_text(shown, "65E5");
    require_text(shown, "1F600");
    require_text(shown, "0127");
}

TEST(a_table_wider_than_tex_can_measure_is_set_smaller) {
    capture text;
    FILE *out = start_text(&text);
    for (int i = 0; i < 30; i++)
        fputs(i ? ", 1e150" : "{\"payoffs\": [[7e150", out);
    fputs("]]}", out);
    require_text(compiled_table(&text), "70000");
}

TEST(tables_taller_than_tex_can_measure_take_several_pages) {
    capture text;
    FILE *out = start_text(&text);
    fputs("NFG 1 R \"\" { \"A\" \"B\" \"C\" } { 30 1 27 }", out);
    for (int i = 0; i < 30 * 27; i++)
        fprintf(out, " %d 0 0", i);
    require_text(compiled_table(&text), "809");
}

TEST(a_note_of_approximation_loses_its_control_characters) {
    const char *table = "{\"comment\": \"saddle approximate: a\\u0001b\", \"payoffs\": [[1, 2]]}";
    require_text(output_of(saddle_reading(table, "convert", "-", "--format", "latex"), 0),
                 "approximate. a b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_wider_than_tex_can_measure_is_scaled),
        cmocka_unit_test(any_characters_compile_and_stay_apart),
        cmocka_unit_test(a_table_wider_than_tex_can_measure_is_set_smaller),
        cmocka_unit_test(tables_taller_than_tex_can_measure_take_several_pages),
        cmocka_unit_test(a_note_of_approximation_loses_its_control_characters),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(kept);
    return failed;
}
