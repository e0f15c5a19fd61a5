#include "base/bits.h"
#include "base/platform/io/paths.h"
#include "render/learn/network_report.h"
#include "request/commands/commands.h"
#include "request/commands/learn_trial.h"
#include "request/files/output.h"
#include "request/input.h"
#include <math.h>

typedef struct learning {
    run *job;
    saddle_weights *start;
    saddle_network_training *training;
    saddle_standing *trial; /* NULL if no match was played */
} learning;

static bool on_progress(void *context, const saddle_network_training *so_far) {
    return saddle_run_progress(((learning *)context)->job, so_far->seconds,
                               saddle_network_report_progress(so_far));
}

static saddle_status save(run *job, const saddle_weights *weights) {
    output *file = NULL;
    saddle_status status = saddle_output_open_binary(job, job->asked.out, &file);
    if (status == SADDLE_OK)
        status = saddle_weights_write(weights, file->stream, &job->error);
    return saddle_output_close(file, status, status == SADDLE_OK);
}

/* `error` is the job's. */
static saddle_status on_checkpoint(void *context, const saddle_weights *weights,
                                   saddle_error *error) {
    (void)error;
    return save(((learning *)context)->job, weights);
}

static saddle_learn_network_options options_for(const run *job) {
    return (saddle_learn_network_options){.size = sizeof(saddle_learn_network_options),
                                          .games = (uint64_t)job->asked.games,
                                          .seconds = job->asked.seconds,
                                          .seed = job->asked.seed,
                                          .threads = job->asked.threads,
                                          .memory = job->asked.memory,
                                          .link = job->request.link};
}

/* A file that is there already is gone on from, and so never lost. */
static saddle_status open_start(learning *task) {
    run *job = task->job;
    const settings *asked = &job->asked;
    if (!asked->out || strcmp(asked->out, "-") == 0)
        return RUN_REFUSE(job, "learn network needs %s, for the network",
                          SETTING_TO("out", "FILE"));
    saddle_status status = saddle_output_check(job, asked->out);
    if (status == SADDLE_OK && asked->curve)
        status = saddle_output_check(job, asked->curve);
    if (status != SADDLE_OK)
        return status;
    bool is_there = saddle_path_kind(asked->out) == PATH_FILE && !saddle_path_is_empty(asked->out);
    if (is_there && asked->weights && !saddle_paths_meet(asked->out, asked->weights))
        return RUN_REFUSE(job, "%s is there already; leave out %s to go on from it, or remove it",
                          asked->out, SETTING("weights"));
    status = saddle_run_weights(job, is_there ? asked->out : asked->weights, &task->start);
    if (is_there && status == SADDLE_OK && !saddle_weights_are_network(task->start))
        status = RUN_REFUSE(job, "%s holds weights of features, and no network", asked->out);
    if (is_there && status == SADDLE_BAD_INPUT)
        saddle_error_append(&job->error, "; to start afresh, remove it or name another file");
    return status;
}

static saddle_status train(learning *task) {
    run *job = task->job;
    saddle_learn_network_options options = options_for(job);
    options.start = task->start;
    options.on_progress = on_progress;
    options.on_checkpoint = saddle_path_is_passing(job->asked.out) ? NULL : on_checkpoint;
    options.context = task;
    saddle_run_begin_stoppable(job);
    saddle_status status = saddle_learn_network(job->game, &options, &task->training, &job->error);
    saddle_run_clear_progress(job);
    if (status == SADDLE_SYSTEM_FAILURE && strcmp(job->error.message, SADDLE_NO_MEMORY) == 0)
        saddle_error_append(&job->error, "; a lower %s keeps fewer positions to learn from",
                            SETTING("memory"));
    if (status != SADDLE_OK)
        return status;
    if (task->training->games > 0)
        return save(job, task->training->weights);
    saddle_error_set(&job->error, "stopped before one game had ended; %s is left as it was",
                     job->asked.out);
    return SADDLE_STOPPED;
}

static double trial_move_seconds(const learning *task) {
    return task->training->seconds < 120 ? 0.001 : 0.005;
}

/* New games from new openings, at equal time, so that the network pays for being slower. */
static saddle_status play_trial(learning *task) {
    enum { GAMES = 400, MEMORY = 16 << 20 };
    run *job = task->job;
    saddle_weights *features = NULL;
    saddle_status status = saddle_weights_of_features(job->game, &features, &job->error);
    double seconds = fmax(2, task->training->seconds / 20);
    trial_plan plan = {.learned = task->training->weights,
                       .original = task->start ? task->start : features,
                       .budget = {.size = sizeof plan.budget, .seconds = trial_move_seconds(task)},
                       .games = GAMES,
                       .seed = ~job->asked.seed,
                       .memory = (size_t)MEMORY * (size_t)int_max(1, job->asked.threads),
                       .seconds = seconds,
                       .longest_seconds = 4 * seconds};
    if (status == SADDLE_OK)
        status = saddle_run_trial(job, &plan, &task->trial);
    saddle_weights_free(features);
    return status;
}

static saddle_status write_reports(learning *task) {
    run *job = task->job;
    network_report report = {job->game,   task->training, job->asked.out,
                             task->start, task->trial,    trial_move_seconds(task)};
    output *curve = NULL;
    saddle_status status =
        job->asked.curve ? saddle_output_open(job, job->asked.curve, SADDLE_FORMAT_SVG, &curve)
                         : SADDLE_OK;
    if (curve)
        status = saddle_network_report_curve(curve->stream, &report, &job->error);
    status = saddle_output_close(curve, status, status == SADDLE_OK);
    FOR_EACH_OUTPUT (to, job, status) {
        if (to->format == SADDLE_FORMAT_JSON)
            WRITE_JSON(job, to, saddle_network_report_json, &report);
        else if (to->format == SADDLE_FORMAT_TEXT)
            saddle_network_report_text(to->stream, &report);
        else
            status = saddle_network_report_curve(to->stream, &report, &job->error);
    }
    return status;
}

static saddle_status learn_network(run *job) {
    learning task = {.job = job};
    saddle_status status = open_start(&task);
    if (status == SADDLE_OK)
        status = train(&task);
    if (status == SADDLE_OK && task.training->complete)
        status = play_trial(&task);
    if (status == SADDLE_OK)
        status = write_reports(&task);
    run_note_completeness(job, !saddle_run_is_stopped(job));
    saddle_standing_free(task.trial);
    saddle_network_training_free(task.training);
    saddle_weights_free(task.start);
    return status;
}

static saddle_status serve(run *job) {
    saddle_learn_network_options options = options_for(job);
    return saddle_learn_network(job->game, &options, &(saddle_network_training *){NULL},
                                &job->error);
}

const command saddle_learn_network_command = {
    .about = {"learn network", "Learn to judge a game's positions and moves, from its rules alone.",
              true},
    .options = OPENING_OPTIONS | RESULT_OPTIONS | OPTION(WEIGHTS) | OPTION(GAMES) | OPTION(CURVE),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG),
    .needs_rules = true,
    .saves_to_out = true,
    .carry_out = learn_network,
    .serve = serve,
};
