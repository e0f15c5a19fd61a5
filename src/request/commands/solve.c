#include "request/commands/commands.h"
#include "request/input.h"
#include "request/store_session.h"

static saddle_status solve_by_induction(run *job) {
    saddle_tree_solution *solution = NULL;
    saddle_tree_solve_options options = {.size = sizeof options, .memory = job->asked.memory};
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = saddle_run_end_stage(
        job, saddle_tree_solve_within(job->input->tree, &options, &solution, &job->error));
    FOR_EACH_OUTPUT (to, job, status)
        status = saddle_tree_solution_write(solution, to->format, job->asked.all, to->stream,
                                            &job->error);
    saddle_tree_solution_free(solution);
    return status;
}

/* A tree's profile is tested on its reduced table. */
static saddle_status test_profile(run *job) {
    saddle_matrix *reduced = NULL;
    saddle_profile_test *test = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status =
        run_forbid(job, (TABLE_OPTIONS | OPTION(ALL)) & ~OPTION(PROFILE), "testing a profile");
    if (status == SADDLE_OK && job->input->tree)
        status = saddle_run_reduce(job, job->input->tree, &reduced);
    if (status == SADDLE_OK) {
        status = saddle_matrix_test_profile(reduced ? reduced : job->input->matrix,
                                            job->asked.profile, &test, &job->error);
        saddle_run_blame(job, status, SETTING("profile"));
    }
    FOR_EACH_OUTPUT (to, job, status)
        status = saddle_profile_test_write(test, to->format, to->stream, &job->error);
    saddle_profile_test_free(test);
    saddle_matrix_free(reduced);
    return status;
}

static bool on_progress(void *job, const saddle_equilibria_progress *so_far) {
    return saddle_run_progress(job, so_far->seconds,
                               so_far->found
                                   ? saddle_phrase("%s, %zu found", so_far->stage, so_far->found)
                                   : saddle_phrase("%s", so_far->stage));
}

static saddle_status find_equilibria(run *job) {
    const settings *asked = &job->asked;
    saddle_equilibria_options options = {
        .size = sizeof options,
        .wanted = asked->all   ? SADDLE_WANTED_ALL
                  : asked->one ? SADDLE_WANTED_ONE
                               : SADDLE_WANTED_AUTOMATIC,
        .survey = GIVEN(asked, DOMINANCE) ? asked->dominance : SADDLE_SURVEY_IF_SMALL,
        .approximate = asked->approximate,
        .seconds = asked->seconds,
        .on_progress = on_progress,
        .context = job,
        .memory = asked->memory,
    };
    saddle_equilibria *found = NULL;
    saddle_run_begin_stoppable(job);
    saddle_status status =
        job->input->matrix
            ? saddle_matrix_equilibria(job->input->matrix, &options, &found, &job->error)
            : saddle_tree_equilibria(job->input->tree, &options, &found, &job->error);
    FOR_EACH_OUTPUT (to, job, status)
        status = saddle_equilibria_write(found, to->format, to->stream, &job->error);
    run_note_completeness(job, found && !found->stopped);
    saddle_equilibria_free(found);
    return status;
}

static saddle_status solve(run *job) {
    const settings *asked = &job->asked;
    const saddle_tree *tree = job->input->tree;
    if (job->game)
        return saddle_run_solve_board(job);
    if (run_forbid(job,
                   OPTION(DEPTH) | OPTION(BATCH) | OPTION(ALL_MOVES) | OPTION(OUTCOME) |
                       STORE_OPTIONS,
                   tree ? "a tree" : "a table"))
        return SADDLE_BAD_INPUT;
    if (asked->all && asked->one)
        return RUN_REFUSE(job, "%s and %s disagree", SETTING("all"), SETTING("one"));
    if (asked->profile)
        return test_profile(job);
    return tree && saddle_tree_has_perfect_information(tree) && !asked->dominance
               ? solve_by_induction(job)
               : find_equilibria(job);
}

const command saddle_solve_command = {
    .about = {"solve", "Prove the value and best play, or find the equilibria.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | TABLE_OPTIONS | STORE_OPTIONS | OPTION(BATCH) |
               OPTION(ALL_MOVES) | OPTION(OUTCOME) | OPTION(ALL) | OPTION(DEPTH) | OPTION(WEIGHTS),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .carry_out = solve,
    .serve = saddle_run_serve,
};
