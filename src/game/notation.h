/* How a game is written and drawn. */
#ifndef SADDLE_GAME_NOTATION_H
#define SADDLE_GAME_NOTATION_H

#include "base/text.h"
#include "game/rules.h"

enum { SADDLE_SKETCH_SIZE = 32 };

typedef enum saddle_reading {
    SADDLE_READ_OK,
    SADDLE_READ_UNKNOWN, /* the text is not of this form at all */
    SADDLE_READ_REFUSED, /* it is, but cannot stand; the error says why */
    SADDLE_READ_FAILED,  /* memory ran out */
} saddle_reading;

typedef struct saddle_notation {
    const char *players[SADDLE_MAX_PLAYERS];
    /* What a move looks like, to finish the sentence "a move is ...". It may be NULL. */
    const char *move_form;

    void (*name_move)(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name);
    /* Reads the move at the start of `text`, and gives its `length` unless it is unknown. In a
     * finished game only that length is used. A move that custom leaves unwritten has length 0. */
    saddle_reading (*read_move)(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error);
    void (*draw)(const saddle_game *game, const void *state, saddle_text *drawing);

    /* Optional: the position at a glance, for pictures of trees. It is one short line, or rows of
     * X, O and '.' that each end a line. One that does not fit is left out. */
    void (*sketch)(const saddle_game *game, const void *state, saddle_text *sketch);
    /* Optional: reads a board, and the player said to be on move. With `whole`, the text is meant
     * to hold nothing else. */
    saddle_reading (*read_board)(const saddle_game *game, const char *text, bool whole,
                                 size_t *length, void *state, int *player, saddle_error *error);
    /* Optional: how many bytes at the start of the text go between moves, as their numbers do. */
    size_t (*filler_length)(const char *text);
    /* Optional: how many bytes go before the first move of a whole record, as its tags do. */
    size_t (*preamble_length)(const char *text);
    /* Optional: why a finished game is over. */
    const char *(*ending)(const saddle_game *game, const void *state);
    /* Optional: the customary score of a win in `plies`, if not 1. It must not rise with them. */
    int (*win_score)(const saddle_game *game, const void *state, int plies);
} saddle_notation;

#endif
