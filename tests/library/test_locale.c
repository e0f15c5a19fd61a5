/* The library in a program whose locale writes a half as 0,5. */
#include "support/folder.h"
#include <locale.h>

static saddle_error error;

#define succeed(call) require((call) == SADDLE_OK, "%s", error.message)

static void write_table(const char *name, FILE *out) {
    saddle_input *input = open_input(name);
    saddle_equilibria *found = NULL;
    saddle_equilibria_options roughly = {.size = sizeof roughly, .approximate = true};
    succeed(saddle_matrix_write(input->matrix, SADDLE_FORMAT_CSV, out, &error));
    succeed(saddle_matrix_equilibria(input->matrix, &roughly, &found, &error));
    succeed(saddle_equilibria_write(found, SADDLE_FORMAT_JSON, out, &error));
    saddle_equilibria_free(found);
    saddle_input_free(input);
}

static void write_pictures(FILE *out) {
    saddle_input *table = open_input("matrix:[[0.5,-1],[-1,1.25]]");
    saddle_input *tree = open_input("tree:[[0.5,2],[1.5,3,4]]");
    saddle_explain_options options = {.size = sizeof options};
    static const saddle_format formats[] = {SADDLE_FORMAT_TEXT, SADDLE_FORMAT_SVG,
                                            SADDLE_FORMAT_HTML, SADDLE_FORMAT_LATEX};
    for (size_t i = 0; i < SADDLE_LENGTH(formats); i++) {
        options.format = formats[i];
        succeed(saddle_matrix_explain(table->matrix, &options, out, NULL, &error));
        succeed(saddle_tree_explain(tree->tree, &options, out, &error));
    }
    saddle_practice *practice = NULL;
    saddle_learn_payoffs_options briefly = {.size = sizeof briefly, .rounds = 500, .noise = 0.5};
    succeed(saddle_learn_payoffs(table->matrix, &briefly, &practice, &error));
    succeed(saddle_practice_write(practice, SADDLE_FORMAT_SVG, out, &error));
    saddle_practice_free(practice);
    saddle_input_free(tree);
    saddle_input_free(table);
}

static void write_weights(FILE *out) {
    saddle_input *input = open_input("connect4");
    saddle_training *training = NULL;
    saddle_learn_weights_options options = {
        .size = sizeof options, .data = "data.txt", .labels = SADDLE_LABELS_POINTS};
    succeed(saddle_learn_weights(input->game, &options, &training, &error));
    succeed(saddle_weights_write(training->weights, out, &error));
    saddle_training_free(training);
    saddle_input_free(input);
}

static char *everything(void) {
    capture text;
    FILE *out = capture_start(&text);
    write_table("matrix:[[0.5,-1],[-1,1.25]]", out);
    write_table("halves.lua", out);
    write_pictures(out);
    write_weights(out);
    return capture_end(&text, SADDLE_OK, &error);
}

TEST(a_decimal_comma_changes_nothing) {
    if (shell("localedef -i de_DE -f ISO-8859-1 ./commas")->status != 0)
        skip();
    output_of(shell("printf '44 0.5\\n453 1.0\\n12 0.0\\n' >data.txt\n"
                    "echo 'return {actions = {0.5, tostring(0.25), 2}, payoffs ="
                    " function(a, b) return a * b / 3, -a * b / 3 end}' >halves.lua"),
              0);
    char *plain = everything();
    setenv("LOCPATH", *cmocka_state, 1);
    require(setlocale(LC_ALL, "commas"), "cannot take up the locale");
    char *german = everything();
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    assert_string_equal(german, plain);
    free(german);
    free(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {folder_test(a_decimal_comma_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
