/* Filling in a classification. */
#ifndef SADDLE_ANALYSIS_CLASSIFY_FINDINGS_H
#define SADDLE_ANALYSIS_CLASSIFY_FINDINGS_H

#include "base/error.h"
#include "text/setting.h"
#include <saddle/open.h>
#include <stdarg.h>

/* The advice may name commands as the caller spells them, so it is kept with the result. */
typedef struct classified_game {
    saddle_classification public;
    char advice[2 * sizeof(phrase)];
} classified_game;

static inline saddle_truth truth(bool holds) {
    return holds ? SADDLE_TRUTH_YES : SADDLE_TRUTH_NO;
}

static inline saddle_sum sum_by_signs(bool positive, bool negative) {
    if (positive == negative)
        return positive ? SADDLE_SUM_MIXED : SADDLE_SUM_ZERO;
    return positive ? SADDLE_SUM_POSITIVE : SADDLE_SUM_NEGATIVE;
}

static inline void SADDLE_PRINTF(3)
    advise(saddle_classification *found, const char *method, const char *format, ...) {
    classified_game *whole = (classified_game *)found;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole->advice, sizeof whole->advice, format, arguments);
    va_end(arguments);
    found->method = method;
    found->advice = whole->advice;
}

/* For a table or a tree. */
saddle_status saddle_classify_numbers(const saddle_input *input, saddle_classification *found,
                                      saddle_error *error);
saddle_status saddle_classify_rules(const saddle_game *game, saddle_classify_options limits,
                                    saddle_classification *found, saddle_error *error);

#endif
