/* The clock of one long job: its time limit, and when to report progress. */
#ifndef SADDLE_BASE_LIMITS_TIMER_H
#define SADDLE_BASE_LIMITS_TIMER_H

#include <stdbool.h>

typedef struct saddle_timer {
    double started;
    double limit; /* seconds, or 0 for none */
    double next_report;
    double elapsed; /* as of the last saddle_timer_read */
} saddle_timer;

saddle_timer saddle_timer_start(double limit);
double saddle_timer_read(saddle_timer *timer);

/* These two go by the last reading. */
bool saddle_timer_expired(const saddle_timer *timer);
bool saddle_timer_take_report(saddle_timer *timer);

#endif
