/* Presenting the result of a match. */
#ifndef SADDLE_APP_STANDING_H
#define SADDLE_APP_STANDING_H

#include "output.h"

static inline int standing_games(const saddle_standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

/* A match's `on_progress`: the progress line, and Ctrl-C. */
bool standing_progress(void *context, const saddle_standing *so_far);
/* The results of the player called `first`, and the lead in Elo. */
void standing_print(FILE *out, const char *first, const saddle_game *game,
                    const saddle_standing *standing);
/* Adds the keys to `object`, which it takes over. */
json_t *standing_json(json_t *object, const saddle_standing *standing);

#endif
