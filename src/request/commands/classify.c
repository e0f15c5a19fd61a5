#include "render/classify_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static saddle_status classify(run *job) {
    saddle_classification *kind = NULL;
    saddle_position *position = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = job->game ? saddle_run_position(job, &position) : SADDLE_OK;
    /* Exploring stops in time to report what is known. */
    saddle_classify_options limits = {
        .size = sizeof limits, .memory = job->asked.memory, .seconds = job->asked.seconds / 2};
    if (status == SADDLE_OK)
        status = saddle_classify_within(job->input, &limits, &kind, &job->error);
    if (kind && kind->contradiction)
        saddle_run_note(job, "warning: %s", kind->contradiction);
    WRITE_REPORT(job, status, classify, kind);
    saddle_classification_free(kind);
    saddle_position_free(position);
    return status;
}

const command saddle_classify_command = {
    .about = {"classify", "Say what kind of game it is, and which method solves it.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS,
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .takes_bare_properties = true,
    .carry_out = classify,
};
