/* Presenting a solution, in words (report_text.c) and as JSON (report_json.c). */
#ifndef SADDLE_APP_REPORT_H
#define SADDLE_APP_REPORT_H

#include "output.h"
#include "quantity.h"

typedef struct report {
    const request *asked;
    const saddle_game *game;
    const saddle_position *position;
    const saddle_solution *solution;
} report;

/* "win", "draw" or "loss" for the player to move; NULL if that is still open. */
static inline const char *verdict_outcome(const saddle_verdict *verdict) {
    if (verdict->payoff.lower > 0)
        return "win";
    if (verdict->payoff.upper < 0)
        return "loss";
    return verdict->payoff.lower == verdict->payoff.upper ? "draw" : NULL;
}

/* The board, and the result in sentences. */
cli_status report_print(FILE *out, const report *solved);
/* The rest of a batch's line: the score, and any for the moves. */
void report_print_brief(FILE *out, const report *solved);
/* A few words for the progress line. */
phrase report_bounds(const report *so_far);

/* Adds the solution's keys to `object`, which it takes over. */
json_t *report_json(json_t *object, const report *solved);

/* For a verdict that has `payoffs` (report_payoffs.c). A `player` of -1 is the one to move. */
void report_print_payoffs(FILE *out, const report *solved);
phrase report_payoff_words(const report *solved, const saddle_verdict *verdict, int player);
phrase report_payoff_brief(const report *solved, const saddle_verdict *verdict);
json_t *report_payoffs_json(json_t *object, const report *solved, const saddle_verdict *verdict);
json_t *report_ties_json(json_t *object, const report *solved);
void report_print_ties(FILE *out, const report *solved);

#endif
