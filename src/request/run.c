#include "request/run.h"

#include "base/platform/clock.h"
#include <math.h>
#include <stdarg.h>

bool saddle_run_is_stopped(const run *job) {
    return job->is_unread ||
           (job->request.should_stop && job->request.should_stop(job->request.context));
}

static bool goes_on(void *job) {
    return !saddle_run_is_stopped(job);
}

/* Work that can be abandoned must record all that it allocates, which a front end that ends its own
 * process is spared. */
static void begin_stage(run *job, bool has_partial_result, double seconds) {
    job->has_partial_result = has_partial_result;
    job->stage = saddle_timer_start(seconds);
    job->abandonment = (stop_condition){.deadline = seconds > 0 ? saddle_clock_now() + seconds : 0,
                                        .keep_going = goes_on,
                                        .context = job};
    bool may_stop = seconds > 0 || job->request.should_stop || job->request.out;
    saddle_guard_stop_when(
        has_partial_result || job->request.on_stage || !may_stop ? NULL : &job->abandonment);
    if (job->request.on_stage)
        job->request.on_stage(job->request.context, has_partial_result, seconds);
}

void saddle_run_begin_stoppable(run *job) {
    begin_stage(job, true, 0);
}

void saddle_run_begin_whole(run *job, double seconds) {
    begin_stage(job, false, seconds);
}

saddle_status saddle_run_end_stage(run *job, saddle_status status) {
    saddle_run_clear_progress(job);
    if (!job->has_partial_result)
        saddle_run_begin_whole(job, 0);
    return status;
}

double saddle_run_seconds_left(const run *job, double spent) {
    const double least = 1e-3; /* since 0 would mean no limit */
    return fmax(job->asked.seconds - spent, fmin(job->asked.seconds, least));
}

static bool offer_progress(run *job, double seconds, const char *status, bool is_long) {
    const double first_shown = 0.5;
    const double interval = 0.2;
    if (job->request.on_progress && job->has_partial_result && seconds >= first_shown &&
        seconds >= job->shown_at + interval) {
        phrase line = saddle_phrase("%s  %s", saddle_phrase_duration(seconds).text, status);
        line.text[saddle_printable_span(line.text, strlen(line.text))] = '\0';
        job->request.on_progress(job->request.context,
                                 &(saddle_progress){seconds, line.text, is_long});
        job->shown_at = seconds;
    }
    return !saddle_run_is_stopped(job);
}

bool saddle_run_progress(run *job, double seconds, phrase status) {
    return offer_progress(job, seconds, status.text, false);
}

bool saddle_run_long_progress(run *job, phrase status) {
    return offer_progress(job, saddle_timer_read(&job->stage), status.text, true);
}

void saddle_run_clear_progress(run *job) {
    if (job->shown_at > 0)
        job->request.on_progress(job->request.context, &(saddle_progress){0});
    job->shown_at = 0;
}

void saddle_run_note(run *job, const char *format, ...) {
    char text[sizeof job->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    saddle_error safe;
    saddle_error_set(&safe, "%s", text);
    saddle_run_clear_progress(job);
    if (job->request.on_note)
        job->request.on_note(job->request.context, safe.message);
}

void saddle_run_pass_note(void *context, const char *note) {
    saddle_run_note(*(run **)context, "%s", note);
}

saddle_status saddle_run_blame(run *job, saddle_status status, const char *culprit) {
    saddle_error cause = job->error;
    if (status != SADDLE_OK && culprit)
        saddle_error_set(&job->error, "%s: %s", culprit, cause.message);
    return status;
}

saddle_status saddle_run_then(run *job, saddle_status status, saddle_status later,
                              const saddle_error *cause) {
    if (later == SADDLE_OK || (status != SADDLE_OK && later == SADDLE_STOPPED && job->is_unread))
        return status;
    if (status != SADDLE_OK && !job->is_unread && strcmp(job->error.message, cause->message) != 0)
        saddle_run_note(job, "%s", job->error.message);
    job->error = *cause;
    return later;
}
