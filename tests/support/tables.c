#include "support/tables.h"

saddle_matrix *try_matrix(const char *text, saddle_comma comma, saddle_error *error) {
    return try_matrix_laid_out(text, comma, 0, error);
}

saddle_matrix *try_matrix_laid_out(const char *text, saddle_comma comma, unsigned layout,
                                   saddle_error *error) {
    FILE *stream = fmemopen((char *)text, strlen(text), "r");
    require(stream, "cannot open a stream");
    saddle_open_options options = {
        .size = sizeof options, .kind = SADDLE_KIND_MATRIX, .comma = comma, .layout = layout};
    saddle_input *input = NULL;
    saddle_read(stream, "sample", &options, &input, error);
    fclose(stream);
    if (!input)
        return NULL;
    saddle_matrix *matrix = input->matrix;
    input->matrix = NULL;
    saddle_input_free(input);
    return matrix;
}

saddle_matrix *read_matrix(const char *text) {
    saddle_error error;
    saddle_matrix *matrix = try_matrix(text, SADDLE_COMMA_AUTOMATIC, &error);
    require(matrix, "%s, in:\n%.2000s", error.message, text);
    return matrix;
}

char *matrix_as(const saddle_matrix *matrix, saddle_format format) {
    capture text;
    saddle_error error;
    saddle_status status = saddle_matrix_write(matrix, format, capture_start(&text), &error);
    return capture_end(&text, status, &error);
}

json_t *equilibria_json(const saddle_matrix *matrix, const saddle_tree *tree,
                        saddle_equilibria_options options) {
    options.size = sizeof options;
    saddle_equilibria *found = NULL;
    saddle_error error;
    saddle_status status = matrix ? saddle_matrix_equilibria(matrix, &options, &found, &error)
                                  : saddle_tree_equilibria(tree, &options, &found, &error);
    require(status == SADDLE_OK, "%s", error.message);
    capture text;
    status = saddle_equilibria_write(found, SADDLE_FORMAT_TEXT, capture_start(&text), &error);
    free(capture_end(&text, status, &error));
    status = saddle_equilibria_write(found, SADDLE_FORMAT_JSON, capture_start(&text), &error);
    saddle_equilibria_free(found);
    return parse_and_free(capture_end(&text, status, &error));
}

json_t *strategies_in(const json_t *solution) {
    const json_t *equilibria = json_object_get(solution, "equilibria");
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(equilibria); i++)
        json_array_append(list, json_object_get(json_array_get(equilibria, i), "strategies"));
    return list;
}

void require_member(const json_t *actual, const json_t *expected, const char *key) {
    require(json_equal(json_object_get(actual, key), json_object_get(expected, key)),
            "%s differs between %.1000s and %.1000s", key, json_dumps(actual, 0),
            json_dumps(expected, 0));
}

void require_same_payoffs(const saddle_matrix *a, const saddle_matrix *b) {
    assert_int_equal(a->player_count, b->player_count);
    for (int player = 0; player < a->player_count; player++)
        assert_int_equal(a->players[player].count, b->players[player].count);
    assert_true(rationals_equal(a->payoffs, b->payoffs, (int)a->cell_count * a->player_count));
}

void require_tables_alike(const char *typed, const char *clean, saddle_format format) {
    saddle_matrix *tables[] = {read_matrix(typed), read_matrix(clean)};
    char *got = matrix_as(tables[0], format);
    char *wanted = matrix_as(tables[1], format);
    require(strcmp(got, wanted) == 0, "%s\nwas read as\n%s", typed, got);
    free(got);
    free(wanted);
    saddle_matrix_free(tables[0]);
    saddle_matrix_free(tables[1]);
}

void require_bad_table(const char *text, const char *message) {
    saddle_error error;
    require(!try_matrix(text, SADDLE_COMMA_AUTOMATIC, &error), "%s\nwas accepted", text);
    require(strstr(error.message, message), "%s\ngave: %s", text, error.message);
}

saddle_matrix *random_matrix(int players, const slong *counts, slong most, bool zero_sum,
                             uint64_t seed) {
    saddle_matrix *matrix = NULL;
    require(saddle_matrix_make(players, counts, &matrix, NULL) == SADDLE_OK, "too large a table");
    for (slong i = 0; i < matrix->cell_count * players; i++)
        fmpq_set_si(matrix->payoffs + i, (slong)(random_next(&seed) % (uint64_t)(most + 1)), 1);
    saddle_matrix_finish(matrix, zero_sum);
    return matrix;
}
