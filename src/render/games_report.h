/* The list of built-in games. */
#ifndef SADDLE_RENDER_GAMES_REPORT_H
#define SADDLE_RENDER_GAMES_REPORT_H

#include "text/json.h"
#include <saddle/open.h>

typedef struct games_report {
    const saddle_builtin *const *games;
    size_t count;
} games_report;

void saddle_games_report_text(FILE *out, const games_report *report);
void saddle_games_report_json(json_writer *json, const games_report *report);

#endif
