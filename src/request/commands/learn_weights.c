#include "render/learn/training_report.h"
#include "request/commands/commands.h"
#include "request/commands/learn_trial.h"
#include "request/files/output.h"
#include "request/input.h"
#include <math.h>

enum { MOST_BAD_LINES_SHOWN = 20, TRIAL_DEPTH = 3, TRIAL_GAMES = 200 };

typedef struct learning {
    run *job;
    saddle_weights *start;
    saddle_training *training;
    saddle_standing *trial; /* NULL if no match was played */
    int bad_lines;
} learning;

static bool on_progress(void *context, const saddle_training *so_far) {
    return saddle_run_progress(((learning *)context)->job, so_far->seconds,
                               saddle_training_report_progress(so_far));
}

static void on_bad_line(void *context, const char *path, size_t line, const char *cause) {
    learning *task = context;
    if (task->bad_lines++ < MOST_BAD_LINES_SHOWN)
        saddle_run_note(task->job, "%s, line %zu: %s", path, line, cause);
}

/* Until something has been fitted, a file that is there is worth more than the starting weights. */
static saddle_status train(learning *task) {
    run *job = task->job;
    const settings *asked = &job->asked;
    saddle_learn_weights_options options = {
        .size = sizeof options,
        .start = task->start,
        .data = asked->data,
        .validation = asked->validate,
        .labels = asked->labels,
        .skip_bad_lines = asked->skip_bad,
        .on_bad_line = on_bad_line,
        .games = (uint64_t)asked->games,
        .seconds = asked->seconds,
        .depth = asked->depth,
        .seed = asked->seed,
        .threads = asked->threads,
        .memory = asked->memory,
        .on_progress = on_progress,
        .context = task,
        .on_note = saddle_run_pass_note,
    };
    saddle_run_begin_stoppable(job);
    saddle_status status = saddle_learn_weights(job->game, &options, &task->training, &job->error);
    saddle_run_clear_progress(job);
    if (status != SADDLE_OK || task->training->step_count > 0)
        return status;
    saddle_error_set(&job->error, "stopped before anything was learned; %s is left as it was",
                     asked->out);
    return SADDLE_STOPPED;
}

/* Both files are opened first, so that a bad path is found before the work and not after. */
static saddle_status train_and_save(learning *task) {
    run *job = task->job;
    output *weights = NULL;
    output *curve = NULL;
    saddle_status status = saddle_output_open(job, job->asked.out, SADDLE_FORMAT_JSON, &weights);
    if (status == SADDLE_OK && job->asked.curve)
        status = saddle_output_open(job, job->asked.curve, SADDLE_FORMAT_SVG, &curve);
    if (status == SADDLE_OK)
        status = train(task);
    if (status == SADDLE_OK)
        status = saddle_weights_write(task->training->weights, weights->stream, &job->error);
    status = saddle_output_close(weights, status, status == SADDLE_OK);
    if (status == SADDLE_OK && curve)
        status = saddle_training_write(task->training, curve->format, curve->stream, &job->error);
    return saddle_output_close(curve, status, status == SADDLE_OK);
}

static saddle_status play_trial(learning *task) {
    trial_plan plan = {.learned = task->training->weights,
                       .original = task->start,
                       .budget = {.size = sizeof plan.budget, .depth = TRIAL_DEPTH},
                       .games = TRIAL_GAMES,
                       .seed = task->job->asked.seed,
                       .memory = 8 << 20,
                       .seconds = fmax(3, task->training->seconds / 4),
                       .longest_seconds = INFINITY};
    return saddle_run_trial(task->job, &plan, &task->trial);
}

static saddle_status check_options(run *job) {
    if (!job->asked.out)
        return RUN_REFUSE(job, "learn weights needs %s, for the weights",
                          SETTING_TO("out", "FILE"));
    if (GIVEN(&job->asked, DEPTH) && job->asked.depth == 0)
        return RUN_REFUSE(job, "%s must be at least 1 here", SETTING("depth"));
    if (job->asked.data)
        return run_forbid(job, job->asked.games ? 0 : OPTION(DEPTH), "learning from data alone");
    return run_forbid(job, OPTION(VALIDATE) | OPTION(LABELS) | OPTION(SKIP_BAD),
                      saddle_phrase("self-play; give %s", SETTING("data")).text);
}

static saddle_status learn_weights(run *job) {
    learning task = {.job = job};
    saddle_status status = check_options(job);
    if (status == SADDLE_OK)
        status = job->asked.weights ? saddle_run_weights(job, job->asked.weights, &task.start)
                                    : saddle_weights_new(job->game, NULL, &task.start, &job->error);
    if (status == SADDLE_OK)
        status = train_and_save(&task);
    if (status == SADDLE_OK && task.training->complete && saddle_game_player_count(job->game) > 1)
        status = play_trial(&task);
    training_report report = {job->game, task.training, job->asked.out, task.trial, TRIAL_DEPTH};
    FOR_EACH_OUTPUT (to, job, status) {
        if (to->format == SADDLE_FORMAT_JSON)
            WRITE_JSON(job, to, saddle_training_report_json, &report);
        else if (to->format == SADDLE_FORMAT_TEXT)
            status = saddle_training_report_text(to->stream, &report, &job->error);
        else
            status = saddle_training_write(task.training, to->format, to->stream, &job->error);
    }
    run_note_completeness(job, !saddle_run_is_stopped(job));
    saddle_standing_free(task.trial);
    saddle_training_free(task.training);
    saddle_weights_free(task.start);
    return status;
}

const command saddle_learn_weights_command = {
    .about = {"learn weights",
              "Learn the weights of a game's features, by self-play or from labelled positions.",
              true},
    .options = OPENING_OPTIONS | RESULT_OPTIONS | OPTION(WEIGHTS) | OPTION(GAMES) | OPTION(DEPTH) |
               OPTION(DATA) | OPTION(VALIDATE) | OPTION(LABELS) | OPTION(SKIP_BAD) | OPTION(CURVE),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG),
    .needs_rules = true,
    .saves_to_out = true,
    .carry_out = learn_weights,
};
