#include "render/board/solve_report.h"
#include "request/batch.h"
#include "request/commands/commands.h"
#include "request/input.h"
#include "request/store_session.h"

typedef struct solve_task {
    position_task base;
    store_session session;
    saddle_weights *weights;
    saddle_solver *solver;
    saddle_solve_options options;
    solve_report report;
} solve_task;

static bool on_progress(void *context, const saddle_solution *so_far) {
    solve_task *task = context;
    task->report.solution = so_far;
    phrase status = saddle_solve_report_progress(&task->report, task->base.line);
    return so_far->jobs ? saddle_run_long_progress(task->base.job, status)
                        : saddle_run_progress(task->base.job, so_far->seconds, status);
}

static saddle_status solve_position(position_task *base, const saddle_position *position,
                                    bool *complete) {
    solve_task *task = (solve_task *)base;
    task->report.at.position = position;
    saddle_status status = saddle_solve(task->solver, position, &task->options,
                                        &task->report.solution, &base->job->error);
    *complete = status == SADDLE_OK && task->report.solution->complete;
    return status;
}

static void expect_position(position_task *base, const saddle_position *position) {
    solve_task *task = (solve_task *)base;
    saddle_store_expect(task->session.store, position, &task->options, NULL);
}

static saddle_status as_text(FILE *out, const position_task *base) {
    return saddle_solve_report_text(out, &((const solve_task *)base)->report, &base->job->error);
}

static void as_brief(FILE *out, const position_task *base) {
    saddle_solve_report_brief(out, &((const solve_task *)base)->report);
}

static void as_json(json_writer *json, const position_task *base) {
    saddle_solve_report_json(json, &((const solve_task *)base)->report);
}

static saddle_solver_options solver_options(const settings *asked, saddle_store *store,
                                            const saddle_weights *weights) {
    return (saddle_solver_options){.size = sizeof(saddle_solver_options),
                                   .memory = asked->memory,
                                   .threads = asked->threads,
                                   .store = store,
                                   .weights = weights};
}

static saddle_status open_network(run *job, saddle_weights **weights) {
    saddle_status status = saddle_run_weights(job, job->asked.weights, weights);
    if (*weights && !saddle_weights_are_network(*weights) &&
        strcmp(job->asked.weights, "features") != 0)
        saddle_run_note(job,
                        "note: %s holds weights of features, and only a network orders a proof",
                        job->asked.weights);
    return status;
}

saddle_status saddle_run_solve_board(run *job) {
    const settings *asked = &job->asked;
    if (run_forbid(job, OPTION(ROOT) | OPTION(ALL) | TABLE_OPTIONS | REGRET_OPTIONS,
                   "solving a board game"))
        return SADDLE_BAD_INPUT;
    if (GIVEN(asked, DEPTH) && asked->depth == 0)
        return RUN_REFUSE(job, "%s must be at least 1 here", SETTING("depth"));

    bool has_json = asked->format == SADDLE_FORMAT_JSON || job->request.more_formats & FORMAT(JSON);
    solve_task task = {
        .base = {job, 0, solve_position, as_text, as_brief, as_json, NULL},
        .options = {.size = sizeof task.options,
                    .outcome_only = asked->outcome,
                    .skip_line = asked->batch && !has_json,
                    .all_moves = asked->all_moves,
                    .depth = asked->depth,
                    .seconds = asked->seconds,
                    .on_progress = on_progress,
                    .context = &task,
                    .book_depth = asked->book_depth},
        .report = {.at.game = job->game, .options = &task.options, .has_store = asked->store}};
    /* A slip in the position should not leave an empty store behind. */
    saddle_position *position = NULL;
    saddle_status status = asked->store ? saddle_run_position(job, &position) : SADDLE_OK;
    saddle_position_free(position);
    if (status == SADDLE_OK)
        status = open_network(job, &task.weights);
    if (status == SADDLE_OK)
        status = saddle_store_session_open(&task.session, job, false);
    task.base.foresee = task.session.store && !asked->book_depth ? expect_position : NULL;
    saddle_solver_options options = solver_options(asked, task.session.store, task.weights);
    if (status == SADDLE_OK)
        status = saddle_solver_new(job->game, &options, &task.solver, &job->error);
    if (status == SADDLE_OK)
        status = saddle_run_positions(&task.base);
    saddle_solver_free(task.solver);
    saddle_weights_free(task.weights);
    return saddle_store_session_close(&task.session, status);
}

saddle_status saddle_run_serve(run *job) {
    if (!job->game)
        return RUN_REFUSE(job, "a worker needs a board game");
    saddle_weights *weights = NULL;
    saddle_status status = saddle_run_weights(job, job->asked.weights, &weights);
    saddle_solver_options options = solver_options(&job->asked, NULL, weights);
    if (status == SADDLE_OK)
        status = saddle_store_serve(job->game, &options, job->request.link, &job->error);
    saddle_weights_free(weights);
    return status;
}
