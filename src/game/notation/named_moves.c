#include "game/notation/named_moves.h"

#include "base/error.h"
#include "game/notation/movetext.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* 0 for no match; higher is better. */
static size_t match(const saddle_game *game, const char *name, const char *text) {
    size_t length = strlen(name);
    if (length == 0 || strncasecmp(text, name, length) != 0)
        return 0;
    bool whole = strchr(WORD_ENDS, text[length]) || (game->one_character_moves && length == 1);
    return whole ? 2 * length + (strncmp(text, name, length) == 0) : 0;
}

saddle_reading saddle_read_named_move(const saddle_game *game, const void *state, const char *text,
                                      size_t *length, saddle_move *move, saddle_error *error) {
    *length =
        game->one_character_moves && isalnum((unsigned char)*text) ? 1 : strcspn(text, WORD_ENDS);
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    if (!moves)
        return SADDLE_READ_FAILED;
    saddle_error_set(error, "no such move here");
    int count = game->rules->turn(game, state) != SADDLE_GAME_OVER ||
                        game_may_go_on(game, game->rules, state)
                    ? game_check_count(game, game->rules->moves(game, state, moves))
                    : 0;
    size_t best = 0;
    bool numbered = game->rules->chance;
    for (int i = 0; i < count; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, moves[i], name);
        numbered |= !name[strspn(name, "+-0123456789")];
        if (match(game, name, text) > best) {
            best = match(game, name, text);
            *length = strlen(name);
            *move = moves[i];
        }
    }
    free(moves);
    if (best > 0)
        return SADDLE_READ_OK;
    /* On a line of a batch, a number that can be no move is the start of the other fields. */
    bool is_number = strspn(text, "+-.0123456789") >= *length;
    return is_number && (!numbered || *length == 0) ? SADDLE_READ_UNKNOWN : SADDLE_READ_REFUSED;
}

bool saddle_names_are_characters(const saddle_game *game, const void *state,
                                 const saddle_move *moves, int count) {
    for (int i = 0; i < count; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, moves[i], name);
        if (strlen(name) != 1)
            return false;
    }
    return true;
}
