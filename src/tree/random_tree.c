#include "tree/random_tree.h"

#include "base/error.h"
#include "base/random.h"
#include "tree/build.h"
#include <inttypes.h>

enum { MOST_LEVELS = 64, MOST_LEAVES = 20 * 1000 * 1000, LOWEST = -20, HIGHEST = 20 };

static void grow(saddle_tree *tree, random_tree_shape *shape, int level, fmpq *number) {
    if (level == shape->depth) {
        fmpq_set_si(number, LOWEST + random_below(&shape->seed, HIGHEST - LOWEST + 1), 1);
        tree_put_open(tree, COLUMN_PAYOFFS, saddle_tree_add_zero_sum(tree, number));
        return;
    }
    bool chance = shape->chance && level % 2 == 1;
    int turn = (shape->chance ? level / 2 : level) + shape->min_first;
    tree_put_mover(tree, tree->open, chance ? MOVER_CHANCE : turn % 2);

    /* Chance deals out two shares for each move, and every move gets at least one. */
    int spare = shape->branching;
    for (int move = 0; move < shape->branching && tree->status == SADDLE_OK; move++) {
        saddle_tree_open_node(tree);
        if (chance) {
            int extra = move + 1 < shape->branching ? random_below(&shape->seed, spare + 1) : spare;
            spare -= extra;
            fmpq_set_si(number, 1 + extra, 2 * (ulong)shape->branching);
            tree_put_open(tree, COLUMN_PROBABILITY, saddle_tree_add_number(tree, number));
        }
        grow(tree, shape, level + 1, number);
        saddle_tree_close_node(tree);
    }
}

saddle_status saddle_tree_random(random_tree_shape shape, saddle_allowance *allowance,
                                 saddle_tree **tree, saddle_error *error) {
    *tree = NULL;
    if (shape.branching < 1)
        return SADDLE_REFUSE(error, "the branching must be at least 1");
    uint64_t leaves = 1;
    for (int level = 0; level < shape.depth && level < MOST_LEVELS && leaves <= MOST_LEAVES;
         level++)
        leaves *= (uint64_t)shape.branching;
    if (leaves > MOST_LEAVES || shape.depth > MOST_LEVELS)
        return SADDLE_REFUSE(error, "that is past the limit of 20 million leaves or %d levels",
                             MOST_LEVELS);

    saddle_tree *made = saddle_tree_new();
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->allowance = allowance;
    char title[96];
    snprintf(title, sizeof title, "random-tree:%d,%d%s, seed %" PRIu64, shape.branching,
             shape.depth, shape.chance ? ",chance" : "", shape.seed);
    made->title = saddle_tree_add_text(made, title);
    made->players[made->player_count++] = saddle_tree_add_text(made, "Max");
    made->players[made->player_count++] = saddle_tree_add_text(made, "Min");
    LOCAL_RATIONAL(number);
    saddle_tree_open_node(made);
    grow(made, &shape, 0, number);
    saddle_tree_close_node(made);
    return saddle_tree_finish(made, tree, error);
}
