#include "request/commands/learn_trial.h"

#include "render/board/match_report.h"
#include "request/input.h"

typedef struct trial {
    run *job;
    const trial_plan *plan;
} trial;

static bool on_progress(void *context, const saddle_standing *so_far) {
    const trial *playing = context;
    double limit = games_played(so_far) ? playing->plan->seconds : playing->plan->longest_seconds;
    return saddle_run_progress(playing->job, so_far->seconds,
                               saddle_match_report_progress(so_far)) &&
           so_far->seconds < limit;
}

saddle_status saddle_run_trial(run *job, const trial_plan *plan, saddle_standing **standing) {
    trial playing = {job, plan};
    saddle_contestant learned = {
        .size = sizeof learned, .budget = &plan->budget, .weights = plan->learned};
    saddle_contestant original = {
        .size = sizeof original, .budget = &plan->budget, .weights = plan->original};
    saddle_match_options options = {.size = sizeof options,
                                    .first = &learned,
                                    .second = &original,
                                    .games = plan->games,
                                    .seed = plan->seed,
                                    .threads = job->asked.threads,
                                    .memory = plan->memory,
                                    .on_progress = on_progress,
                                    .context = &playing};
    saddle_position *position = NULL;
    saddle_status status = saddle_run_position(job, &position);
    if (status == SADDLE_OK)
        status = saddle_match(position, &options, standing, &job->error);
    saddle_position_free(position);
    return status;
}
