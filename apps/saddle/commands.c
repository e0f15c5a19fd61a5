#include "cli.h"

const command *const commands[] = {&solve_command,         &explain_command,
                                   &classify_command,      &best_command,
                                   &eval_command,          &play_command,
                                   &match_command,         &learn_weights_command,
                                   &learn_payoffs_command, &check_command,
                                   &count_command,         &convert_command,
                                   &games_command,         NULL};
