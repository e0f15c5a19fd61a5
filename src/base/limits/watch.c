#include "base/limits/watch.h"

void saddle_watch_look(saddle_watch *watch) {
    enum { WORK_BETWEEN_LOOKS = 200 * 1000 };
    watch->next_look = watch->work + WORK_BETWEEN_LOOKS;
    if (watch->timer.limit == 0 && !watch->report)
        return;
    saddle_timer_read(&watch->timer);
    if (saddle_timer_expired(&watch->timer) ||
        (watch->report && saddle_timer_take_report(&watch->timer) && !watch->report(watch)))
        watch->stopped = true;
}
