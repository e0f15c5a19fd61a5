#include "game/move_list.h"

#include "base/error.h"
#include "base/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS " \t\r\n,"
#define FIELD_ENDS SEPARATORS ";#|\""

static const char start_word[] = "start";

static const char *skip_separators(const char *text) {
    return text + strspn(text, SEPARATORS);
}

static size_t filler_at(const saddle_game *game, const char *text) {
    return game->notation->filler_length ? game->notation->filler_length(text) : 0;
}

static bool starts_with_move(const saddle_position *position, const char *text) {
    size_t length = 0;
    saddle_move move = 0;
    return position->game->notation->read_move(position->game, position->state, text, &length,
                                               &move, NULL) != SADDLE_READ_UNKNOWN;
}

/* "4 4 5 5" could be four moves, or the position 4 followed by its score and two more fields. */
static bool looks_spaced_out(const char *line) {
    for (int field = 0; field < 3; field++) {
        if (strcspn(line, FIELD_ENDS) != 1 || !isdigit((unsigned char)*line))
            return false;
        line = skip_separators(line + 1);
    }
    return true;
}

/* A spreadsheet may have written 4455 as 4,455. */
static bool looks_grouped(const char *line) {
    size_t lead = strspn(line, DIGITS);
    return lead >= 1 && lead <= 3 && line[lead] == ',' && strspn(line + lead + 1, DIGITS) == 3;
}

/* Such as d4=2. Where moves have fillers it is chess, and e8=Q is a move. */
static bool is_setting(const saddle_game *game, const char *word, size_t length) {
    return !game->notation->filler_length && memchr(word, '=', length);
}

/* Where the moves end on a line that may go on with other fields. A stray word between two moves
 * is kept, so that a slip of the finger is reported and does not cut the list short. */
static const char *end_of_moves(const saddle_position *position, const char *line) {
    const char *end = line + strcspn(line, FIELD_ENDS);
    if (position->game->one_character_moves)
        return end;
    int strays = 0;
    for (const char *word = skip_separators(end); strays < 2;) {
        while (filler_at(position->game, word))
            word = skip_separators(word + filler_at(position->game, word));
        size_t length = strcspn(word, FIELD_ENDS);
        if (length == 0)
            break;
        if (starts_with_move(position, word) && !is_setting(position->game, word, length)) {
            end = word + length;
            strays = 0;
        } else {
            /* A number is a score or a count, not a slip. */
            strays += strspn(word, "+-." DIGITS) == length ? 2 : 1;
        }
        word = skip_separators(word + length);
    }
    return end > line ? end : line + strlen(line);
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

/* Reads the move at `*text`, which is the `number`th written, and steps past it. */
static saddle_status read_next(const saddle_position *position, const char **text, int number,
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

static saddle_status play_next(saddle_position *position, const char **text, int number,
                               saddle_error *error) {
    saddle_move move = 0;
    saddle_status status = read_next(position, text, number, &move, error);
    return status == SADDLE_OK ? saddle_position_advance(position, move, error) : status;
}

saddle_status saddle_move_list_choose(const saddle_position *position, const char *text,
                                      saddle_move *moves, int *count, saddle_error *error) {
    *count = 0;
    const char *at = skip_separators(text);
    for (int number = 1; *at; at = skip_separators(at), number++) {
        const char *before = at;
        saddle_move move = 0;
        saddle_status status = read_next(position, &at, number, &move, error);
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

saddle_status saddle_move_list_play(saddle_position *position, const char *text, size_t *length,
                                    saddle_error *error) {
    const saddle_notation *notation = position->game->notation;
    const char *at = skip_separators(text);
    if (!length && notation->preamble_length)
        at = skip_separators(at + notation->preamble_length(at));
    size_t first_word = strcspn(at, FIELD_ENDS);
    if (length && position->game->one_character_moves &&
        (looks_spaced_out(at) || looks_grouped(at)))
        return SADDLE_REFUSE(error, "cannot tell the moves from the fields after them: write the "
                                    "moves together, as in 1234");
    const char *end = length && (first_word || !*at) ? end_of_moves(position, at) : at + strlen(at);
    if (length)
        *length = (size_t)(end - text);
    if (saddle_is_word(at, first_word, start_word))
        at = skip_separators(at + first_word);

    saddle_status status = SADDLE_OK;
    for (int number = 1; status == SADDLE_OK && at < end; at = skip_separators(at)) {
        const char *before = at;
        size_t filler = filler_at(position->game, at);
        at += filler;
        status = filler ? SADDLE_OK : play_next(position, &at, number, error);
        number += !filler && at != before;
    }
    return status;
}
