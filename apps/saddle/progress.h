/* The progress line of a long job. */
#ifndef SADDLE_APP_PROGRESS_H
#define SADDLE_APP_PROGRESS_H

#include "ending.h"
#include <stdbool.h>
#include <stdint.h>

/* Seconds since some fixed time. */
double progress_clock(void);

/* From now on, the job must stop itself once ending_is_asked. */
void progress_begin(void);

/* Whether to draw the line, in a job that has run so long: only on a terminal, and not too often.
 */
bool progress_due(double seconds);
void progress_show(double seconds, const char *status);
void progress_show_search(double seconds, uint64_t nodes, const char *status);
/* For a job that may run for days with nobody watching: off a terminal, a line now and then. It
 * goes by the time since progress_begin. */
bool progress_report_due(void);
void progress_report(const char *status);
/* Call before printing anything else. */
void progress_clear(void);

#endif
