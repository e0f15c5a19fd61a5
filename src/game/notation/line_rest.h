/* Telling the moves on a line of a batch from the fields after them, without guessing. */
#ifndef SADDLE_GAME_NOTATION_LINE_REST_H
#define SADDLE_GAME_NOTATION_LINE_REST_H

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

typedef struct moves_so_far {
    const char *start, *word, *end; /* of the list, of its last word, and of its last move */
    int count;
    bool spaced;  /* two of them stood apart, with no comma or tab between */
    bool numeric; /* one of them was a number */
} moves_so_far;

/* Whether the next word must be read as a move. */
bool saddle_line_has_more_moves(const saddle_position *position, const moves_so_far *moves,
                                const char *word);

/* Each says in `source` what the rest of the line is, or refuses it if it may be more moves. */
saddle_status saddle_line_judge_rest(const saddle_position *position, const moves_so_far *moves,
                                     const char *rest, position_text *source, saddle_error *error);
saddle_status saddle_line_judge_after_board(const saddle_position *position, const char *rest,
                                            position_text *source, saddle_error *error);

#endif
