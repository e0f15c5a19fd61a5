/* Positions and moves: a letter for the game, a position, and on a second line, moves. All of the
 * text is also read as one position, and as a batch. */
#include "fuzz.h"

static const char *const names[] = {"chess",      "chess:uci960", "connect4",  "connect4:12x6",
                                    "tictactoe",  "mnk:13,11,5",  "kalah",     "kalah:8,2",
                                    "nim:3,4,15", "othello",      "othello:4", "pig:20"};
enum { GAMES = sizeof names / sizeof *names };

static void try_position(const saddle_game *game, const char *text, size_t *length,
                         const char *moves) {
    saddle_position *position = NULL;
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_error error = {""};
    if (!accepted(saddle_position_new(game, text, length, &position, &error), &error))
        return;
    insist(!length || *length <= strlen(text), text);
    if (accepted(saddle_position_name_move(position, moves, name, &error), &error))
        insist(saddle_position_play(position, name, &error) == SADDLE_OK, error.message);
    else
        accepted(saddle_position_play(position, moves, &error), &error);
    if (!length)
        exercise(position, game, NULL);
    saddle_position_free(position);
}

static int next_byte(void *source) {
    const char **at = source;
    return **at ? (unsigned char)*(*at)++ : -1;
}

static void try_batch(const saddle_game *game, const char *text) {
    saddle_batch_options options = {
        .size = sizeof options, .next_byte = next_byte, .source = &text};
    saddle_batch *batch = NULL;
    const saddle_batch_entry *entry = NULL;
    saddle_error error = {""};
    if (accepted(saddle_batch_new(game, &options, &batch, &error), &error))
        while (accepted(saddle_batch_next(batch, &entry, &error), &error) && entry)
            insist(entry->position || *entry->fault, "a bad line has no message");
    saddle_batch_free(batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static saddle_game *games[GAMES];
    if (size == 0)
        return 0;
    size_t index = (uint8_t)(bytes[0] - 'a') % GAMES;
    if (!games[index])
        insist(saddle_game_new_builtin(names[index], games + index, NULL) == SADDLE_OK,
               names[index]);
    char *text = text_of(bytes + 1, size - 1);
    try_batch(games[index], text);
    try_position(games[index], text, NULL, "");
    const char *moves = split_off(text, '\n');
    try_position(games[index], text, NULL, moves);
    try_position(games[index], text, &(size_t){0}, moves);
    free(text);
    return 0;
}
