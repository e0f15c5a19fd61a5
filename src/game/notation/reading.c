#include "game/notation/reading.h"

#include "base/error.h"
#include "game/notation/move_list.h"
#include "game/notation/movetext.h"
#include "game/notation/one_move.h"

/* The game's name, which a report has above a board, counts as a title. */
static size_t preamble_length(const saddle_game *game, const char *text) {
    const char *at = text + mark_at(text, BYTE_ORDER_MARK);
    const char *title = skip_spaces(at);
    size_t length = game->notation->read_board ? mark_at(title, game->name) : 0;
    if (length && (title[length] == '\n' || title[length] == '\r'))
        at = title + length;
    return (size_t)(at - text);
}

static void go_to_start(saddle_position *position) {
    const saddle_game *game = position->game;
    game->rules->start(game, position->state);
    position->from_start = true;
    position->player = int_max(0, game->rules->turn(game, position->state));
}

static bool are_alike(const saddle_game *game, const void *a, const void *b) {
    enum { LONGEST_BOARD = 256 };
    char boards[2][LONGEST_BOARD];
    game->notation->write_board(game, a, &(saddle_text){boards[0], LONGEST_BOARD, 0});
    game->notation->write_board(game, b, &(saddle_text){boards[1], LONGEST_BOARD, 0});
    return strcmp(boards[0], boards[1]) == 0;
}

/* A record's own board may replace only a position that is still the game's start. */
static saddle_status take_board(saddle_position *position, void *board, int player,
                                saddle_error *error) {
    const saddle_game *game = position->game;
    if (are_alike(game, board, position->state))
        return SADDLE_OK;
    saddle_position *start = NULL;
    saddle_status status = saddle_position_new(game, NULL, NULL, &start, error);
    if (status == SADDLE_OK &&
        (position->past.count || !are_alike(game, start->state, position->state)))
        status = SADDLE_REFUSE(error, "the record starts from a board of its own, which is not "
                                      "this position; give the record alone");
    saddle_position_free(start);
    if (status == SADDLE_OK) {
        memcpy(position->state, board, game->shape.state_size);
        position->player = player;
        position->from_start = false;
    }
    return status;
}

/* Steps past the head of a record, if there is one. */
static saddle_status read_head(saddle_position *position, position_text *source, bool *found,
                               saddle_error *error) {
    const saddle_game *game = position->game;
    *found = false;
    if (!game->notation->read_head)
        return SADDLE_OK;
    void *board = memcpy(position->state + saddle_state_stride(game), position->state,
                         game->shape.state_size);
    saddle_board_text head = {.text = source->text + source->length, .player = -1};
    saddle_reading reading = game->notation->read_head(game, &head, board, error);
    if (reading != SADDLE_READ_OK)
        return reading == SADDLE_READ_UNKNOWN ? SADDLE_OK : SADDLE_BAD_INPUT;
    *found = true;
    source->length += head.length;
    source->from_start &= head.player < 0;
    return head.player < 0 ? SADDLE_OK : take_board(position, board, head.player, error);
}

static saddle_status read_after_board(saddle_position *position, position_text *source,
                                      bool annotated, saddle_error *error) {
    const char *end = source->text + source->length;
    const char *rest = skip_spaces(end);
    size_t word = strcspn(rest, SEPARATORS);
    if (saddle_is_word(rest, word, "moves")) {
        source->length = (size_t)(rest + word - source->text);
        return saddle_move_list_play(position, source, false, error);
    }
    if (!source->whole)
        return annotated ? SADDLE_OK : saddle_line_judge_after_board(position, end, source, error);
    if (annotated || *rest == ';')
        rest = skip_spaces(rest + strcspn(rest, "\r\n"));
    if (!*rest)
        return SADDLE_OK;
    saddle_error_set(error, "unexpected '%.*s' after the position",
                     saddle_quotable(rest, strcspn(rest, "\r\n")), rest);
    if (saddle_is_legal_move(position, rest))
        saddle_error_append(error, "; to play on from it, put the word moves before them");
    else if (strcspn(end, "\r\n") < (size_t)(rest - end))
        saddle_error_append(error, "; several positions go in a batch");
    return SADDLE_BAD_INPUT;
}

static saddle_status set_up(saddle_position *position, position_text *source, saddle_error *error) {
    const saddle_game *game = position->game;
    *source = (position_text){.text = source->text,
                              .whole = source->whole,
                              .scores = source->scores,
                              .length = preamble_length(game, source->text),
                              .from_start = true};
    go_to_start(position);
    bool in_record = false;
    saddle_status status = read_head(position, source, &in_record, error);
    if (status != SADDLE_OK)
        return status;
    saddle_board_text board = {.text = source->text + source->length, .whole = source->whole};
    void *state = position->state + saddle_state_stride(game);
    saddle_reading reading = game->notation->read_board && !in_record
                                 ? game->notation->read_board(game, &board, state, error)
                                 : SADDLE_READ_UNKNOWN;
    if (game_is_broken(game))
        return saddle_game_status(game, error);
    if (reading == SADDLE_READ_UNKNOWN)
        return saddle_move_list_play(position, source, in_record, error);
    source->is_board = true;
    source->unfinished = board.unfinished;
    if (reading != SADDLE_READ_OK)
        return SADDLE_BAD_INPUT;
    memcpy(position->state, state, game->shape.state_size);
    position->player = board.player;
    position->from_start = source->from_start = false;
    source->length += board.length;
    return read_after_board(position, source, board.annotated, error);
}

saddle_status saddle_position_read(const saddle_game *game, position_text *source,
                                   saddle_position **position, saddle_error *error) {
    *position = saddle_position_allocate(game);
    return *position ? saddle_position_finish(set_up(*position, source, error), position, error)
                     : SADDLE_OUT_OF_MEMORY(error);
}

saddle_status saddle_position_new(const saddle_game *game, const char *text, size_t *length,
                                  saddle_position **position, saddle_error *error) {
    position_text source = {.text = text ? text : "", .whole = !length};
    saddle_status status = saddle_position_read(game, &source, position, error);
    if (length)
        *length = source.length;
    return status;
}

saddle_status saddle_position_play(saddle_position *position, const char *moves,
                                   saddle_error *error) {
    size_t size = position_size(position->game);
    saddle_position *trial = malloc(size);
    if (!trial)
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(trial, position, size);
    position_text source = {
        .text = moves, .whole = true, .length = mark_at(moves, BYTE_ORDER_MARK)};
    bool in_record = false;
    saddle_status status = read_head(trial, &source, &in_record, error);
    if (status == SADDLE_OK)
        status = saddle_move_list_play(trial, &source, in_record, error);
    if (status == SADDLE_OK)
        memcpy(position, trial, size);
    /* The two shared their past, which only grew, but may have moved. */
    position->past.items = trial->past.items;
    position->past.capacity = trial->past.capacity;
    free(trial);
    return status;
}
