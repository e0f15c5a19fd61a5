#include "render/equilibria/table_working.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

#define TREE_FORMATS (FORMAT(TREE) | FORMAT(JSON) | FORMAT(EFG))

/* A tree goes to a table's format as its reduced table. */
static saddle_status convert(run *job) {
    const saddle_input *input = job->input;
    saddle_tree *unfolded = NULL;
    saddle_matrix *reduced = NULL;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = job->game ? saddle_run_unfold(job, &unfolded)
                                     : run_forbid(job, OPTION(DEPTH) | OPTION(SYMMETRY),
                                                  input->tree ? "converting a tree" : "a table");
    const saddle_tree *tree = job->game ? unfolded : input->tree;
    FOR_EACH_OUTPUT (to, job, status) {
        if (tree && TREE_FORMATS & 1U << to->format) {
            status = saddle_tree_write(tree, to->format, to->stream, &job->error);
            continue;
        }
        if (tree && !reduced)
            status = saddle_run_reduce(job, tree, &reduced);
        saddle_explain_options options = saddle_explain_options_of(&job->asked, to->format);
        if (status == SADDLE_OK && to->format == SADDLE_FORMAT_LATEX)
            status = saddle_matrix_write_latex(tree ? reduced : input->matrix, &options, to->stream,
                                               &job->error);
        else if (status == SADDLE_OK)
            status = saddle_matrix_write(tree ? reduced : input->matrix, to->format, to->stream,
                                         &job->error);
    }
    saddle_matrix_free(reduced);
    saddle_tree_free(unfolded);
    return status;
}

const command saddle_convert_command = {
    .about = {"convert", "Write a game in another format.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | OPTION(DEPTH) | OPTION(SYMMETRY) |
               OPTION(WEIGHTS) | LATEX_OPTIONS,
    .formats = TREE_FORMATS | FORMAT(CSV) | FORMAT(NFG) | FORMAT(MARKDOWN) | FORMAT(LATEX),
    .carry_out = convert,
};
