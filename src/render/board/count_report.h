/* A count of move sequences (perft) or of positions. */
#ifndef SADDLE_RENDER_COUNT_REPORT_H
#define SADDLE_RENDER_COUNT_REPORT_H

#include "render/board/position_report.h"
#include <saddle/count.h>

typedef struct count_report {
    const saddle_game *game;
    const saddle_tally *tally;
    saddle_count_unit unit;
    int depth;                /* or SADDLE_TO_THE_END */
    const size_t *set_counts; /* each player's information sets; may be NULL */
} count_report;

void saddle_count_report_text(FILE *out, const count_report *report);
void saddle_count_report_json(json_writer *json, const count_report *report);
phrase saddle_count_report_progress(const saddle_tally *so_far);

#endif
