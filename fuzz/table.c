/* Tables, in every notation. After a form feed comes a profile to test. */
#include "fuzz.h"

static void work_on(const saddle_matrix *matrix, const char *profile, size_t variety) {
    saddle_explain_options showing = {.size = sizeof showing,
                                      .format =
                                          (saddle_format)(variety % (SADDLE_FORMAT_LATEX + 1)),
                                      .seconds = 0.01};
    saddle_profile_test *test = NULL;
    saddle_error error = {""};
    accepted(saddle_matrix_explain(matrix, &showing, nowhere(), NULL, &error), &error);
    if (accepted(saddle_matrix_test_profile(matrix, profile, &test, &error), &error))
        saddle_profile_test_write(test, (saddle_format)(variety % 2), nowhere(), &error);
    saddle_profile_test_free(test);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const uint8_t *mark = memchr(bytes, '\f', size);
    size_t length = mark ? (size_t)(mark - bytes) : size;
    saddle_error error = {""};
    /* Now and then, the reader must also tell a table from a tree. */
    saddle_kind kind = size % 4 ? SADDLE_KIND_MATRIX : SADDLE_KIND_AUTOMATIC;
    saddle_input *input = read_game(bytes, length, FUZZ_FILE, kind, &error);
    if (input && input->matrix) {
        require_round_trip(input, SADDLE_FORMAT_JSON, "again.json");
        require_round_trip(input, SADDLE_FORMAT_NFG, "again.nfg");
        require_round_trip(input, SADDLE_FORMAT_CSV, "again.csv");
        char *profile = text_of(bytes + length + !!mark, size - length - !!mark);
        work_on(input->matrix, profile, size);
        free(profile);
    }
    saddle_input_free(input);
    return 0;
}
