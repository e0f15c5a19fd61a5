#include "game/game.h"
#include "render/board/check_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static bool on_progress(void *job, const saddle_inspection *so_far) {
    return saddle_run_progress(job, so_far->seconds, saddle_check_report_progress(so_far));
}

/* Half of a time limit is kept for the games, during which the compiler goes on. */
static bool has_waited_enough(void *context) {
    run *job = context;
    double seconds = saddle_timer_read(&job->stage);
    return !saddle_run_progress(job, seconds, saddle_phrase("compiling")) ||
           (job->asked.seconds > 0 && seconds > job->asked.seconds / 2);
}

/* Whatever breaks meanwhile is for the games to find again. */
static void await_compiler(run *job) {
    saddle_breakage *breakage = job->game->breakage;
    breakage->is_overdue = has_waited_enough;
    breakage->checker = job;
    (void)saddle_game_compiled(job->game, true, NULL);
    breakage->is_overdue = NULL;
    saddle_run_clear_progress(job);
}

static saddle_status play_games(run *job, saddle_inspection **inspection) {
    const settings *asked = &job->asked;
    saddle_position *position = NULL;
    saddle_status status = asked->position || asked->moves || job->request.position
                               ? saddle_run_position(job, &position)
                               : SADDLE_OK;
    saddle_run_begin_stoppable(job);
    if (status == SADDLE_OK)
        await_compiler(job);
    double seconds = saddle_run_seconds_left(job, saddle_timer_read(&job->stage));
    saddle_check_options options = {.size = sizeof options,
                                    .position = position,
                                    .claims = job->input->declared,
                                    .games = asked->games,
                                    .seconds = seconds,
                                    .seed = asked->seed,
                                    .on_progress = on_progress,
                                    .context = job};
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
    saddle_error why;
    bool is_interpreted = job->game && saddle_game_compiled(job->game, false, &why) != SADDLE_OK;
    check_report report = {.name = job->game ? saddle_game_name(job->game) : job->request.game,
                           .inspection = inspection ? inspection : &no_games,
                           .contradiction = kind ? kind->contradiction : NULL,
                           .is_script = job->game && job->game->compiled,
                           .not_compiled = is_interpreted ? why.message : NULL};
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
