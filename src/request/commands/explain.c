#include "render/tree/explain.h"
#include "base/platform/io/paths.h"
#include "game/information/view.h"
#include "render/equilibria/table_working.h"
#include "render/equilibria/working.h"
#include "request/commands/commands.h"
#include "request/equilibria.h"
#include "request/files/output.h"
#include "request/files/overwrite.h"
#include "request/input.h"
#include <limits.h>

saddle_explain_options saddle_explain_options_of(const settings *asked, saddle_format format) {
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
                                    .memory = asked->memory,
                                    .step = asked->step,
                                    .fragment = asked->fragment,
                                    .math_labels = asked->math,
                                    .solution_concept = asked->solution_concept};
}

typedef struct step_path {
    char text[PATH_MAX + 32];
} step_path;

/* walk.svg becomes walk-01.svg, walk-02.svg and so on. */
static step_path path_of_step(const char *path, int step, size_t count) {
    const char *ending = strrchr(path, '.');
    step_path numbered;
    snprintf(numbered.text, sizeof numbered.text, "%.*s-%0*d%s", (int)(ending - path), path,
             count < 100 ? 2 : 3, step, ending);
    return numbered;
}

/* All the names are checked first, so that a refusal leaves no pictures behind. */
static saddle_status spare_inputs_from_steps(run *job, size_t count) {
    const char *path = job->asked.out;
    saddle_status status = SADDLE_OK;
    for (int step = 1; status == SADDLE_OK && (size_t)step <= count; step++) {
        step_path numbered = path_of_step(path, step, count);
        job->asked.out = numbered.text;
        if (saddle_spare_inputs(job) ||
            saddle_spare_input(job, job->asked.position, "the position") ||
            saddle_spare_input(job, job->asked.moves, "the position"))
            status = SADDLE_BAD_INPUT;
        job->asked.out = path;
    }
    return status;
}

static saddle_status draw_each_step(run *job, const saddle_tree *tree) {
    const char *path = job->asked.out;
    const char *ending = path ? strrchr(path, '.') : NULL;
    if (!ending || strchr(ending, '/') || strlen(path) > PATH_MAX)
        return RUN_REFUSE(job, "an svg for each step needs %s, to number their files by",
                          SETTING_TO("out", "steps.svg"));
    saddle_explain_options options = saddle_explain_options_of(&job->asked, SADDLE_FORMAT_SVG);
    size_t count = 0;
    saddle_status status = saddle_tree_count_steps(tree, &options, &count, &job->error);
    if (status == SADDLE_OK)
        status = spare_inputs_from_steps(job, count);
    job->result = RESULT_DROPPED;
    for (options.step = 1; status == SADDLE_OK && (size_t)options.step <= count; options.step++) {
        step_path numbered = path_of_step(path, options.step, count);
        output *file = NULL;
        status = saddle_output_open(job, numbered.text, SADDLE_FORMAT_SVG, &file);
        if (status == SADDLE_OK)
            status = saddle_tree_explain(tree, &options, file->stream, &job->error);
        status = saddle_output_close(file, status, status == SADDLE_OK);
    }
    step_path next = path_of_step(path, options.step, count);
    if (status == SADDLE_OK && saddle_path_kind(next.text) == PATH_FILE)
        saddle_run_note(job, "there are %zu steps; %s and any after it are older pictures", count,
                        next.text);
    return status;
}

static saddle_status explain_tree(run *job) {
    saddle_tree *unfolded = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = job->game ? saddle_run_unfold(job, &unfolded)
                                     : run_forbid(job, OPTION(SYMMETRY), "a tree without a board");
    const saddle_tree *tree = unfolded ? unfolded : job->input->tree;
    FOR_EACH_OUTPUT (to, job, status) {
        saddle_explain_options options = saddle_explain_options_of(&job->asked, to->format);
        status = to == job->outputs && to->format == SADDLE_FORMAT_SVG &&
                         options.step == SADDLE_EVERY_STEP
                     ? draw_each_step(job, tree)
                     : saddle_tree_explain(tree, &options, to->stream, &job->error);
    }
    saddle_tree_free(unfolded);
    return status;
}

