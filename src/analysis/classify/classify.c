/* What kind of game an input is, and which method solves it. */
#include "analysis/classify/findings.h"
#include "base/options.h"

/* A script's declaration counts only where nothing was worked out. */
static void take_claim(saddle_classification *found, saddle_truth *known, saddle_truth claimed,
                       const char *contradiction) {
    if (*known == SADDLE_TRUTH_UNKNOWN)
        *known = claimed;
    else if (claimed != SADDLE_TRUTH_UNKNOWN && claimed != *known)
        found->contradiction = contradiction;
}

#define TAKE_CLAIM(name)                                                                           \
    take_claim(found, &found->name, claims->name,                                                  \
               "the script declares " #name ", but its game shows the opposite")

static void take_claims(const saddle_classification *claims, bool has_rules,
                        saddle_classification *found) {
    /* Rules that never come back to a position may still go on for ever. */
    if (has_rules && !found->explored && claims->finite == SADDLE_TRUTH_NO)
        found->finite = SADDLE_TRUTH_NO;
    TAKE_CLAIM(discrete);
    TAKE_CLAIM(finite);
    TAKE_CLAIM(deterministic);
    TAKE_CLAIM(simultaneous);
    TAKE_CLAIM(perfect_information);
    TAKE_CLAIM(perfect_recall);
    TAKE_CLAIM(constant_sum);
    if (found->sum && claims->sum && found->sum != claims->sum)
        found->contradiction = "the script declares a sum that its payoffs do not have";
    found->sum = found->sum ? found->sum : claims->sum;
    if (found->sum == SADDLE_SUM_ZERO)
        take_claim(found, &found->constant_sum, SADDLE_TRUTH_YES,
                   "a sum of zero is a constant sum");
    if (found->player_count && claims->player_count != found->player_count)
        found->contradiction = "the script declares another number of players than its game has";
    found->player_count = found->player_count ? found->player_count : claims->player_count;
}

saddle_status saddle_classify(const saddle_input *input, saddle_classification **classification,
                              saddle_error *error) {
    return saddle_classify_within(input, NULL, classification, error);
}

saddle_status saddle_classify_within(const saddle_input *input,
                                     const saddle_classify_options *options,
                                     saddle_classification **classification, saddle_error *error) {
    *classification = NULL;
    saddle_classify_options limits;
    saddle_status status = saddle_options_read(&limits, sizeof limits, options, error);
    if (status != SADDLE_OK)
        return status;
    classified_game *whole = calloc(1, sizeof *whole);
    if (!whole)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_classification *found = *classification = &whole->public;
    found->discrete = found->finite = found->deterministic = found->perfect_recall =
        SADDLE_TRUTH_YES;
    if (input->matrix || input->tree)
        status = saddle_classify_numbers(input, found, error);
    else if (input->game)
        status = saddle_classify_rules(input->game, limits, found, error);
    else
        *found = (saddle_classification){
            .declared = true,
            .method = "none",
            .advice = "With no rules or payoffs given, there is nothing to solve."};
    if (input->declared)
        take_claims(input->declared, input->game != NULL, found);
    if (status != SADDLE_OK) {
        free(found);
        *classification = NULL;
    }
    return status;
}

void saddle_classification_free(saddle_classification *classification) {
    free(classification);
}
