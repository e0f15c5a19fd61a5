/* Asking the opponent for a move, as `best` and `play` do. */
#ifndef SADDLE_APP_THINKING_H
#define SADDLE_APP_THINKING_H

#include "keeping.h"

/* What decides a move. */
#define BUDGET_OPTIONS                                                                             \
    (OPTION(DEPTH) | OPTION(NODES) | OPTION(LEVEL) | OPTION(WEIGHTS) | OPTION(STORE))

/* An opponent, and what it goes by. */
typedef struct thinker {
    saddle_opponent *opponent;
    saddle_weights *weights;
    keeping book;
} thinker;

/* Refuses an input that has no moves to play. */
cli_status thinking_needs_rules(const saddle_input *input, const char *command_name);

cli_status thinking_budget(const request *asked, saddle_budget *budget);
/* The seed that was given; else one from the clock if `vary`, or 0. */
uint64_t thinking_seed(const request *asked, bool vary);
/* It takes a zeroed thinker. Close it either way, which passes on the command's status. */
cli_status thinking_open(const request *asked, const saddle_game *game, uint64_t seed,
                         thinker *made);
cli_status thinking_close(const request *asked, thinker *made, cli_status status);

/* Thinks with a progress line, until the budget is spent or Ctrl-C. */
saddle_status thinking_run(saddle_opponent *opponent, const saddle_position *position,
                           const saddle_budget *budget, const saddle_advice **advice,
                           saddle_error *error);

/* "+0.31", "-4" */
phrase thinking_score(const saddle_advice *advice);
/* "a win in 5 plies", "about +0.31" */
phrase thinking_outlook(const saddle_advice *advice);

#endif
