/* What a player should do with what they know: a probability for each move, by its name. */
#ifndef SADDLE_GAME_INFORMATION_MIXED_MOVE_H
#define SADDLE_GAME_INFORMATION_MIXED_MOVE_H

#include "game/notation/name_list.h"

/* A zeroed one is empty. */
typedef struct mixed_move {
    name_list names;
    ARRAY(double) probabilities;
    double expected; /* the mover's payoff */
} mixed_move;

/* False if there is no memory, or no name. */
static inline bool saddle_mixed_move_add(mixed_move *mixed, const char *name, double probability) {
    return name && saddle_name_list_add_text(&mixed->names, name) &&
           array_push(mixed->probabilities, probability);
}

static inline void saddle_mixed_move_clear(mixed_move *mixed) {
    saddle_name_list_clear(&mixed->names);
    free(mixed->probabilities.items);
    *mixed = (mixed_move){0};
}

#endif
