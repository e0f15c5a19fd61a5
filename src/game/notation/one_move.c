#include "game/notation/one_move.h"

#include "base/error.h"
#include "game/notation/movetext.h"

static saddle_reading try_move(const saddle_position *position, const char *text) {
    const saddle_game *game = position->game;
    return game->notation->read_move(game, position->state, text, &(size_t){0}, &(saddle_move){0},
                                     NULL);
}

bool saddle_starts_with_move(const saddle_position *position, const char *text) {
    return try_move(position, text) != SADDLE_READ_UNKNOWN;
}

bool saddle_is_legal_move(const saddle_position *position, const char *text) {
    return !saddle_position_is_over(position) && try_move(position, text) == SADDLE_READ_OK;
}

static void append_legal_moves(const saddle_position *position, saddle_error *error) {
    enum { MOST_LISTED = 24 };
    const saddle_game *game = position->game;
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    if (!moves)
        return;
    int count = game->rules->moves(game, position->state, moves);
    saddle_error_append(error, "; legal moves:");
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, position->state, moves[i], name);
        saddle_error_append(error, " %s", name);
    }
    if (count > MOST_LISTED)
        saddle_error_append(error, " and %d more", count - MOST_LISTED);
    free(moves);
}

static bool takes_no_move(const saddle_position *position) {
    const saddle_game *game = position->game;
    return saddle_position_is_over(position) && !game_may_go_on(game, game->rules, position->state);
}

/* Reads the move at the start of the text. `length` receives its own, or that of what was there. */
static saddle_status read_one(const saddle_position *position, const char *text, size_t *length,
                              saddle_move *move, saddle_error *cause) {
    const saddle_game *game = position->game;
    saddle_reading reading =
        game->notation->read_move(game, position->state, text, length, move, cause);
    if (reading == SADDLE_READ_FAILED)
        return SADDLE_OUT_OF_MEMORY(cause);
    if (reading == SADDLE_READ_UNKNOWN) {
        *length = strcspn(text, SEPARATORS);
        const char *form = game->notation->move_form;
        saddle_error_set(cause, "%s%s", form ? "a move is " : "no such move", form ? form : "");
    }
    if (takes_no_move(position))
        return SADDLE_REFUSE(cause, "the game is already over");
    return reading == SADDLE_READ_OK ? SADDLE_OK : SADDLE_BAD_INPUT;
}

saddle_status saddle_position_name_move(const saddle_position *position, const char *text,
                                        char *name, saddle_error *error) {
    size_t length = 0;
    saddle_move move = 0;
    text = skip_separators(text);
    saddle_status status = read_one(position, text, &length, &move, error);
    if (status == SADDLE_OK && *skip_separators(text + length))
        status = SADDLE_REFUSE(error, "it is more than one move");
    if (status == SADDLE_OK)
        saddle_name_move(position->game, position->state, move, name);
    return game_is_broken(position->game) ? saddle_game_status(position->game, error) : status;
}

saddle_status saddle_move_read_next(const saddle_position *position, const char **text, int number,
                                    saddle_move *move, saddle_error *error) {
    size_t length = 0;
    saddle_error cause;
    saddle_status status = read_one(position, *text, &length, move, &cause);
    if (status == SADDLE_SYSTEM_FAILURE)
        return SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK) {
        *text += length;
        return SADDLE_OK;
    }
    if (game_is_broken(position->game))
        return saddle_game_status(position->game, error);
    saddle_error_set(error, "move %d ('%.*s'): %s", number, saddle_quotable(*text, length), *text,
                     cause.message);
    if (!takes_no_move(position))
        append_legal_moves(position, error);
    return SADDLE_BAD_INPUT;
}

saddle_status saddle_move_refuse(const saddle_position *position, const char *text, int number,
                                 saddle_error *error) {
    saddle_status status =
        saddle_move_read_next(position, &(const char *){text}, number, &(saddle_move){0}, error);
    return status != SADDLE_OK
               ? status
               : SADDLE_REFUSE(error, "move %d ('%.*s'): only its start is a move", number,
                               saddle_quotable(text, strcspn(text, WORD_ENDS)), text);
}

saddle_status saddle_moves_read_set(const saddle_position *position, const char *text,
                                    saddle_move *moves, int *count, saddle_error *error) {
    *count = 0;
    const char *at = skip_separators(text);
    for (int number = 1; *at; at = skip_separators(at), number++) {
        const char *before = at;
        saddle_move move = 0;
        saddle_status status = saddle_move_read_next(position, &at, number, &move, error);
        if (status != SADDLE_OK)
            return status;
        if (at == before)
            return SADDLE_REFUSE(error, "the player to move must pass");
        int place = 0;
        while (place < *count && moves[place] != move)
            place++;
        moves[place] = move;
        *count += place == *count;
    }
    return *count ? SADDLE_OK : SADDLE_REFUSE(error, "the list of moves to choose among is empty");
}
