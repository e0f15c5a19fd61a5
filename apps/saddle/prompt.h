/* Reading a line from a person: with editing, history and completion on a terminal. */
#ifndef SADDLE_APP_PROMPT_H
#define SADDLE_APP_PROMPT_H

#include <saddle/game.h>
#include <stdio.h>

/* The line without the space around it, which the caller frees; NULL at the end of the input. Tab
 * completes the moves, and the other words, whose list ends with NULL. */
char *prompt_read(const char *prompt, const saddle_moves *moves, const char *const *words,
                  FILE *out);

#endif
