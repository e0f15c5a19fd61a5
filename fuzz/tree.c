/* Trees, in every notation. */
#include "fuzz.h"

static void work_on(const saddle_tree *tree, size_t variety) {
    saddle_explain_options showing = {
        .size = sizeof showing, .format = (saddle_format)(variety % (SADDLE_FORMAT_LATEX + 1))};
    saddle_equilibria_options seeking = {.size = sizeof seeking, .seconds = 0.02};
    saddle_tree_solution *solution = NULL;
    saddle_equilibria *equilibria = NULL;
    saddle_error error = {""};
    accepted(saddle_tree_explain(tree, &showing, nowhere(), &error), &error);
    if (accepted(saddle_tree_solve(tree, &solution, &error), &error))
        saddle_tree_solution_write(solution, (saddle_format)(variety % 2), true, nowhere(), &error);
    else if (accepted(saddle_tree_equilibria(tree, &seeking, &equilibria, &error), &error))
        saddle_equilibria_write(equilibria, (saddle_format)(variety % 2), nowhere(), &error);
    saddle_tree_solution_free(solution);
    saddle_equilibria_free(equilibria);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    saddle_error error = {""};
    saddle_input *input = read_game(bytes, size, FUZZ_FILE, SADDLE_KIND_TREE, &error);
    if (!input)
        return 0;
    require_round_trip(input, SADDLE_FORMAT_TREE, "again.tree");
    require_round_trip(input, SADDLE_FORMAT_JSON, "again.json");
    require_round_trip(input, SADDLE_FORMAT_EFG, "again.efg");
    work_on(input->tree, size);
    saddle_input_free(input);
    return 0;
}
