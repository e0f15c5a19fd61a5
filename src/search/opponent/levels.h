/* Playing below full strength. A level looks less far ahead, knows no theory, and takes a liking to
 * some moves over others. So it errs as people do: it overlooks what is deep, and picks moves that
 * are nearly best, but never passes over a win or a loss that it has seen. */
#ifndef SADDLE_SEARCH_OPPONENT_LEVELS_H
#define SADDLE_SEARCH_OPPONENT_LEVELS_H

#include "search/play/iterative_deepening.h"

typedef struct play_level {
    int depth;
    uint64_t nodes; /* a count and not a time, so a level is as strong on any machine */
    double whim;    /* the greatest liking, in typical differences between two moves */
} play_level;

/* Level 0 is full strength. */
play_level saddle_level(int level);

/* Gives the root's moves their likings. */
void saddle_level_take_likings(saddle_deepening *root, double whim, uint64_t *seed);

#endif
