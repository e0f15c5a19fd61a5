/* Writing a game of chess as PGN. */
#ifndef SADDLE_PGN_H
#define SADDLE_PGN_H

#include <saddle/game.h>
#include <stdio.h>

typedef struct saddle_pgn_tags {
    size_t size;
    int round;
    const char *event, *white, *black;
} saddle_pgn_tags;

/* Writes the moves that have been played on a position since it was read, with today's date and the
 * result so far. Any game but chess is refused; with `out` NULL, it only says whether this one is.
 */
SADDLE_API saddle_status saddle_pgn_write(const saddle_position *position,
                                          const saddle_pgn_tags *tags, FILE *out,
                                          saddle_error *error);

#endif
