#include "ending.h"
#include "options.h"
#include "progress.h"

static cli_status explain_tree(const request *asked, const saddle_tree *tree, FILE *out) {
    saddle_explain_options options = {
        .size = sizeof options,
        .format = asked->format,
        .algorithm = asked->algorithm,
        .limit_depth = ASKED_FOR(asked, DEPTH),
        .depth = asked->depth,
        .right_to_left = ASKED_FOR(asked, RIGHT_TO_LEFT),
        .strict_cuts = ASKED_FOR(asked, STRICT_CUTS),
        .fail_hard = ASKED_FOR(asked, FAIL_HARD),
        .bounds = asked->bounds,
        .levels = asked->levels,
        .blank = ASKED_FOR(asked, BLANK),
        .memory = asked->memory,
    };
    saddle_error error;
    return cli_check(saddle_tree_explain(tree, &options, out, &error), NULL, &error);
}

#define SEARCH_OPTIONS                                                                             \
    (OPTION(ALGORITHM) | OPTION(DEPTH) | OPTION(SYMMETRY) | OPTION(RIGHT_TO_LEFT) |                \
     OPTION(STRICT_CUTS) | OPTION(FAIL_HARD) | OPTION(BOUNDS) | OPTION(LEVELS))

/* A tree is explained by its reduced table. */
static cli_status explain_table(const request *asked, const saddle_input *input, FILE *out) {
    saddle_explain_options options = {.size = sizeof options,
                                      .format = asked->format,
                                      .blank = ASKED_FOR(asked, BLANK),
                                      .weak_dominance = asked->survey == SADDLE_SURVEY_WEAK,
                                      .memory = asked->memory};
    saddle_reduce_options limit = {.size = sizeof limit, .memory = asked->memory};
    saddle_matrix *reduced = NULL;
    bool stopped = false;
    saddle_error error;
    const char *context = input->tree ? "the tree is explained by its reduced table" : NULL;
    cli_status status = options_forbid(
        asked, SEARCH_OPTIONS,
        input->tree ? "a tree with hidden information, or with --dominance" : "a table");
    double began = progress_clock();
    ending_set_deadline(input->tree ? asked->seconds : 0);
    if (status == CLI_DONE && input->tree)
        status =
            cli_check(saddle_tree_reduce(input->tree, &limit, &reduced, &error), context, &error);
    ending_set_deadline(0);
    options.seconds = cli_seconds_left(asked, began);
    if (status == CLI_DONE)
        status = cli_check(saddle_matrix_explain(reduced ? reduced : input->matrix, &options, out,
                                                 &stopped, &error),
                           context, &error);
    saddle_matrix_free(reduced);
    return status == CLI_DONE && stopped ? CLI_STOPPED : status;
}

static cli_status run_explain(const request *asked, const saddle_input *input, FILE *out) {
    if (input->matrix || (input->tree && (ASKED_FOR(asked, DOMINANCE) ||
                                          !saddle_tree_has_perfect_information(input->tree))))
        return explain_table(asked, input, out);
    if (ASKED_FOR(asked, DOMINANCE))
        return options_forbid(asked, OPTION(DOMINANCE), "a board game");
    ending_set_deadline(asked->seconds);
    saddle_tree *unfolded = NULL;
    cli_status status = input->game
                            ? cli_unfold(asked, input->game, &unfolded)
                            : options_forbid(asked, OPTION(SYMMETRY), "a tree without a board");
    if (status == CLI_DONE)
        status = explain_tree(asked, input->game ? unfolded : input->tree, out);
    saddle_tree_free(unfolded);
    return status;
}

const command explain_command = {
    .name = "explain",
    .summary = "Show the working step by step, as text or a picture.",
    .about = ABOUT_ANY_GAME
    "A tree is worked through by alpha-beta, with Max first; a table by best responses, dominance "
    "and its equilibria. A board game needs --depth, unless it is tiny.",
    .examples = "  saddle explain 'tree:[[[3,5],[6,9]],[[1,2],[0,-1]]]'\n"
                "  saddle explain 'tree:max(min(4,7),min(2,9))' --out steps.html\n"
                "  saddle explain nim:2,2,misere --algorithm minimax --up-to-symmetry\n"
                "  saddle explain tictactoe --moves \"b2 a1\" --depth 2 --out tree.svg\n"
                "  saddle explain random-tree:3,3 --seed 7 --blank --out exercise.tex\n"
                "  saddle explain 'matrix:[[2,-1,4],[-3,5,0]]' --out working.svg\n",
    .options = GAME_OPTIONS | FILE_OPTIONS | SEARCH_OPTIONS | OPTION(DOMINANCE) | OPTION(BLANK) |
               OPTION(WEIGHTS),
    .formats =
        FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG) | FORMAT(HTML) | FORMAT(DOT) | FORMAT(LATEX),
    .run = run_explain,
};
