#include "render/board/eval_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static saddle_status eval(run *job) {
    saddle_position *position = NULL;
    saddle_weights *weights = NULL;
    saddle_assessment *assessment = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = saddle_run_position(job, &position);
    if (status == SADDLE_OK)
        status = saddle_run_weights(job, job->asked.weights, &weights);
    if (status == SADDLE_OK)
        status = saddle_evaluate(position, weights, &assessment, &job->error);
    eval_report report = {{.game = job->game, .position = position},
                          assessment,
                          job->asked.all,
                          !weights && saddle_game_has_network(job->game)};
    FOR_EACH_OUTPUT (to, job, status) {
        if (to->format == SADDLE_FORMAT_JSON)
            WRITE_JSON(job, to, saddle_eval_report_json, &report);
        else
            status = saddle_eval_report_text(to->stream, &report, &job->error);
        job->has_said_game_note = true;
    }
    saddle_assessment_free(assessment);
    saddle_weights_free(weights);
    saddle_position_free(position);
    return status;
}

const command saddle_eval_command = {
    .about = {"eval", "Show a position's evaluation, feature by feature.", true},
    .options = BOARD_OPTIONS | RESULT_OPTIONS | OPTION(WEIGHTS) | OPTION(ALL),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .needs_rules = true,
    .carry_out = eval,
};
