/* The names of games, with their parameters. It opens no files. */
#include "fuzz.h"

static void try_builtin(const char *name) {
    saddle_game *game = NULL;
    saddle_game *again = NULL;
    saddle_position *start = NULL;
    saddle_error error = {""};
    if (!accepted(saddle_game_new_builtin(name, &game, &error), &error))
        return;
    insist(saddle_game_new_builtin(saddle_game_name(game), &again, &error) == SADDLE_OK,
           error.message);
    insist(strcmp(saddle_game_name(game), saddle_game_name(again)) == 0, name);
    insist(saddle_position_new(game, NULL, NULL, &start, &error) == SADDLE_OK, error.message);
    exercise(start, game, NULL);
    saddle_position_free(start);
    saddle_game_free(again);
    saddle_game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *name = text_of(bytes, size);
    if (strncmp(name, "tree:", strlen("tree:")) == 0 ||
        strncmp(name, "matrix:", strlen("matrix:")) == 0) {
        saddle_input *input = NULL;
        saddle_error error = {""};
        accepted(saddle_open(name, NULL, &input, &error), &error);
        saddle_input_free(input);
    } else {
        try_builtin(name);
    }
    free(name);
    return 0;
}
