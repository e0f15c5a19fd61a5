/* Reading the result that follows a position on a line of data. */
#ifndef SADDLE_LEARN_LABELS_H
#define SADDLE_LEARN_LABELS_H

#include "game/position.h"
#include <saddle/learn.h>

typedef struct label_reader {
    saddle_labels meaning;
    bool saw_number,
        saw_negative; /* so as to tell afterwards whether they could have been points */
} label_reader;

/* Gives each player's payoff. */
saddle_status saddle_label_read(label_reader *reader, const saddle_position *position,
                                const char *text, double *payoffs, saddle_error *error);

#endif
