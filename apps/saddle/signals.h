/* Ending early: on a signal, at a deadline, with no memory left, or with nobody reading. No draft
 * is left behind. */
#ifndef SADDLE_APP_SIGNALS_H
#define SADDLE_APP_SIGNALS_H

#include <stdbool.h>

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAULT_FOUND = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_STOPPED = 3,
    EXIT_SYSTEM_FAILURE = 4,
} exit_status;

/* Call it first. Ctrl-C, SIGTERM or a hang-up then ends the program at once, and a limit on the
 * size of files is a failed write like any other. */
void signals_prepare(void);

/* A request's callbacks. In a stage with a partial result, those signals only ask the job to stop,
 * unless one comes again two seconds later, and a closed pipe is left for the job to find. */
void signals_on_stage(void *context, bool has_partial_result, double seconds);
void signals_on_draft(void *context, const char *path, bool exists);
bool signals_should_stop(void *context);

/* Quietly, by SIGPIPE, like any filter. */
_Noreturn void end_unread(void);

#endif
