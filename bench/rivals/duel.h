/* A match at equal time between saddle and a rival. saddle takes each seat in turn, after two
 * random moves, and there is a game on each processor. */
#ifndef SADDLE_BENCH_RIVALS_DUEL_H
#define SADDLE_BENCH_RIVALS_DUEL_H

#include <saddle/saddle.h>

enum { LONGEST_LINE = 1000 };

/* Each game has a rival of its own. */
typedef struct rival {
    void *(*begin)(const saddle_game *game, uint64_t seed);
    /* NULL, or it is told of every move, before that is made. */
    void (*hear)(void *own, const saddle_position *position, saddle_move move);
    saddle_move (*think)(void *own, const saddle_position *position, double seconds);
    void (*end)(void *own);
} rival;

/* Takes the words GAME GAMES MILLISECONDS [WEIGHTS], and prints saddle's score with its 95%
 * interval. It exits on any failure. */
void duel(const rival *against, int count, char **words, const char *usage);

#endif
