/* A file of weights for Connect Four, which is also tried as data to learn them from. */
#include "fuzz.h"

/* The readers take a path, so the file has one only through its descriptor. */
static const char *save(const uint8_t *bytes, size_t size, FILE *file) {
    static char path[32];
    insist(file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0, "");
    rewind(file);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

static void try_as_weights(const saddle_game *game, const char *path) {
    saddle_weights *weights = NULL;
    saddle_position *position = NULL;
    saddle_error error = {""};
    if (!accepted(saddle_weights_open(game, path, &weights, &error), &error))
        return;
    insist(saddle_weights_write(weights, nowhere(), &error) == SADDLE_OK, error.message);
    insist(saddle_position_new(game, "4453", NULL, &position, &error) == SADDLE_OK, error.message);
    exercise(position, game, weights);
    saddle_position_free(position);
    saddle_weights_free(weights);
}

static void try_as_data(const saddle_game *game, const char *path, size_t variety) {
    saddle_learn_weights_options options = {
        .size = sizeof options,
        .data = path,
        .labels = (saddle_labels)(variety % (SADDLE_LABELS_POINTS + 1)),
        .skip_bad_lines = true};
    saddle_training *training = NULL;
    saddle_error error = {""};
    accepted(saddle_learn_weights(game, &options, &training, &error), &error);
    saddle_training_free(training);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static saddle_game *game;
    insist(game || saddle_game_new_builtin("connect4", &game, NULL) == SADDLE_OK, "");
    FILE *file = tmpfile();
    const char *path = save(bytes, size, file);
    try_as_weights(game, path);
    try_as_data(game, path, size);
    fclose(file);
    return 0;
}
