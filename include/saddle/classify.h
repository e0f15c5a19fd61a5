/* What kind of game something is. The functions are not part of saddle::core. */
#ifndef SADDLE_CLASSIFY_H
#define SADDLE_CLASSIFY_H

#include <saddle/base.h>
#include <stdbool.h>
#include <stddef.h>

struct saddle_input;

typedef enum saddle_truth {
    SADDLE_TRUTH_UNKNOWN = 0,
    SADDLE_TRUTH_NO = 1,
    SADDLE_TRUTH_YES = 2
} saddle_truth;

/* By the total of the payoffs in each outcome. A total of zero fits either sign. */
typedef enum saddle_sum {
    SADDLE_SUM_UNKNOWN = 0,
    SADDLE_SUM_ZERO = 1,
    SADDLE_SUM_POSITIVE = 2,
    SADDLE_SUM_NEGATIVE = 3,
    SADDLE_SUM_MIXED = 4,
} saddle_sum;

typedef struct saddle_classification {
    int player_count; /* 0 if it is not known */
    saddle_truth discrete, finite, deterministic;
    saddle_truth simultaneous; /* the players each choose once, knowing nothing of the others' */
    saddle_truth perfect_information, perfect_recall, constant_sum;
    saddle_sum sum;
    bool declared; /* these come from what the rules say of themselves, and were not worked out */
    /* How it is solved: a name for programs, such as "sequence-form", and a sentence. */
    const char *method, *advice;
    const char *contradiction; /* a script's declaration that its game shows to be false, or NULL */
} saddle_classification;

SADDLE_API saddle_status saddle_classify(const struct saddle_input *input,
                                         saddle_classification **classification,
                                         saddle_error *error);
SADDLE_API void saddle_classification_free(saddle_classification *classification);

#endif
