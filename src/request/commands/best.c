#include "render/board/best_report.h"
#include "request/batch.h"
#include "request/commands/commands.h"
#include "request/computer.h"

typedef struct best_task {
    position_task base;
    computer player;
    best_report report;
} best_task;

static saddle_status find_move(position_task *base, const saddle_position *position,
                               bool *complete) {
    best_task *task = (best_task *)base;
    task->report = (best_report){
        {base->job->game, position, 1 + saddle_position_player(position)}, NULL, task->player.seed};
    saddle_status status =
        saddle_computer_think(&task->player, position, &task->player.budget, &task->report.advice);
    *complete = !saddle_run_is_stopped(base->job);
    return status;
}

static saddle_status as_text(FILE *out, const position_task *base) {
    return saddle_best_report_text(out, &((const best_task *)base)->report, &base->job->error);
}

static void as_brief(FILE *out, const position_task *base) {
    saddle_best_report_brief(out, &((const best_task *)base)->report);
}

static void as_json(json_writer *json, const position_task *base) {
    saddle_best_report_json(json, &((const best_task *)base)->report);
}

static saddle_status best(run *job) {
    best_task task = {.base = {job, 0, find_move, as_text, as_brief, as_json, NULL}};
    saddle_status status = saddle_computer_open(&task.player, job, GIVEN(&job->asked, LEVEL));
    if (status == SADDLE_OK)
        status = saddle_run_positions(&task.base);
    return saddle_computer_close(&task.player, status);
}

const command saddle_best_command = {
    .about = {"best", "Find a good move within a time, a depth, a count of nodes or a level.",
              true},
    .options = BOARD_OPTIONS | RESULT_OPTIONS | BUDGET_OPTIONS | OPTION(BATCH),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .needs_rules = true,
    .carry_out = best,
};
