#include "open/catalogue.h"

#include "games/builtin.h"
#include "tree/random_tree.h"

static const builtin_game random_tree = {
    .about =
        {
            .name = "random-tree",
            .usage = "random-tree[:BRANCHING,DEPTH[,chance]]",
            .example = "random-tree:3,4",
            .summary = "An exercise: Max and Min take turns, and the leaves are from -20 to 20. "
                       "With chance, every second level is a chance node. The seed picks the tree.",
            .parameters = "2,3 by default; up to 20 million leaves.",
            .notation = "A move is its index from 0; a position is the moves: 0 2.",
        },
    .defaults = {2, 3},
    .default_count = 2,
    .words = {"plain", "chance"},
};

const saddle_builtin *saddle_catalogue_at(size_t index) {
    const saddle_builtin *builtin = saddle_builtin_at(index);
    return builtin || !saddle_builtin_at(index - 1) ? builtin : &random_tree.about;
}

bool saddle_names_random_tree(const char *name) {
    return saddle_builtin_is_named(&random_tree, name);
}

saddle_status saddle_random_tree_open(const char *name, saddle_root root, uint64_t seed,
                                      saddle_allowance *allowance, saddle_tree **tree,
                                      saddle_error *error) {
    builtin_parameters parameters;
    saddle_error cause;
    saddle_status status = saddle_builtin_read_parameters(&random_tree, name, &parameters, &cause);
    if (status == SADDLE_OK) {
        random_tree_shape shape = {.branching = parameters.numbers[0],
                                   .depth = parameters.numbers[1],
                                   .chance = parameters.word == 1,
                                   .min_first = root == SADDLE_ROOT_MIN,
                                   .seed = seed};
        status = saddle_tree_random(shape, allowance, tree, &cause);
    }
    return status == SADDLE_STOPPED ? status
                                    : saddle_builtin_report(&random_tree, status, &cause, error);
}
