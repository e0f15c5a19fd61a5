#include "refinement/beliefs.h"

#include "linear/exact/program.h"
#include "sequence/general/sequence_agents.h"

/* Of a move that chance never makes. */
#define IMPOSSIBLE (WORD(1) << 56)

typedef struct believer {
    const posed_game *game;
    const saddle_tree *tree;
    const tree_equilibrium *found;
    slong firsts[TREE_MAX_PLAYERS];
    /* A node is reached with its weight, times e to its order. */
    fmpq *weights;
    slong *orders;
    fmpq *values; /* every player's payoff from each node on */
    node_id *next_in_set;
} believer;

/* Without a tremble of its own, an unplayed action has one of the first order. */
static slong odds_of(const believer *run, node_id node, node_id child, slong action, fmpq *weight) {
    int mover = tree_mover(run->tree, node);
    if (mover == MOVER_CHANCE) {
        const fmpq *probability = tree_numbers(run->tree, child, COLUMN_PROBABILITY);
        fmpq_set(weight, fmpq_is_zero(probability) ? &(fmpq){1, 1} : probability);
        return fmpq_is_zero(probability) ? IMPOSSIBLE : 0;
    }
    uint32_t set = run->game->map.decision_at[node];
    const mix *played = run->found->profile.behaviours[mover].items + set;
    const trembling_profile *trembles = &run->found->trembles;
    slong at = run->firsts[mover] +
               run->game->map.players[mover].decisions.items[set].first_sequence - 1 + action;
    if (mix_uses(played, action)) {
        mix_probability(played, action, weight);
        return 0;
    }
    bool has_tremble = trembles->count > 0 && trembles->orders[at] > 0;
    fmpq_set(weight, has_tremble ? trembles->weights + at : &(fmpq){1, 1});
    return has_tremble ? trembles->orders[at] : 1;
}

static void weigh_nodes(believer *run) {
    const saddle_tree *tree = run->tree;
    slong players = tree->player_count;
    fmpq_one(run->weights);
    LOCAL_RATIONAL(odds);
    for (node_id node = 0; node < tree->count; node++) {
        slong action = 0;
        saddle_guard_poll(8);
        FOR_CHILDREN (tree, node, child) {
            slong order = run->orders[node] + odds_of(run, node, child, action++, odds);
            run->orders[child] = FLINT_MIN(IMPOSSIBLE, order);
            fmpq_mul(run->weights + child, run->weights + node, odds);
        }
    }
    for (node_id node = tree->count; node-- > 0;) {
        slong action = 0;
        saddle_guard_poll(8);
        tree_gather_payoffs(tree, node, false, run->values + node * players);
        FOR_CHILDREN (tree, node, child)
            if (odds_of(run, node, child, action++, odds) == 0)
                for (slong player = 0; player < players; player++)
                    fmpq_addmul(run->values + node * players + player, odds,
                                run->values + child * players + player);
    }
}

static mix belief_by_trembles(const believer *run, node_id first, slong size) {
    slong least = WORD_MAX;
    for (node_id node = first; node != NO_NODE; node = run->next_in_set[node])
        least = FLINT_MIN(least, run->orders[node]);
    fmpq *shares = rationals_new(size);
    slong place = 0;
    for (node_id node = first; node != NO_NODE; node = run->next_in_set[node], place++)
        if (run->orders[node] == least)
            fmpq_set(shares + place, run->weights + node);
    mix belief = saddle_mix_of_fractions(shares, size);
    rationals_free(shares, size);
    return belief;
}

/* Whether nobody but the set's own player has to tremble for play to reach it. */
static bool follows_by_bayes(const believer *run, node_id first) {
    int player = tree_mover(run->tree, first);
    slong own = 0;
    for (node_id node = first; node > 0 && run->orders[node] > 0;
         node = tree_parent(run->tree, node))
        if (tree_mover(run->tree, tree_parent(run->tree, node)) == player)
            own += run->orders[node] - run->orders[tree_parent(run->tree, node)];
    for (node_id node = first; node != NO_NODE; node = run->next_in_set[node])
        if (run->orders[node] == own && own < IMPOSSIBLE)
            return true;
    return false;
}

/* Keeps the belief if no action gains on a played one under it, and else seeks one by a linear
 * program. */
