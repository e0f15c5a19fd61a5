/* The result of a match. */
#ifndef SADDLE_RENDER_MATCH_REPORT_H
#define SADDLE_RENDER_MATCH_REPORT_H

#include "render/board/position_report.h"
#include <saddle/match.h>

typedef struct match_report {
    const saddle_game *game;
    const char *first, *second; /* the players' names */
    const saddle_standing *standing;
    const saddle_match_options *options; /* for its sequential test */
} match_report;

static inline int games_played(const saddle_standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

void saddle_match_report_text(FILE *out, const match_report *report);
void saddle_match_report_json(json_writer *json, const match_report *report);
phrase saddle_match_report_progress(const saddle_standing *so_far);

/* Only the results of the player called `first`, and the lead in Elo. */
void saddle_print_match_score(FILE *out, const char *first, const saddle_game *game,
                              const saddle_standing *standing);
/* The same as an object under a key, or null for no match. */
void saddle_write_trial(json_writer *json, const char *key, const saddle_standing *trial);

#endif
