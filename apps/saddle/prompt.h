/* Reading a person's move on a terminal, with editing, history and completion. */
#ifndef SADDLE_APP_PROMPT_H
#define SADDLE_APP_PROMPT_H

#include <saddle/request.h>

/* A request's `on_prompt`. */
const char *prompt_read(void *context, const saddle_prompt *prompt);

#endif
