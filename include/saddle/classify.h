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
    saddle_truth simultaneous; /* in rules, at some turn; else all choose once, unseen */
    saddle_truth perfect_information, perfect_recall, constant_sum;
    saddle_sum sum;
    /* These come from what the rules say of themselves, apart from `finite` where it is `explored`.
     * False too if the game repeats positions without saying so. */
    bool declared;
    /* How it is solved: a name for programs, such as "sequence-form", and a sentence. */
    const char *method, *advice;
    const char *contradiction; /* a script's declaration that its game shows to be false, or NULL */
    bool explored; /* `finite` was worked out from the positions of a script or plug-in */
} saddle_classification;

/* Limits on exploring a script or plug-in, which also stops after a second or so of work. */
typedef struct saddle_classify_options {
    size_t size;
    bool skip_exploring;
    size_t memory;  /* 256 MiB by default */
    double seconds; /* 10 by default */
} saddle_classify_options;

SADDLE_API saddle_status saddle_classify(const struct saddle_input *input,
                                         saddle_classification **classification,
                                         saddle_error *error);
SADDLE_API saddle_status saddle_classify_within(const struct saddle_input *input,
                                                const saddle_classify_options *options,
                                                saddle_classification **classification,
                                                saddle_error *error);
SADDLE_API void saddle_classification_free(saddle_classification *classification);

#endif
