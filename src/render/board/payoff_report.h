/* The part of a solution's report for a verdict that has `payoffs`: in a game with chance, or one
 * that is not zero-sum for two. */
#ifndef SADDLE_RENDER_PAYOFF_REPORT_H
#define SADDLE_RENDER_PAYOFF_REPORT_H

#include "render/board/position_report.h"
#include <saddle/solve.h>

typedef struct payoff_report {
    position_report at;
    const saddle_solution *solution;
    const saddle_verdict *verdict; /* of the position, or of one of its moves */
} payoff_report;

void saddle_payoff_report_text(FILE *out, payoff_report report);
void saddle_payoff_report_json(json_writer *json, payoff_report report);
/* What the player to move gets, in words and as a bare number. */
phrase saddle_payoff_report_phrase(payoff_report report);
phrase saddle_payoff_report_score(payoff_report report);

/* Whether tied moves allow other subgame-perfect equilibria, and what those pay. */
void saddle_payoff_report_ties_text(FILE *out, payoff_report report);
void saddle_payoff_report_ties_json(json_writer *json, payoff_report report);

#endif
