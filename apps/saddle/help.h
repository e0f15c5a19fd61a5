/* What --help prints. */
#ifndef SADDLE_APP_HELP_H
#define SADDLE_APP_HELP_H

#include <saddle/request.h>

/* The one option that is the program's own. */
extern const saddle_option help_option;

bool is_help(const char *word);
/* The library's options for a command, or with NULL for all, and then help_option. */
const saddle_option *option_at(const saddle_command *command, size_t index);

typedef struct help_text {
    char text[512];
} help_text;
/* An option's help, with its default. For a command's --format, it is the list of them. */
help_text help_on(const saddle_command *command, const saddle_option *option);

/* What follows a command's name: " GAME", " KIND" or " [NAME]". */
const char *help_operand(const saddle_command *command);
void help_print(const char *program, const saddle_command *command);
void help_print_overview(FILE *out);

#endif
