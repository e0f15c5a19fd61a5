/* Running a request for a user at a shell: the result goes to standard output, and progress, notes
 * and errors to standard error. */
#ifndef SADDLE_APP_TERMINAL_H
#define SADDLE_APP_TERMINAL_H

#include "signals.h"
#include <saddle/request.h>

/* One with its stream and callbacks, but no command yet. */
saddle_request terminal_request(void);
exit_status terminal_run(const saddle_request *request);

/* Prints a message that is safe to print, and returns `status`. */
exit_status complain(exit_status status, const char *message);
/* Takes the status of a program that has printed something itself, and returns its last. */
exit_status terminal_finish(exit_status status);

#endif
