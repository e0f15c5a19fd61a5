/* The solution of a position in a board game. */
#ifndef SADDLE_RENDER_SOLVE_REPORT_H
#define SADDLE_RENDER_SOLVE_REPORT_H

#include "render/board/position_report.h"
#include <saddle/solve.h>

typedef struct solve_report {
    position_report at;
    const saddle_solution *solution;
    const saddle_solve_options *options; /* what was asked of the solver */
    bool has_store;
} solve_report;

saddle_status saddle_solve_report_text(FILE *out, const solve_report *report, saddle_error *error);
/* The rest of a batch's line: the score, and any for the moves. */
void saddle_solve_report_brief(FILE *out, const solve_report *report);
void saddle_solve_report_json(json_writer *json, const solve_report *report);
/* `batch_line` is 0 outside a batch. */
phrase saddle_solve_report_progress(const solve_report *so_far, size_t batch_line);

#endif
