/* Reading the result that follows a position on a line of data. */
#ifndef SADDLE_LEARN_WEIGHTS_LABELS_H
#define SADDLE_LEARN_WEIGHTS_LABELS_H

#include "game/position.h"
#include <saddle/learn.h>

typedef struct label_reader {
    saddle_labels meaning;
    bool saw_number, saw_negative; /* with no negative number, they could be points */
} label_reader;

/* How many numbers make a result. */
static inline int saddle_label_count(const saddle_game *game) {
    return rules_are_zero_sum(game->rules) ? 1 : rules_players(game->rules);
}

/* Gives each player's payoff, and leaves `text` at any words after them that are no comment. */
saddle_status saddle_label_read(label_reader *reader, const saddle_position *position,
                                const char **text, double *payoffs, saddle_error *error);

#endif
