/* A whole run of learning weights: the training, and the match that tried its result. */
#ifndef SADDLE_RENDER_TRAINING_REPORT_H
#define SADDLE_RENDER_TRAINING_REPORT_H

#include "render/board/match_report.h"
#include <saddle/learn.h>

typedef struct training_report {
    const saddle_game *game;
    const saddle_training *training;
    const char *saved_in;
    const saddle_standing *trial; /* against the starting weights; NULL if none was played */
    int trial_depth;
} training_report;

saddle_status saddle_training_report_text(FILE *out, const training_report *report,
                                          saddle_error *error);
void saddle_training_report_json(json_writer *json, const training_report *report);
phrase saddle_training_report_progress(const saddle_training *so_far);

#endif
