/* A request that is being carried out, and its dealings with the front end. */
#ifndef SADDLE_REQUEST_RUN_H
#define SADDLE_REQUEST_RUN_H

#include "base/error.h"
#include "base/limits/timer.h"
#include "base/platform/locale.h"
#include "exact/guard.h"
#include "request/options.h"
#include "text/setting.h"
#include <stdatomic.h>

struct run {
    saddle_request request;
    const command *command;
    settings asked;
    const saddle_input *input; /* a tree is as it stands after the position and moves */
    const saddle_game *game;   /* the input's */
    struct output *outputs;    /* a list: one for each format */
    saddle_error error;        /* of the status that a function here returns */

    saddle_completion completion;
    /* Whether what was written replaces the file. By default it does, unless the command fails. */
    enum { RESULT_BY_STATUS, RESULT_KEPT, RESULT_DROPPED } result;
    bool has_said_game_note;
    atomic_bool is_unread;

    bool has_partial_result;
    saddle_timer stage;
    stop_condition abandonment;
    double shown_at; /* 0 if no progress is on show */
    thread_locale host_locale;
};

/* Begins a stage that stops itself, with a partial result, once saddle_run_is_stopped. */
void saddle_run_begin_stoppable(run *job);
/* Begins one that has no partial result. Guarded work is abandoned on a stop, or after so many
 * seconds unless that is 0. */
void saddle_run_begin_whole(run *job, double seconds);
/* Lifts its time limit, and passes on its status. */
saddle_status saddle_run_end_stage(run *job, saddle_status status);
bool saddle_run_is_stopped(const run *job);

/* What remains of the time limit, after so much of it. 0 for no limit. */
double saddle_run_seconds_left(const run *job, double spent);

/* These offer the front end a few words, and return whether to go on. */
bool saddle_run_progress(run *job, double seconds, phrase status);
bool saddle_run_long_progress(run *job, phrase status);
void saddle_run_clear_progress(run *job);

void saddle_run_note(run *job, const char *format, ...) SADDLE_PRINTF(2);
/* The same, as a callback of the typed API whose context begins with a `run *`. */
void saddle_run_pass_note(void *context, const char *note);

/* Puts `culprit` before the message of a failure. */
saddle_status saddle_run_blame(run *job, saddle_status status, const char *culprit);
/* Takes the status of a command, and that of its tidying up with its message. If both failed, the
 * first becomes a note. */
saddle_status saddle_run_then(run *job, saddle_status status, saddle_status later,
                              const saddle_error *cause);

#define RUN_REFUSE(job, ...) SADDLE_REFUSE(&(job)->error, __VA_ARGS__)

static inline saddle_status run_forbid(run *job, option_set forbidden, const char *what) {
    return saddle_settings_forbid(&job->asked, forbidden, what, &job->error);
}

/* A partial result is the least of what can be wrong with a report. */
static inline void run_note_completeness(run *job, bool complete) {
    if (!complete && job->completion == SADDLE_COMPLETE)
        job->completion = SADDLE_PARTIAL;
}

#endif
