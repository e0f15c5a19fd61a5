/* Playing below full strength. A level looks less far ahead, knows no theory, and adds random noise
 * to the root moves' scores. So it errs as people do: it overlooks what is deep, and picks moves
 * that are nearly best, but never passes over a win or a loss that it has seen. */
#ifndef SADDLE_SEARCH_OPPONENT_LEVELS_H
#define SADDLE_SEARCH_OPPONENT_LEVELS_H

#include "search/play/iterative_deepening.h"

typedef struct play_level {
    int depth;
    uint64_t nodes; /* a count and not a time, so a level is as strong on any machine */
    double noise;   /* the most, in typical differences between two moves */
} play_level;

/* Level 0 is full strength. */
play_level saddle_level(int level);

/* Returns false when out of memory. */
bool saddle_level_add_noise(play_root *root, double noise, uint64_t *seed);

#endif
