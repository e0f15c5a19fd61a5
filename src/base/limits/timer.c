#include "base/limits/timer.h"

#include <time.h>

static const double report_interval = 0.02;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

saddle_timer saddle_timer_start(double limit) {
    return (saddle_timer){.started = now(), .limit = limit, .next_report = report_interval};
}

double saddle_timer_read(saddle_timer *timer) {
    timer->elapsed = now() - timer->started;
    return timer->elapsed;
}

bool saddle_timer_expired(const saddle_timer *timer) {
    return timer->limit > 0 && timer->elapsed >= timer->limit;
}

bool saddle_timer_take_report(saddle_timer *timer) {
    if (timer->elapsed < timer->next_report)
        return false;
    timer->next_report = timer->elapsed + report_interval;
    return true;
}
