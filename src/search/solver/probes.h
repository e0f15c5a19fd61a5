/* The goal of the next null-window probe, chosen to close in on a score with the least work. */
#ifndef SADDLE_SEARCH_SOLVER_PROBES_H
#define SADDLE_SEARCH_SOLVER_PROBES_H

#include "game/game.h"

/* Whether `known` gives the exact score, or its sign if only the outcome is wanted. */
bool saddle_probes_done(saddle_bounds known, bool outcome_only);

/* A goal above `known.lower` and no higher than `known.upper`, after so many `probes`. */
int saddle_probe_next(const saddle_game *game, saddle_bounds known, int probes, int guess,
                      bool outcome_only);

/* What to give for `probes` where those so far are not on record. */
int saddle_probes_typical_count(saddle_bounds known);

/* A goal that should be much easier than `hard`, on the upper or lower side of it. */
int saddle_probe_easier(saddle_bounds known, int hard, bool upper);

/* The same for a search that looks only for wins within `depth` plies, and so ends in any game. */
bool saddle_probes_done_within(const saddle_game *game, saddle_bounds known, int depth);
int saddle_probe_next_within(const saddle_game *game, saddle_bounds known, int depth);

#endif
