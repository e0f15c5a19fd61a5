#include "render/board/check_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static bool on_progress(void *job, const saddle_inspection *so_far) {
    return saddle_run_progress(job, so_far->seconds, saddle_check_report_progress(so_far));
}

static saddle_status play_games(run *job, saddle_inspection **inspection) {
    const settings *asked = &job->asked;
    saddle_position *position = NULL;
    saddle_status status =
        asked->position || asked->moves ? saddle_run_position(job, &position) : SADDLE_OK;
    saddle_check_options options = {.size = sizeof options,
                                    .position = position,
                                    .claims = job->input->declared,
                                    .games = asked->games,
                                    .seconds = asked->seconds,
                                    .seed = asked->seed,
                                    .on_progress = on_progress,
                                    .context = job};
    saddle_run_begin_stoppable(job);
    if (status == SADDLE_OK)
        status = saddle_check(job->input->game, &options, inspection, &job->error);
    saddle_position_free(position);
    return status;
}

static saddle_status check(run *job) {
    static const saddle_inspection no_games = {0};
    saddle_classification *kind = NULL;
    saddle_inspection *inspection = NULL;
    /* A fault in the rules is for the games to find, with the moves that show it. */
    saddle_classify_options as_declared = {.size = sizeof as_declared, .skip_exploring = true};
    saddle_status status = saddle_classify_within(job->input, &as_declared, &kind, &job->error);
    if (status == SADDLE_OK && job->game)
        status = play_games(job, &inspection);
    check_report report = {job->game ? saddle_game_name(job->game) : job->request.game,
                           inspection ? inspection : &no_games, kind ? kind->contradiction : NULL};
    WRITE_REPORT(job, status, check, &report);
    job->completion = check_report_fault_count(&report) ? SADDLE_FAULT_FOUND : SADDLE_COMPLETE;
    run_note_completeness(job, !saddle_run_is_stopped(job));
    saddle_inspection_free(inspection);
    saddle_classification_free(kind);
    return status;
}

const command saddle_check_command = {
    .about = {"check", "Play random games to find mistakes in a game's rules.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | OPTION(GAMES),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .takes_bare_properties = true,
    .carry_out = check,
};
