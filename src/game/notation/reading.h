/* Reading a position: a board, a record of a game, or the moves from the start. */
#ifndef SADDLE_GAME_NOTATION_READING_H
#define SADDLE_GAME_NOTATION_READING_H

#include "game/position.h"

/* What is known of a number that follows the moves on a line. */
typedef enum score_column {
    SCORES_UNKNOWN,
    SCORES_SEEN,     /* an earlier line had one that could only be a score */
    SCORES_DECLARED, /* by a heading, or by the kind of file */
} score_column;

/* What follows the position on a line. */
typedef enum line_rest {
    REST_PLAIN, /* nothing, a comment, results, or annotations that the format defines */
    REST_SCORE, /* a number that can only be a score */
    REST_SCORE_OR_MOVES,
    REST_UNREAD, /* other words */
} line_rest;

typedef struct position_text {
    const char *text;
    bool whole; /* or else other fields may follow */
    score_column scores;

    size_t length; /* of the position */
    line_rest rest;
    bool from_start; /* its moves begin at the game's start */
    bool is_board;
    bool unfinished; /* it was refused, but more lines could complete its board */
} position_text;

saddle_status saddle_position_read(const saddle_game *game, position_text *source,
                                   saddle_position **position, saddle_error *error);

/* These serve position.c. The first fills a zeroed position. A failure leaves either half done. */
saddle_status saddle_reading_set_up(saddle_position *position, position_text *source,
                                    saddle_error *error);
saddle_status saddle_reading_play_on(saddle_position *position, const char *moves,
                                     saddle_error *error);

#endif
