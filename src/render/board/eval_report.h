/* A position's static evaluation, feature by feature. */
#ifndef SADDLE_RENDER_EVAL_REPORT_H
#define SADDLE_RENDER_EVAL_REPORT_H

#include "render/board/position_report.h"
#include <saddle/evaluate.h>

typedef struct eval_report {
    position_report at;
    const saddle_assessment *assessment;
    bool all_features; /* the text lists them even if they come in groups */
    bool has_network;  /* by which the computer plays, in place of these features */
} eval_report;

saddle_status saddle_eval_report_text(FILE *out, const eval_report *report, saddle_error *error);
void saddle_eval_report_json(json_writer *json, const eval_report *report);

#endif
