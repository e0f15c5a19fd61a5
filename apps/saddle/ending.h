/* Ending early: on a signal, at a deadline, with no memory left, or with nobody reading. No draft
 * is left behind. */
#ifndef SADDLE_APP_ENDING_H
#define SADDLE_APP_ENDING_H

#include <stdbool.h>

/* Call it first. Ctrl-C, SIGTERM or a hang-up then ends the program at once, and a limit on the
 * size of files is a failed write like any other. */
void ending_prepare(void);
/* From now on those signals only ask the job to stop, unless one comes again two seconds later. */
void ending_defer(void);
bool ending_is_asked(void);
/* Makes signals wait, for a moment in which ending would leave a file damaged or astray. */
void ending_hold(bool holds);

/* Ends the program quietly, by SIGPIPE like any filter. If ending is deferred, the job is asked to
 * stop, so that it can save its work, and ending_finish does the rest. */
void ending_on_closed_pipe(void);
bool ending_is_quiet(void);
/* Call it last. */
void ending_finish(void);

_Noreturn void ending_for_lack_of_memory(void);

/* The time limit, if not 0, of a job that has no partial result. */
void ending_set_deadline(double seconds);

/* A file to remove if the program ends before it is dropped. */
void ending_add_draft(const char *path);
void ending_drop_draft(const char *path);

#endif
