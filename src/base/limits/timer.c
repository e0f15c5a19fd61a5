#include "base/limits/timer.h"

#include "base/platform/clock.h"

static const double report_interval = 0.02;

saddle_timer saddle_timer_start(double limit) {
    return (saddle_timer){
        .started = saddle_clock_now(), .limit = limit, .next_report = report_interval};
}

double saddle_timer_read(saddle_timer *timer) {
    timer->elapsed = saddle_clock_now() - timer->started;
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
