/* The commands: one for each file here. */
#ifndef SADDLE_REQUEST_COMMANDS_COMMANDS_H
#define SADDLE_REQUEST_COMMANDS_COMMANDS_H

#include "request/command.h"

extern const command saddle_solve_command, saddle_explain_command, saddle_classify_command,
    saddle_best_command, saddle_eval_command, saddle_play_command, saddle_match_command,
    saddle_learn_network_command, saddle_learn_weights_command, saddle_learn_payoffs_command,
    saddle_check_command, saddle_count_command, saddle_convert_command, saddle_exercise_command,
    saddle_mark_command, saddle_games_command;

#define TABLE_OPTIONS                                                                              \
    (OPTION(ONE) | OPTION(APPROXIMATE) | OPTION(DOMINANCE) | OPTION(PROFILE) | OPTION(TOLERANCE) | \
     OPTION(CONCEPT))

#define MIXED_RULES "rules with hidden information or simultaneous moves"
#define REGRET_OPTIONS (OPTION(GAP) | OPTION(STRATEGY) | OPTION(CURVE))

#define SEARCH_OPTIONS                                                                             \
    (OPTION(ALGORITHM) | OPTION(DEPTH) | OPTION(SYMMETRY) | OPTION(RIGHT_TO_LEFT) |                \
     OPTION(STRICT_CUTS) | OPTION(FAIL_HARD) | OPTION(BOUNDS))

/* In explain.c. */
saddle_explain_options saddle_explain_options_of(const settings *asked, saddle_format format);

/* The parts of `solve` in solve_board.c: for a board game, and as one of its workers. */
saddle_status saddle_run_solve_board(run *job);
saddle_status saddle_run_serve(run *job);

#endif
