/* Clocks and sleeping. Times are in seconds, and only their differences mean anything. */
#ifndef SADDLE_BASE_PLATFORM_CLOCK_H
#define SADDLE_BASE_PLATFORM_CLOCK_H

#include <stdbool.h>

/* Monotonic wall time. */
double saddle_clock_now(void);
/* The processor time that this thread has used. */
double saddle_clock_thread_time(void);
void saddle_sleep(double seconds);

/* The local date, with the month and day from 1. False if the system cannot tell. */
bool saddle_clock_today(int *year, int *month, int *day);

#endif
