/* Asking a person for a line. */
#ifndef SADDLE_REQUEST_PROMPT_H
#define SADDLE_REQUEST_PROMPT_H

#include "request/run.h"

/* Returns the line without the blanks around it, for the caller to free; NULL if there is none. */
char *saddle_run_prompt(run *job, saddle_prompt prompt);

#endif
