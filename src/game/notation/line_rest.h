/* Telling the moves on a line of a batch from the fields after them, without guessing. */
#ifndef SADDLE_GAME_NOTATION_LINE_REST_H
#define SADDLE_GAME_NOTATION_LINE_REST_H

#include "game/notation/reading.h"

typedef struct moves_so_far {
    const char *start, *word, *end; /* of the list, of its last word, and of its last move */
    int count;
    bool spaced;  /* two of them stood apart, with no comma or tab between */
    bool numeric; /* one of them was a number */
} moves_so_far;

/* Whether the text begins with something in the form of a move, and with one that is legal. */
bool saddle_starts_with_move(const saddle_position *position, const char *text);
bool saddle_is_legal_move(const saddle_position *position, const char *text);

/* Whether the next word must be read as a move. */
bool saddle_line_has_more_moves(const saddle_position *position, const moves_so_far *moves,
                                const char *word);

/* Each says in `source` what the rest of the line is, or refuses it if it may be more moves. */
saddle_status saddle_line_judge_rest(const saddle_position *position, const moves_so_far *moves,
                                     const char *rest, position_text *source, saddle_error *error);
saddle_status saddle_line_judge_after_board(const saddle_position *position, const char *rest,
                                            position_text *source, saddle_error *error);

#endif
