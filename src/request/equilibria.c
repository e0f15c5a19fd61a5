#include "request/equilibria.h"

#include "request/input.h"

static bool on_progress(void *job, const saddle_equilibria_progress *so_far) {
    return saddle_run_progress(
        job, so_far->seconds,
        so_far->gap > 0 ? saddle_phrase("%s, gap %.2e", so_far->stage, so_far->gap)
        : so_far->found ? saddle_phrase("%s, %zu found", so_far->stage, so_far->found)
                        : saddle_phrase("%s", so_far->stage));
}

saddle_status saddle_run_equilibria(run *job, const saddle_tree *tree, saddle_survey survey,
                                    saddle_equilibria **found) {
    const settings *asked = &job->asked;
    saddle_equilibria_options options = {
        .size = sizeof options,
        .wanted = asked->all   ? SADDLE_WANTED_ALL
                  : asked->one ? SADDLE_WANTED_ONE
                               : SADDLE_WANTED_AUTOMATIC,
        .survey = GIVEN(asked, DOMINANCE) ? asked->dominance : survey,
        .approximate = asked->approximate,
        .seconds = asked->seconds,
        .on_progress = on_progress,
        .context = job,
        .memory = asked->memory,
        .gap = asked->gap,
        .by_regret = asked->curve && asked->solution_concept != SADDLE_CONCEPT_LOGIT,
        .exact = GIVEN(asked, GAP) && asked->gap == 0,
        .threads = asked->threads,
        .strategy = asked->strategy,
        .profile = asked->profile,
        .tolerance = asked->tolerance,
        .solution_concept = asked->solution_concept,
    };
    saddle_position *position = NULL;
    saddle_status status = job->game && !tree ? saddle_run_position(job, &position) : SADDLE_OK;
    saddle_run_begin_stoppable(job);
    if (status == SADDLE_OK)
        status = position ? saddle_game_equilibria(position, &options, found, &job->error)
                 : job->input->matrix
                     ? saddle_matrix_equilibria(job->input->matrix, &options, found, &job->error)
                     : saddle_tree_equilibria(tree, &options, found, &job->error);
    saddle_position_free(position);
    return status;
}
