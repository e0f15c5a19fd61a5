#include "render/board/count_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static bool on_progress(void *job, const saddle_tally *so_far) {
    return saddle_run_progress(job, so_far->seconds, saddle_count_report_progress(so_far));
}

static saddle_status count(run *job) {
    const settings *asked = &job->asked;
    if (!job->game)
        return RUN_REFUSE(job, "count is for board games; %s gives the size of a tree or table",
                          COMMAND("solve"));
    saddle_count_options options = {.size = sizeof options,
                                    .unit = asked->up_to_symmetry ? SADDLE_COUNT_SYMMETRY_CLASSES
                                            : asked->distinct     ? SADDLE_COUNT_POSITIONS
                                                                  : SADDLE_COUNT_SEQUENCES,
                                    .memory = asked->memory,
                                    .seconds = asked->seconds,
                                    .on_progress = on_progress,
                                    .context = job};
    int depth = GIVEN(asked, DEPTH) ? asked->depth : SADDLE_TO_THE_END;
    saddle_position *position = NULL;
    saddle_tally *tally = NULL;
    saddle_status status = saddle_run_position(job, &position);
    saddle_run_begin_stoppable(job);
    if (status == SADDLE_OK)
        status = saddle_count(position, depth, &options, &tally, &job->error);
    count_report report = {job->game, tally, options.unit, depth};
    WRITE_REPORT(job, status, count, &report);
    if (tally && tally->memory_full)
        saddle_run_note(job, "the positions do not fit in memory; raise %s", SETTING("memory"));
    run_note_completeness(job, tally && tally->complete);
    saddle_tally_free(tally);
    saddle_position_free(position);
    return status;
}

const command saddle_count_command = {
    .about = {"count", "Count move sequences (perft) or distinct positions.", true},
    .options = BOARD_OPTIONS | RESULT_OPTIONS | OPTION(DEPTH) | OPTION(DISTINCT) | OPTION(SYMMETRY),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .carry_out = count,
};
