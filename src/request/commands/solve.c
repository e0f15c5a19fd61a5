#include "analysis/profile/printed.h"
#include "game/information/view.h"
#include "request/commands/commands.h"
#include "request/equilibria.h"
#include "request/input.h"
#include "request/store_session.h"
#include "text/words.h"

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

static saddle_status find_equilibria(run *job) {
    const settings *asked = &job->asked;
    saddle_equilibria *found = NULL;
    output *curve = NULL;
    saddle_status status =
        asked->curve ? saddle_output_open(job, asked->curve, SADDLE_FORMAT_SVG, &curve) : SADDLE_OK;
    if (status == SADDLE_OK)
        status = saddle_run_equilibria(job, job->input->tree, SADDLE_SURVEY_IF_SMALL, &found);
    if (status == SADDLE_OK && curve)
        status = saddle_run_blame(
            job, saddle_equilibria_write(found, curve->format, curve->stream, &job->error),
            SETTING("curve"));
    status = saddle_output_close(curve, status, status == SADDLE_OK);
    FOR_EACH_OUTPUT (to, job, status)
        status = saddle_equilibria_write(found, to->format, to->stream, &job->error);
    run_note_completeness(job, found && !found->stopped);
    saddle_equilibria_free(found);
    return status;
}

/* A tree's profile is its behaviour, unless it names strategies of a reduced table that can be
 * made. */
static saddle_status test_profile(run *job) {
    const saddle_tree *tree = job->input->tree;
    saddle_matrix *reduced = NULL;
    saddle_profile_test *test = NULL;
    bool is_behaviour = false;
    saddle_status status =
        tree ? saddle_profile_is_behaviour(job->asked.profile, tree, &is_behaviour, &job->error)
             : SADDLE_OK;
    if (is_behaviour)
        return saddle_run_blame(job, find_equilibria(job), SETTING("profile"));
    saddle_run_begin_whole(job, job->asked.seconds);
    if (status == SADDLE_OK && tree)
        status = saddle_run_blame(
            job, saddle_run_reduce(job, tree, &reduced),
            "without '|' between information sets, a profile is of the reduced table");
    if (status == SADDLE_OK) {
        status = saddle_matrix_test_profile_within(reduced ? reduced : job->input->matrix,
                                                   job->asked.profile, job->asked.tolerance, &test,
                                                   &job->error);
        saddle_run_blame(job, status, SETTING("profile"));
    }
    FOR_EACH_OUTPUT (to, job, status)
        status = saddle_profile_test_write(test, to->format, to->stream, &job->error);
    saddle_profile_test_free(test);
    saddle_matrix_free(reduced);
    return status;
}

static saddle_status test_profile_or_file(run *job) {
    const char *given = job->asked.profile;
    char *contents = NULL;
    if (job->input->tree && has_extension(given, "csv"))
        return RUN_REFUSE(job, "%s tests a strategy that was saved as CSV", SETTING("strategy"));
    saddle_status status = run_forbid(job,
                                      (TABLE_OPTIONS | REGRET_OPTIONS | OPTION(ALL)) &
                                          ~(OPTION(PROFILE) | OPTION(TOLERANCE)),
                                      "testing a profile");
    if (status == SADDLE_OK)
        status = saddle_run_read_if_file(job, given, "the profile", &contents);
    job->asked.profile = contents ? contents : given;
    if (status == SADDLE_OK)
        status = test_profile(job);
    job->asked.profile = given;
    free(contents);
    return status;
}

static saddle_status solve(run *job) {
    const settings *asked = &job->asked;
    const saddle_tree *tree = job->input->tree;
    bool is_open = job->game ? game_has_perfect_information(job->game) : !tree;
    if (is_open && asked->format == SADDLE_FORMAT_CSV)
        return RUN_REFUSE(
            job, "csv is for the strategy of a game with information sets; use text or json");
    if (job->game && is_open)
        return saddle_run_solve_board(job);
    if (job->game && asked->profile)
        return RUN_REFUSE(job, "%s does not apply to rules; %s tests a file that solve saved",
                          SETTING("profile"), SETTING("strategy"));
    if (is_open && asked->curve && asked->solution_concept != SADDLE_CONCEPT_LOGIT)
        return RUN_REFUSE(job, "%s does not apply to a table without %s", SETTING("curve"),
                          SETTING_TO("concept", "logit"));
    if (job->game &&
        run_forbid(job, OPTION(ROOT) | OPTION(WEIGHTS) | OPTION(DOMINANCE), MIXED_RULES))
        return SADDLE_BAD_INPUT;
    if (run_forbid(job,
                   OPTION(DEPTH) | OPTION(BATCH) | OPTION(ALL_MOVES) | OPTION(OUTCOME) |
                       STORE_OPTIONS | (is_open ? REGRET_OPTIONS & ~OPTION(CURVE) : 0),
                   job->game ? MIXED_RULES
                   : tree    ? "a tree"
                             : "a table"))
        return SADDLE_BAD_INPUT;
    if (asked->all && asked->one)
        return RUN_REFUSE(job, "%s and %s disagree", SETTING("all"), SETTING("one"));
    if (asked->dominance && run_forbid(job, REGRET_OPTIONS, "a reduced table"))
        return SADDLE_BAD_INPUT;
    if (asked->profile)
        return test_profile_or_file(job);
    if (!asked->strategy &&
        run_forbid(job, OPTION(TOLERANCE), "solving; it is for testing strategies"))
        return SADDLE_BAD_INPUT;
    bool needs_behaviour = asked->strategy || asked->curve || asked->solution_concept ||
                           asked->format == SADDLE_FORMAT_CSV;
    return tree && saddle_tree_has_perfect_information(tree) && !asked->dominance &&
                   !needs_behaviour
               ? solve_by_induction(job)
               : find_equilibria(job);
}

const command saddle_solve_command = {
    .about = {"solve", "Prove the value and best play, or find the equilibria.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | TABLE_OPTIONS | REGRET_OPTIONS | STORE_OPTIONS |
               OPTION(BATCH) | OPTION(ALL_MOVES) | OPTION(OUTCOME) | OPTION(ALL) | OPTION(DEPTH) |
               OPTION(WEIGHTS),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(CSV),
    .carry_out = solve,
    .serve = saddle_run_serve,
};
