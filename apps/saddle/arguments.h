/* A command's arguments, as a request's game and settings. The library judges their values. */
#ifndef SADDLE_APP_ARGUMENTS_H
#define SADDLE_APP_ARGUMENTS_H

#include "terminal.h"

/* Parses the words after `words[0]`, and then prints the command's help, or calls `run` with
 * `request` filled in. */
exit_status run_arguments(const char *program, const saddle_command *command, int count,
                          const char **words, saddle_request request,
                          exit_status (*run)(const saddle_request *request));

#endif
