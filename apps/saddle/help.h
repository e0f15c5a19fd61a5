/* What --help prints. */
#ifndef SADDLE_APP_HELP_H
#define SADDLE_APP_HELP_H

#include "cli.h"

/* Writes words from the column `indent`, where the cursor is, and wraps them back to it. */
void help_wrap(FILE *out, int indent, const char *text);
/* What follows a command's name: " GAME" or " [NAME]". */
const char *help_operand(const command *chosen);
void help_print(FILE *out, const char *program, const command *chosen);

#endif
