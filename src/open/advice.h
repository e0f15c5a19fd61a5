/* Refusing a name that is not a game, with a guess at what the user meant. */
#ifndef SADDLE_OPEN_ADVICE_H
#define SADDLE_OPEN_ADVICE_H

#include <saddle/base.h>

/* Refuses the kinds of file that are easily taken for games, such as a workbook. */
saddle_status saddle_check_extension(const char *name, saddle_error *error);
/* For a name that is neither built in nor a file that can be opened. `cause` is the errno. */
saddle_status saddle_refuse_name(const char *name, int cause, saddle_error *error);

#endif
