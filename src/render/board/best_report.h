/* The move that a heuristic search advises. */
#ifndef SADDLE_RENDER_BEST_REPORT_H
#define SADDLE_RENDER_BEST_REPORT_H

#include "render/board/position_report.h"
#include <saddle/play.h>

typedef struct best_report {
    position_report at;
    const saddle_advice *advice;
    uint64_t seed;
} best_report;

saddle_status saddle_best_report_text(FILE *out, const best_report *report, saddle_error *error);
/* The rest of a batch's line: the move and its score. */
void saddle_best_report_brief(FILE *out, const best_report *report);
void saddle_best_report_json(json_writer *json, const best_report *report);
/* "check (66.7%), bet (33.3%)" */
phrase saddle_phrase_mix(const saddle_advice *advice);
phrase saddle_best_report_progress(const saddle_game *game, const saddle_advice *so_far);

/* "a forced win in 5 plies", "an estimate of +0.310" */
phrase saddle_phrase_outlook(const saddle_game *game, const saddle_advice *advice);

#endif
