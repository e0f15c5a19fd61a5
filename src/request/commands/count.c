#include "game/position.h"
#include "render/board/count_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"
#include "search/hidden/unroll.h"

static bool on_progress(void *job, const saddle_tally *so_far) {
    return saddle_run_progress(job, so_far->seconds, saddle_count_report_progress(so_far));
}

static bool goes_on(const saddle_watch *watch) {
    return !saddle_run_is_stopped(watch->context);
}

/* False unless the whole game has hidden information, and can be unrolled. */
static bool count_sets(run *job, const saddle_position *position, double spent, size_t *counts) {
    if (!saddle_game_has_views(job->game) || saddle_require_subgame(position, NULL) != SADDLE_OK)
        return false;
    saddle_watch watch = {.timer = saddle_timer_start(saddle_run_seconds_left(job, spent)),
                          .report = goes_on,
                          .context = job};
    unrolled_game unrolled;
    bool is_whole = saddle_unroll_begin(&unrolled, job->game, position->state, job->asked.memory) ==
                        UNROLL_DONE &&
                    saddle_unroll(&unrolled, &watch) == UNROLL_DONE;
    for (int player = 0; is_whole && player < unrolled.form.players; player++)
        counts[player] = unrolled.form.own[player].sets.count;
    saddle_unrolled_release(&unrolled);
    return is_whole;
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
    size_t sets[SADDLE_MAX_PLAYERS];
    bool has_sets = tally && tally->complete && depth == SADDLE_TO_THE_END &&
                    count_sets(job, position, tally->seconds, sets);
    count_report report = {job->game, tally, options.unit, depth, has_sets ? sets : NULL};
    if (status == SADDLE_OK)
        status = saddle_game_status(job->game, &job->error);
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
