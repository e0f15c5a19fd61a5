/* The Generic Game Format of the Othello servers: (;GM[Othello]TY[8]BO[8 ... *]B[C4//1.5];) */
#include "game/notation/movetext.h"
#include "games/othello/othello.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static size_t property_length(const char *text) {
    size_t name = strspn(text, CAPITALS);
    const char *end = name && text[name] == '[' ? strchr(text + name, ']') : NULL;
    return end ? (size_t)(end - text) + 1 : 0;
}

size_t saddle_othello_ggf_move_length(const char *text, int *player) {
    *player = *text == 'W';
    return mark_at(text, "B[") || mark_at(text, "W[") ? property_length(text) : 0;
}

static bool sets_up(const char *text) {
    return mark_at(text, "GM[") || mark_at(text, "TY[") || mark_at(text, "BO[");
}

size_t saddle_othello_ggf_filler_length(const char *text) {
    if (mark_at(text, ";)"))
        return 2;
    return sets_up(text) || saddle_othello_ggf_move_length(text, &(int){0}) ? 0
                                                                            : property_length(text);
}

static saddle_status check_size(const saddle_game *game, int size, saddle_error *error) {
    if (size == grid_of(game)->width)
        return SADDLE_OK;
    return SADDLE_REFUSE(error, "the record's board has size %d, but the game is %s", size,
                         game->name);
}

/* The size, the rows, and the side to move. */
static saddle_status read_start(const saddle_game *game, pgn_value value, saddle_board_text *head,
                                void *state, saddle_error *error) {
    enum { MOST_SQUARES = 64 };
    int size = 0;
    const char *at = skip_spaces(value.text);
    at += saddle_read_number(at, &size);
    if (check_size(game, size, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    char squares[2 * MOST_SQUARES] = "";
    saddle_text text = {squares, sizeof squares, 0};
    for (; *(at = skip_spaces(at)) != ']'; at++)
        saddle_text_add(&text, "%s%c", text.length == (size_t)size * (size_t)size ? " " : "", *at);
    saddle_board_text board = {.text = squares, .whole = true};
    if (saddle_othello_read_board(game, &board, state, NULL) != SADDLE_READ_OK ||
        squares[board.length])
        return SADDLE_REFUSE(error,
                             "BO must hold the size, %d squares of *, O or -, and the side to move",
                             size * size);
    head->player = board.player;
    return SADDLE_OK;
}

static saddle_status read_property(const saddle_game *game, const char *name, pgn_value value,
                                   saddle_board_text *head, void *state, saddle_error *error) {
    if (mark_at(name, "GM[") && !saddle_is_word(value.text, value.length, "Othello") &&
        !saddle_is_word(value.text, value.length, "Reversi"))
        return SADDLE_REFUSE(error, "the record is of the game '%.*s', and not GGF of Othello",
                             saddle_quotable(value.text, value.length), value.text);
    if (mark_at(name, "TY[")) {
        int size = 0;
        if (memchr(value.text, 'a', value.length))
            return SADDLE_REFUSE(error,
                                 "the record is of an anti game, which the fewest discs win");
        if (saddle_read_number(value.text + (*value.text == 's'), &size))
            return check_size(game, size, error);
    }
    return mark_at(name, "BO[") ? read_start(game, value, head, state, error) : SADDLE_OK;
}

saddle_reading saddle_othello_read_ggf_head(const saddle_game *game, saddle_board_text *head,
                                            void *state, saddle_error *error) {
    const char *at = saddle_ggf_opening(skip_spaces(head->text));
    if (!at)
        return SADDLE_READ_UNKNOWN;
    if (!strstr(at, ";)"))
        return SADDLE_REFUSE_READING(error, "the record is cut short: it does not end with ;)");
    for (size_t length = 0; (length = property_length(at = skip_spaces(at))) &&
                            !saddle_othello_ggf_move_length(at, &(int){0});
         at += length) {
        size_t name = strspn(at, CAPITALS);
        pgn_value value = {at + name + 1, length - name - 2};
        if (read_property(game, at, value, head, state, error) != SADDLE_OK)
            return SADDLE_READ_REFUSED;
    }
    head->length = (size_t)(at - head->text);
    return SADDLE_READ_OK;
}
