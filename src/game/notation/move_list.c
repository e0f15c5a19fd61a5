#include "game/notation/move_list.h"

#include "base/error.h"
#include "game/notation/movetext.h"
#include "game/notation/one_move.h"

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
static saddle_status check_move_number(list_reader *list, saddle_error *error) {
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
            check_move_number(list, error) != SADDLE_OK)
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
    saddle_status status =
        saddle_move_read_next(list->position, &list->at, moves->count + 1, &move, error);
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