static saddle_status solve_for_working(run *job, const saddle_tree *tree,
                                       saddle_equilibria **found) {
    tree_working kind = WORKING_BY_SETS;
    saddle_status status = tree ? saddle_choose_working(tree, &kind, &job->error) : SADDLE_OK;
    return status == SADDLE_OK
               ? saddle_run_equilibria(
                     job, tree, kind == WORKING_BY_BOTH ? SADDLE_SURVEY_STRICT : SADDLE_SURVEY_NONE,
                     found)
               : status;
}

/* Rules are drawn as their tree, if that is small. */
static saddle_status explain_equilibrium(run *job) {
    saddle_equilibria *found = NULL;
    saddle_tree *unfolded = NULL;
    saddle_status status = solve_for_working(job, job->input->tree, &found);
    if (status == SADDLE_OK && job->game && saddle_is_worth_unfolding(found)) {
        saddle_equilibria_free(found);
        found = NULL;
        status = saddle_run_unfold(job, &unfolded);
        if (status == SADDLE_OK)
            status = solve_for_working(job, unfolded, &found);
    }
    FOR_EACH_OUTPUT (to, job, status) {
        saddle_explain_options options = saddle_explain_options_of(&job->asked, to->format);
        status = saddle_explain_equilibrium(found, &options, to->stream, &job->error);
    }
    run_note_completeness(job, found && !found->stopped);
    saddle_equilibria_free(found);
    saddle_tree_free(unfolded);
    return status;
}

/* A tree is explained by its reduced table. */
static saddle_status explain_table(run *job) {
    const saddle_tree *tree = job->input->tree;
    phrase what =
        tree ? saddle_phrase("a tree with hidden information, or with %s", SETTING("dominance"))
             : saddle_phrase("a table");
    if (run_forbid(job, SEARCH_OPTIONS | OPTION(LEVELS) | OPTION(STEP), what.text))
        return SADDLE_BAD_INPUT;
    saddle_matrix *reduced = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = tree ? saddle_run_reduce(job, tree, &reduced) : SADDLE_OK;
    double seconds = saddle_run_seconds_left(job, saddle_timer_read(&job->stage));
    status = saddle_run_end_stage(job, status);
    FOR_EACH_OUTPUT (to, job, status) {
        saddle_explain_options options = saddle_explain_options_of(&job->asked, to->format);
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
    if (GIVEN(&job->asked, DOMINANCE) && !job->asked.dominance)
        return RUN_REFUSE(job, "the working of a table always has its dominance; leave out %s",
                          SETTING_TO("dominance", "none"));
    if (job->game && !game_has_perfect_information(job->game))
        return run_forbid(job,
                          SEARCH_OPTIONS | OPTION(DOMINANCE) | OPTION(STEP) | OPTION(ROOT) |
                              OPTION(WEIGHTS),
                          MIXED_RULES)
                   ? SADDLE_BAD_INPUT
                   : explain_equilibrium(job);
    if (job->game)
        return run_forbid(job, OPTION(DOMINANCE) | OPTION(CONCEPT), "a board game")
                   ? SADDLE_BAD_INPUT
                   : explain_tree(job);
    if (!tree || GIVEN(&job->asked, DOMINANCE))
        return explain_table(job);
    if (saddle_tree_has_perfect_information(tree) && !GIVEN(&job->asked, CONCEPT))
        return explain_tree(job);
    tree_working kind = WORKING_BY_TABLE;
    saddle_status status =
        job->asked.blank ? SADDLE_OK : saddle_choose_working(tree, &kind, &job->error);
    if (status != SADDLE_OK || kind == WORKING_BY_TABLE)
        return status == SADDLE_OK ? explain_table(job) : status;
    return run_forbid(job, SEARCH_OPTIONS | OPTION(STEP), "the equilibrium of a tree")
               ? SADDLE_BAD_INPUT
               : explain_equilibrium(job);
}

const command saddle_explain_command = {
    .about = {"explain", "Show the working step by step, as text or a picture.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | SEARCH_OPTIONS | OPTION(DOMINANCE) |
               OPTION(CONCEPT) | OPTION(BLANK) | OPTION(LEVELS) | OPTION(STEP) | LATEX_OPTIONS |
               OPTION(WEIGHTS),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG) | FORMAT(HTML) | FORMAT(DOT) |
               FORMAT(LATEX) | FORMAT(BEAMER),
    .carry_out = explain,
};
