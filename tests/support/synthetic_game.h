/* A game that exists only to have sparse features with known weights. Five moves, each a letter,
 * lead to one of twelve million positions, and each has a few random features for each player. */
#ifndef SADDLE_TESTS_SYNTHETIC_GAME_H
#define SADDLE_TESTS_SYNTHETIC_GAME_H

#include <saddle/rules.h>
#include <stdio.h>

enum { SYNTHETIC_MOST_FEATURES = 1000, SYNTHETIC_PLIES = 5 };

typedef struct synthetic_game {
    int players;
    bool win_draw_loss;
    int feature_count, active; /* in all, and for each player in a position */

    /* Filled in by synthetic_game_open. The weights of `features` are the true ones. */
    saddle_feature features[SYNTHETIC_MOST_FEATURES];
    char names[SYNTHETIC_MOST_FEATURES][24];
    saddle_game *game;
} synthetic_game;

saddle_status synthetic_game_open(synthetic_game *made, saddle_error *error);

/* Writes lines of data. A winner is drawn by the true odds, and a payoff has noise of up to 1. */
void synthetic_game_write(const synthetic_game *made, int lines, uint64_t seed, FILE *out);

#endif
