#include "base/limits/allowance.h"

#include "base/error.h"

bool saddle_allowance_look(saddle_allowance *allowance) {
    if (!allowance)
        return true;
    allowance->work = 0;
    if (allowance->state != ALLOWANCE_LEFT)
        return false;
    double seconds = saddle_timer_read(&allowance->timer);
    if (saddle_timer_expired(&allowance->timer))
        allowance->state = ALLOWANCE_NO_TIME;
    else if (allowance->on_progress && saddle_timer_take_report(&allowance->timer) &&
             !allowance->on_progress(allowance->context, seconds))
        allowance->state = ALLOWANCE_WITHDRAWN;
    return allowance->state == ALLOWANCE_LEFT;
}

bool saddle_allowance_fits(saddle_allowance *allowance, double bytes) {
    if (!allowance)
        return true;
    if (allowance->state == ALLOWANCE_LEFT && allowance->memory &&
        bytes > (double)allowance->memory)
        allowance->state = ALLOWANCE_NO_MEMORY;
    return allowance->state == ALLOWANCE_LEFT;
}

saddle_status saddle_allowance_settle(const saddle_allowance *allowance, saddle_status status,
                                      saddle_error *error) {
    if (status == SADDLE_OK || !allowance || allowance->state == ALLOWANCE_LEFT)
        return status;
    if (allowance->state == ALLOWANCE_NO_MEMORY)
        saddle_error_set(error,
                         "stopped: building the game takes more memory than the %.4g MiB given",
                         (double)allowance->memory / (1 << 20));
    else
        saddle_error_set(error, "stopped %s before the game was built",
                         allowance->state == ALLOWANCE_NO_TIME ? "by the time limit"
                                                               : "on request");
    return SADDLE_STOPPED;
}
