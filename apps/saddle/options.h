/* Reading the command line. */
#ifndef SADDLE_APP_OPTIONS_H
#define SADDLE_APP_OPTIONS_H

#include "cli.h"

/* `argv[0]` is the command's name. Whatever the status, call options_free afterwards. */
cli_status options_parse(const command *chosen, int argc, const char **argv, request *asked);
void options_free(request *asked);

/* Refuses any of these options that was given, as not applying to `what`. */
cli_status options_forbid(const request *asked, option_set forbidden, const char *what);

bool is_help(const char *word);

#endif
