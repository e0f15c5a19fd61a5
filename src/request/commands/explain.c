#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

#define SEARCH_OPTIONS                                                                             \
    (OPTION(ALGORITHM) | OPTION(DEPTH) | OPTION(SYMMETRY) | OPTION(RIGHT_TO_LEFT) |                \
     OPTION(STRICT_CUTS) | OPTION(FAIL_HARD) | OPTION(BOUNDS) | OPTION(LEVELS))

static saddle_explain_options options_for(const settings *asked, saddle_format format) {
    return (saddle_explain_options){.size = sizeof(saddle_explain_options),
                                    .format = format,
                                    .algorithm = asked->algorithm,
                                    .limit_depth = GIVEN(asked, DEPTH),
                                    .depth = asked->depth,
                                    .right_to_left = asked->right_to_left,
                                    .strict_cuts = asked->strict_cuts,
                                    .fail_hard = asked->fail_hard,
                                    .bounds = asked->bounds,
                                    .levels = asked->levels,
                                    .blank = asked->blank,
                                    .weak_dominance = asked->dominance == SADDLE_SURVEY_WEAK,
                                    .memory = asked->memory};
}

static saddle_status explain_tree(run *job) {
    saddle_tree *unfolded = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = job->game ? saddle_run_unfold(job, &unfolded)
                                     : run_forbid(job, OPTION(SYMMETRY), "a tree without a board");
    FOR_EACH_OUTPUT (to, job, status) {
        saddle_explain_options options = options_for(&job->asked, to->format);
        status = saddle_tree_explain(unfolded ? unfolded : job->input->tree, &options, to->stream,
                                     &job->error);
    }
    saddle_tree_free(unfolded);
    return status;
}

/* A tree is explained by its reduced table. */
static saddle_status explain_table(run *job) {
    const saddle_tree *tree = job->input->tree;
    phrase what =
        tree ? saddle_phrase("a tree with hidden information, or with %s", SETTING("dominance"))
             : saddle_phrase("a table");
    if (run_forbid(job, SEARCH_OPTIONS, what.text))
        return SADDLE_BAD_INPUT;
    saddle_matrix *reduced = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = tree ? saddle_run_reduce(job, tree, &reduced) : SADDLE_OK;
    double seconds = saddle_run_seconds_left(job, saddle_timer_read(&job->stage));
    status = saddle_run_end_stage(job, status);
    FOR_EACH_OUTPUT (to, job, status) {
        saddle_explain_options options = options_for(&job->asked, to->format);
        bool stopped = false;
        options.seconds = seconds;
        status = saddle_matrix_explain(tree ? reduced : job->input->matrix, &options, to->stream,
                                       &stopped, &job->error);
        run_note_completeness(job, !stopped);
    }
    saddle_matrix_free(reduced);
    return saddle_run_blame(job, status,
                            tree ? "the tree is explained by its reduced table" : NULL);
}

static saddle_status explain(run *job) {
    const saddle_tree *tree = job->input->tree;
    if (job->game)
        return run_forbid(job, OPTION(DOMINANCE), "a board game") ? SADDLE_BAD_INPUT
                                                                  : explain_tree(job);
    return tree && saddle_tree_has_perfect_information(tree) && !GIVEN(&job->asked, DOMINANCE)
               ? explain_tree(job)
               : explain_table(job);
}

const command saddle_explain_command = {
    .about = {"explain", "Show the working step by step, as text or a picture.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | SEARCH_OPTIONS | OPTION(DOMINANCE) |
               OPTION(BLANK) | OPTION(WEIGHTS),
    .formats =
        FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG) | FORMAT(HTML) | FORMAT(DOT) | FORMAT(LATEX),
    .carry_out = explain,
};
