#include "base/platform/clock.h"

#include <time.h>

static double read_clock(clockid_t which) {
    struct timespec time;
    clock_gettime(which, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double saddle_clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double saddle_clock_thread_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void saddle_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool saddle_clock_today(int *year, int *month, int *day) {
    time_t now = time(NULL);
    struct tm today;
    if (!localtime_r(&now, &today))
        return false;
    *year = 1900 + today.tm_year;
    *month = 1 + today.tm_mon;
    *day = today.tm_mday;
    return true;
}
