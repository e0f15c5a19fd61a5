#include "game/notation/move_list.h"

#include "base/error.h"
#include "base/text.h"
#include "game/notation/line_rest.h"
#include "game/notation/movetext.h"
#include <stdlib.h>
#include <string.h>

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

saddle_status saddle_move_list_refuse(const saddle_position *position, const char *text, int number,
                                      saddle_error *error) {
    saddle_status status =
        read_next(position, &(const char *){text}, number, &(saddle_move){0}, error);
    return status != SADDLE_OK
               ? status
               : SADDLE_REFUSE(error, "move %d ('%.*s'): only its start is a move", number,
                               saddle_quotable(text, strcspn(text, WORD_ENDS)), text);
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

typedef struct list_reader {
    saddle_position *position;
    bool whole;
    bool from_start; /* so that its move numbers are known */
    bool numbered;   /* so that a bare number is a move's number */
    bool ended;      /* by a result */
    const char *at;
    moves_so_far moves;
} list_reader;

static size_t number_at(list_reader *list) {
    const saddle_position *position = list->position;
    size_t digits = saddle_digit_count(list->at);
    size_t length = saddle_move_number_length(list->at);
    if (!length && digits && *list->at != '0' && (list->numbered || list->moves.count == 0)) {
        const char *next = list->at + digits + strspn(list->at + digits, SPACES);
        if (next > list->at + digits &&
            (saddle_move_number_length(next) || (list->whole && list->numbered) ||
             saddle_starts_with_move(position, next)))
            length = digits;
    }
    list->numbered |= length > 0;
    return length;
}

/* A list that begins at move 2 has lost its first moves, though it may be legal without them. One
 * that goes back to 1 has run into another game. */
static saddle_status vet_number(list_reader *list, saddle_error *error) {
    int number = 0;
    if (!saddle_read_number(list->at, &number))
        return SADDLE_OK;
    if (number == 1 && list->moves.count >= 2)
        list->ended = true;
    if (!list->from_start)
        return SADDLE_OK;
    list->from_start = false;
    if (number <= list->moves.count + 1)
        return SADDLE_OK;
    return SADDLE_REFUSE(error,
                         "the first move number is %d, so earlier moves are missing; give the game "
                         "from its first move, on one line or under its tags",
                         number);
}

static size_t filler_at(const list_reader *list) {
    const saddle_notation *notation = list->position->game->notation;
    const char *at = list->at;
    if (!notation->filler_length || (*at == ';' && !list->whole))
        return 0;
    if (*at == '%' && (at == list->moves.start || at[-1] == '\n' || at[-1] == '\r'))
        return strcspn(at, "\r\n");
    /* A variation replaces a move, so a bracket before any is something else. */
    return *at == '(' && list->moves.count == 0 ? 0 : notation->filler_length(at);
}

/* Steps over what stands between two moves. On a line, a result begins the other fields. */
static saddle_status skip_to_move(list_reader *list, saddle_error *error) {
    const saddle_game *game = list->position->game;
    for (size_t length = 1; length; list->at += length) {
        list->at = skip_separators(list->at);
        length = game->notation->numbered_moves ? saddle_result_length(game, list->at) : 0;
        if (length && !list->whole && list->moves.count > 0)
            break;
        list->ended |= length > 0;
        if (!length && game->notation->numbered_moves && (length = number_at(list)) &&
            vet_number(list, error) != SADDLE_OK)
            return SADDLE_BAD_INPUT;
        if (!length)
            length = filler_at(list);
    }
    return SADDLE_OK;
}

static saddle_status play_next(list_reader *list, saddle_error *error) {
    const saddle_game *game = list->position->game;
    moves_so_far *moves = &list->moves;
    const char *before = list->at;
    if (list->ended ||
        (moves->count > 0 && game->notation->read_head && saddle_opens_record(before)))
        return SADDLE_REFUSE(error,
                             "'%.*s' follows the end of the game; a position is one whole game, "
                             "and several go in a batch",
                             saddle_quotable(before, strcspn(before, "\r\n")), before);
    saddle_move move = 0;
    saddle_status status = read_next(list->position, &list->at, moves->count + 1, &move, error);
    if (status != SADDLE_OK)
        return status;
    if (list->at > before) {
        size_t length = (size_t)(list->at - before);
        if (before > moves->end) {
            moves->word = before;
            moves->spaced |= moves->count > 0 && !strchr(",\t", *moves->end);
        }
        moves->end = list->at;
        moves->numeric |= strspn(before, "+-.0123456789") >= length;
        moves->count++;
    }
    return saddle_position_advance(list->position, move, error);
}

static bool list_goes_on(const list_reader *list) {
    if (!*list->at || list->whole)
        return *list->at;
    if (list->moves.end == list->moves.start)
        return true;
    return !strchr(FIELD_MARKS, *list->at) &&
           (list->at == list->moves.end ||
            saddle_line_has_more_moves(list->position, &list->moves, list->at));
}

saddle_status saddle_move_list_play(saddle_position *position, position_text *source,
                                    bool in_record, saddle_error *error) {
    const char *start = source->text + source->length;
    const char *first = skip_separators(start);
    list_reader list = {.position = position,
                        .whole = source->whole || in_record,
                        .from_start = source->from_start,
                        .numbered = in_record,
                        .at = start,
                        .moves = {.start = start, .word = start, .end = start}};
    size_t first_word = strcspn(first, WORD_ENDS);
    if (saddle_is_word(first, first_word, "start") && !saddle_is_legal_move(position, first))
        list.at = list.moves.end = first + first_word;

    saddle_status status = skip_to_move(&list, error);
    while (status == SADDLE_OK && list_goes_on(&list)) {
        status = play_next(&list, error);
        if (status == SADDLE_OK)
            status = skip_to_move(&list, error);
    }
    if (status == SADDLE_OK && !list.whole && list.moves.end == start && *first)
        return SADDLE_REFUSE(error, "there is no move in '%.*s'; for the start, write start",
                             SADDLE_QUOTED(first));
    source->length = (size_t)((list.whole ? list.at : list.moves.end) - source->text);
    if (status == SADDLE_OK && !list.whole)
        status = saddle_line_judge_rest(position, &list.moves, list.at, source, error);
    return status;
}
