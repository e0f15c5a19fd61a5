/* How a game is written and drawn. */
#ifndef SADDLE_GAME_NOTATION_NOTATION_H
#define SADDLE_GAME_NOTATION_NOTATION_H

#include "base/error.h"
#include "base/text.h"
#include "game/rules.h"

enum { SADDLE_SKETCH_SIZE = 32 };

typedef enum saddle_reading {
    SADDLE_READ_OK,
    SADDLE_READ_UNKNOWN, /* the text is not of this form at all */
    SADDLE_READ_REFUSED, /* it is, but cannot stand; the error says why */
    SADDLE_READ_FAILED,  /* memory ran out */
} saddle_reading;

#define SADDLE_REFUSE_READING(error, ...)                                                          \
    (saddle_error_set(error, __VA_ARGS__), (saddle_reading)SADDLE_READ_REFUSED)

/* Text that may begin with a board, and what a reader made of it. */
typedef struct saddle_board_text {
    const char *text;
    bool whole; /* it is meant to hold nothing else, and is not a line with other fields */
    size_t length;
    int player;      /* to move */
    bool unfinished; /* it was refused, but more lines could complete it */
    bool annotated;  /* the rest of its last line belongs to the format, as in EPD */
} saddle_board_text;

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

    /* For rules with a `view`. It is drawn from that alone. */
    void (*draw_view)(const saddle_game *game, const void *state, int player, saddle_text *drawing);

    /* Optional: the position at a glance, for pictures of trees. It is one short line, or rows of
     * X, O and '.' that each end a line. One that does not fit is left out. */
    void (*sketch)(const saddle_game *game, const void *state, saddle_text *sketch);
    /* Optional, and together: reads a board, typed or as drawn; writes one on a single line. */
    saddle_reading (*read_board)(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error);
    void (*write_board)(const saddle_game *game, const void *state, saddle_text *text);
    /* Optional, and together: reads what goes before the moves of a record, such as PGN's tags,
     * and changes the state and the player only if that gives a board; and how many bytes at the
     * start of the text go between moves, as a comment does. */
    saddle_reading (*read_head)(const saddle_game *game, saddle_board_text *head, void *state,
                                saddle_error *error);
    size_t (*filler_length)(const char *text);
    bool numbered_moves; /* a list of them may be written 1. a b 2. c d */
    /* Optional: the customary score of a win in `plies`, if not 1. It must not rise with them. */
    int (*win_score)(const saddle_game *game, const void *state, int plies);
} saddle_notation;

#endif
