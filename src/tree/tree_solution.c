#include "tree/tree_solution.h"

#include "base/error.h"
#include "base/text.h"
#include "tree/textbook.h"

saddle_status saddle_require_perfect_information(const saddle_tree *tree, saddle_error *error) {
    for (size_t i = 1; !tree->perfect_information && i < tree->sets.count; i++) {
        const information_set *set = tree->sets.items + i;
        if (set->size == 1 || tree_mover(tree, set->first) == MOVER_CHANCE)
            continue;
        const char *player = tree_player(tree, tree_mover(tree, set->first));
        return SADDLE_REFUSE(error,
                             "this tree has hidden information: '%.*s' cannot tell %u nodes apart, "
                             "so it cannot be solved node by node from the leaves",
                             SADDLE_QUOTED(player), set->size);
    }
    return SADDLE_OK;
}

static void note_decision(void *context, const trace_event *event) {
    solved_tree *solved = context;
    const saddle_tree *tree = solved->tree;
    if (event->kind == TRACE_FINISH)
        for (int player = 0; player < tree->player_count; player++)
            fmpq_set(solved->payoffs + player, event->reply.number + player);
    if (event->kind != TRACE_DECIDE || event->child == NO_NODE)
        return;

    int mover = tree_mover(tree, event->node);
    int choice = (int)saddle_tree_child_index(tree, event->child);
    const fmpq *const *option = event->options;
    bool tied = false;
    FOR_CHILDREN (tree, event->node, child) {
        solved->ties[child] =
            child != event->child && fmpq_equal(*option + mover, event->options[choice] + mover);
        tied |= solved->ties[child];
        option++;
    }
    solved->choices[event->node] = choice;
    solved->decisions++;
    solved->tied_decisions += tied;
}

node_id saddle_solved_child(const solved_tree *solved, node_id node) {
    if (solved->choices[node] < 0)
        return NO_NODE;
    return tree_child_at(solved->tree, node, (uint32_t)solved->choices[node]);
}

/* How a tie is broken matters only to another player, so never in a strictly competitive game. */
static void list_all_payoffs(solved_tree *solved) {
    const saddle_tree *tree = solved->tree;
    if (solved->tied_decisions == 0 || tree_is_strictly_competitive(tree)) {
        for (int player = 0; player < tree->player_count; player++) {
            array_xpush(solved->all_payoffs, (fmpq){0, 1});
            fmpq_set(&array_last(solved->all_payoffs), solved->payoffs + player);
        }
    } else if (!saddle_equilibrium_payoffs(tree, &solved->all_payoffs)) {
        saddle_payoff_list_release(&solved->all_payoffs);
    }
}

static saddle_tree_solution *solve(const saddle_tree *tree) {
    solved_tree *solved = saddle_xcalloc(1, sizeof *solved);
    *solved = (solved_tree){.tree = tree,
                            .payoffs = rationals_new(tree->player_count),
                            .choices = saddle_xcalloc(tree->count, sizeof *solved->choices),
                            .ties = saddle_xcalloc(tree->count, sizeof *solved->ties)};
    memset(solved->choices, -1, tree->count * sizeof *solved->choices);
    saddle_textbook_backward_induction(&(textbook_search){
        .tree = tree, .depth_limit = NO_DEPTH_LIMIT, .listener = note_decision, .context = solved});
    list_all_payoffs(solved);
    for (node_id node = 0; solved->choices[node] >= 0; node = saddle_solved_child(solved, node))
        array_xpush(solved->path, (size_t)solved->choices[node]);
    for (int player = 0; player < tree->player_count; player++)
        saddle_numbers_add(&solved->numbers, solved->payoffs + player,
                           !tree->has_unfinished_leaves);
    solved->public = (saddle_tree_solution){
        .payoffs = saddle_numbers_finish(&solved->numbers),
        .exact = !tree->has_unfinished_leaves,
        .player_count = tree->player_count,
        .path = solved->path.items,
        .path_length = solved->path.count,
        .choices = solved->choices,
        .ties = solved->ties,
        .node_count = tree->count,
    };
    return &solved->public;
}

saddle_status saddle_tree_solve(const saddle_tree *tree, saddle_tree_solution **solution,
                                saddle_error *error) {
    GUARDED_MAKING(solution, 0, error);
    saddle_status status = saddle_require_perfect_information(tree, error);
    *solution = status == SADDLE_OK ? solve(tree) : NULL;
    return status;
}

void saddle_tree_solution_free(saddle_tree_solution *solution) {
    solved_tree *solved = (solved_tree *)solution;
    if (!solved)
        return;
    GUARDED_FREEING;
    saddle_numbers_release(&solved->numbers);
    rationals_free(solved->payoffs, solution->player_count);
    saddle_payoff_list_release(&solved->all_payoffs);
    free(solved->choices);
    free(solved->ties);
    free(solved->path.items);
    free(solved);
}
