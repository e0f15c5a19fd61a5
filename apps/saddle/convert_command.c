#include "ending.h"
#include "options.h"

#define TREE_FORMATS (FORMAT(TREE) | FORMAT(JSON) | FORMAT(EFG))

/* A tree goes to a table's format as its reduced table. */
static saddle_status write_tree(const request *asked, const saddle_tree *tree, FILE *out,
                                saddle_error *error) {
    saddle_format format = asked->format;
    if (TREE_FORMATS & 1U << format)
        return saddle_tree_write(tree, format, out, error);
    saddle_reduce_options limit = {.size = sizeof limit, .memory = asked->memory};
    saddle_matrix *reduced = NULL;
    saddle_status status = saddle_tree_reduce(tree, &limit, &reduced, error);
    if (status == SADDLE_OK)
        status = saddle_matrix_write(reduced, format, out, error);
    saddle_matrix_free(reduced);
    return status;
}

static cli_status run_convert(const request *asked, const saddle_input *input, FILE *out) {
    ending_set_deadline(asked->seconds);
    saddle_tree *unfolded = NULL;
    saddle_error error;
    cli_status status =
        input->game ? cli_unfold(asked, input->game, &unfolded)
                    : options_forbid(asked, OPTION(DEPTH) | OPTION(SYMMETRY) | OPTION(WEIGHTS),
                                     input->tree ? "converting a tree" : "a table");
    if (status == CLI_DONE)
        status = cli_check(
            input->matrix ? saddle_matrix_write(input->matrix, asked->format, out, &error)
                          : write_tree(asked, input->game ? unfolded : input->tree, out, &error),
            NULL, &error);
    saddle_tree_free(unfolded);
    return status;
}

const command convert_command = {
    .name = "convert",
    .summary = "Write a game in another format.",
    .about =
        ABOUT_ANY_GAME "A tree or a board game becomes tree, json or efg, or in any other format "
                       "its reduced table. A table becomes csv, json, nfg, markdown or latex.",
    .examples = "  saddle convert 'tree:[[3,5],[2,9]]' --format efg\n"
                "  saddle convert entry.efg --out entry.tree\n"
                "  saddle convert entry.tree --format markdown\n"
                "  saddle convert payoffs.csv --out payoffs.nfg\n"
                "  saddle convert tictactoe --depth 2 --up-to-symmetry --format json\n",
    .options = GAME_OPTIONS | FILE_OPTIONS | OPTION(DEPTH) | OPTION(SYMMETRY) | OPTION(WEIGHTS),
    .formats = TREE_FORMATS | FORMAT(CSV) | FORMAT(NFG) | FORMAT(MARKDOWN) | FORMAT(LATEX),
    .run = run_convert,
};