static void justify(const believer *run, node_id first, const mix *played, mix *belief) {
    const saddle_tree *tree = run->tree;
    slong size = belief->count;
    const fmpq *own_values = run->values + tree_mover(tree, first);
    linear_program program;
    saddle_program_init(&program, played->support * played->count + 1, size);
    fmpq *row = rationals_new(size + 1);
    LOCAL_INTEGER(gain);
    bool is_justified = true;
    for (slong pair = 0, next = 0; pair < played->count * played->count; pair++) {
        slong place = 0;
        if (!mix_uses(played, pair / played->count))
            continue;
        for (node_id node = first; node != NO_NODE; node = run->next_in_set[node])
            fmpq_sub(
                row + place++,
                own_values + (slong)tree_child_at(tree, node, (uint32_t)(pair % played->count)) *
                                 tree->player_count,
                own_values + (slong)tree_child_at(tree, node, (uint32_t)(pair / played->count)) *
                                 tree->player_count);
        saddle_program_set_row(&program, next, row);
        _fmpz_vec_dot(gain, program_entry(&program, next++, 0), belief->weights, size);
        is_justified &= fmpz_sgn(gain) <= 0;
    }
    for (slong place = 0; place <= size; place++)
        fmpq_one(row + place);
    saddle_program_set_row(&program, program.rows - 1, row);
    saddle_program_set_row(&program, program.rows, row);
    if (!is_justified) {
        program_solution solution;
        saddle_program_solve(&program, METHOD_PIVOTS, &(saddle_watch){0}, &solution);
        _fmpz_vec_swap(belief->weights, solution.primal, size);
        if (!saddle_mix_normalise(belief))
            saddle_mix_release(belief);
        saddle_program_solution_release(&program, &solution);
    }
    saddle_program_release(&program);
    rationals_free(row, size + 1);
}

belief_system saddle_beliefs_of(const posed_game *game, const tree_equilibrium *found) {
    const saddle_tree *tree = game->map.tree;
    slong players = tree->player_count;
    believer run = {game,
                    tree,
                    found,
                    .weights = rationals_new(tree->count),
                    .values = rationals_new(tree->count * players),
                    .orders = saddle_xcalloc(tree->count, sizeof(slong)),
                    .next_in_set = saddle_tree_link_sets(tree)};
    belief_system system = {&game->map,
                            saddle_xcalloc(players, sizeof(mix *)),
                            saddle_xcalloc(tree->count, sizeof(bool)),
                            saddle_xcalloc(tree->count, sizeof(uint32_t)),
                            run.next_in_set,
                            run.values};
    for (int player = 0; player < players; player++)
        run.firsts[player] = saddle_first_agent_action(game, player);
    weigh_nodes(&run);
    for (node_id node = 0; node < tree->count; node++) {
        system.is_on_path[node] = run.orders[node] == 0;
        if (run.next_in_set[node] != NO_NODE)
            system.places[run.next_in_set[node]] = system.places[node] + 1;
    }
    for (int player = 0; player < players; player++) {
        decision_list own = saddle_posed_sets(game, player);
        system.beliefs[player] = saddle_xcalloc((slong)own.sets.count, sizeof(mix));
        for (size_t set = 0; set < own.sets.count; set++) {
            node_id first = own.sets.items[set].node;
            slong size = tree_set_of(tree, first) ? tree_set_of(tree, first)->size : 1;
            mix *belief = system.beliefs[player] + set;
            *belief = belief_by_trembles(&run, first, size);
            if (size > 1 && (found->is_exact || found->trembles.count == 0) &&
                !follows_by_bayes(&run, first))
                justify(&run, first, found->profile.behaviours[player].items + set, belief);
            if (!found->is_exact && belief->count > 0)
                saddle_mix_round(belief);
        }
    }
    rationals_free(run.weights, tree->count);
    free(run.orders);
    return system;
}

void saddle_believed_worth(const belief_system *system, int player, size_t set, uint32_t action,
                           fmpq *worth) {
    const saddle_tree *tree = system->map->tree;
    LOCAL_RATIONAL(share);
    fmpq_zero(worth);
    for (node_id node = system->map->players[player].decisions.items[set].node; node != NO_NODE;
         node = system->next_in_set[node]) {
        mix_probability(system->beliefs[player] + set, system->places[node], share);
        fmpq_addmul(worth, share,
                    system->values + (slong)tree_child_at(tree, node, action) * tree->player_count +
                        player);
    }
}

void saddle_beliefs_release(belief_system *system) {
    for (int player = 0; system->map && player < system->map->tree->player_count; player++) {
        for (size_t set = 0; set < system->map->players[player].decisions.count; set++)
            saddle_mix_release(system->beliefs[player] + set);
        free(system->beliefs[player]);
    }
    free((void *)system->beliefs);
    free(system->is_on_path);
    free(system->places);
    free(system->next_in_set);
    if (system->map)
        rationals_free(system->values,
                       (slong)system->map->tree->count * system->map->tree->player_count);
    *system = (belief_system){0};
}
