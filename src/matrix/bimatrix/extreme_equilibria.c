/* Every extreme equilibrium, by branching on which polytope each label is zero in. This is the idea
 * of EEE (Audet, Hansen, Jaumard and Savard, 2001). A branch ends as soon as either face is empty,
 * so most vertices are never seen; and each tableau loses a column with every label that is zero in
 * it.
 *
 * The player with fewer strategies leads: a label is either zero in the leader's face, or positive
 * there and zero in the other. So the branches are disjoint even when payoffs tie. */
#include "base/platform/threads.h"
#include "linear/exact/simplex.h"
#include "matrix/bimatrix/polytope.h"
#include <stdatomic.h>

enum { NO_LABEL = -1, DEAD_END = -2 };

typedef struct branch {
    tableau faces[2];
    bool *settled;  /* labels that are zero all over one face */
    bool *positive; /* labels that the leader's face is to have positive */
} branch;

/* Threads all search the top of the tree, which is the same for each, and take the subtrees below
 * it as they come free. */
typedef struct shared_search {
    const polytope_pair *pair;
    search_limits limits;
    saddle_timer timer;
    equilibrium_list *lists;
    atomic_size_t next_subtree;
    atomic_bool is_halted, is_out_of_memory;
} shared_search;

typedef struct subtree_claims {
    shared_search *shared;
    size_t met, claimed; /* counted from 1 */
} subtree_claims;

enum { TOP_LEVELS = 12 };

typedef struct enumeration {
    equilibrium_list *list;
    const polytope_pair *pair;
    search_limits limits;
    int leader;
    branch *branches;       /* one for each depth */
    double *distances;      /* in the leader's face, by label */
    subtree_claims *claims; /* NULL for a thread that is alone */
} enumeration;

static bool claim_subtree(subtree_claims *claims) {
    if (claims->claimed == claims->met++)
        claims->claimed = 1 + atomic_fetch_add(&claims->shared->next_subtree, 1);
    return claims->claimed == claims->met;
}

/* The label cannot be zero in the player's face, so it must be in the other. */
static bool force(const enumeration *run, branch *here, int player, slong row) {
    slong label = here->faces[player].basic[row];
    if (label_owner(run->pair, label) != player)
        saddle_tableau_drop_row(here->faces + player, row);
    here->settled[label] = true;
    return saddle_simplex_hold_at_zero(here->faces + !player, label);
}

/* Forces each label whose row alone shows that it cannot reach zero. */
static bool force_plain_labels(const enumeration *run, branch *here, int player, bool *changed) {
    const tableau *face = here->faces + player;
    for (slong row = face->rows - 1; row >= 0; row--) {
        if (here->settled[face->basic[row]] || tableau_sign(face, row, VALUE) == 0 ||
            tableau_has_positive(face, row))
            continue;
        *changed = true;
        if (!force(run, here, player, row))
            return false;
    }
    return true;
}

/* Of the labels that are positive at both vertices, the one that is hardest to bring to zero. */
static slong most_violated(const enumeration *run, const branch *here) {
    const tableau *first = here->faces + run->leader;
    const tableau *second = here->faces + !run->leader;
    for (slong row = 0; row < first->rows; row++)
        if (!here->settled[first->basic[row]])
            run->distances[first->basic[row]] = saddle_tableau_distance(first, row);
    slong chosen = NO_LABEL;
    double highest = 0;
    for (slong row = 0; row < second->rows; row++) {
        double distance = run->distances[second->basic[row]];
        double merit = distance > 0 ? distance * saddle_tableau_distance(second, row) : 0;
        if (merit > highest && tableau_sign(second, row, VALUE) > 0) {
            highest = merit;
            chosen = second->basic[row];
        }
    }
    for (slong row = 0; row < first->rows; row++)
        run->distances[first->basic[row]] = 0;
    watch_spend(run->limits.watch, (uint64_t)(first->rows * (first->columns + 8) +
                                              second->rows * (second->columns + 8)));
    return chosen;
}

/* Where the two vertices are complementary, any label will do that can be positive in both. */
static slong any_open_label(const enumeration *run, branch *here) {
    for (slong label = 0; label < run->pair->labels; label++) {
        for (int player = 0; player < 2 && !here->settled[label]; player++) {
            if (!saddle_simplex_can_rise(here->faces + player, label)) {
                here->settled[label] = true;
                saddle_simplex_hold_at_zero(here->faces + player, label);
            }
        }
        if (!watch_spend(run->limits.watch, (uint64_t)run->pair->labels / 4))
            return DEAD_END;
        if (!here->settled[label])
            return label;
    }
    return NO_LABEL;
}

/* Only at a degenerate vertex can a variable be stuck at zero. */
static bool can_stay_positive(const enumeration *run, branch *here) {
    tableau *face = here->faces + run->leader;
    for (slong row = 0; row < face->rows; row++)
        if (here->positive[face->basic[row]] && tableau_sign(face, row, VALUE) == 0 &&
            !saddle_simplex_raise(face, row, UNTIL_POSITIVE))
            return false;
    return true;
}

static slong choose_label(const enumeration *run, branch *here) {
    for (bool changed = true; changed;) {
        changed = false;
        if (!force_plain_labels(run, here, run->leader, &changed) ||
            !force_plain_labels(run, here, !run->leader, &changed))
            return DEAD_END;
    }
    if (!can_stay_positive(run, here))
        return DEAD_END;
    slong label = most_violated(run, here);
    return label == NO_LABEL ? any_open_label(run, here) : label;
}

static branch *branch_at(const enumeration *run, slong depth) {
    branch *there = run->branches + depth;
    if (!there->settled) {
        there->settled = saddle_xcalloc(2 * run->pair->labels, sizeof(bool));
        there->positive = there->settled + run->pair->labels;
    }
    return there;
}

/* A label that is branched on is not zero all over the face, so each level loses a dimension. */
static void search(const enumeration *run, slong depth, slong level) {
    branch *here = run->branches + depth;
    tableau *leading = here->faces + run->leader;
    for (; watch_allows(run->limits.watch); level++) {
        if (level == TOP_LEVELS && run->claims && !claim_subtree(run->claims))
            return;
        slong label = choose_label(run, here);
        if (label == NO_LABEL)
            saddle_list_face_pairs(run->list, run->pair, here->faces, run->leader, here->positive,
                                   run->limits);
        if (label < 0)
            return;
        here->settled[label] = true;
        slong row = saddle_tableau_row_of(leading, label);
        if (row != NO_ROW && !saddle_simplex_lower(leading, row)) {
            if (!force(run, here, run->leader, row))
                return;
            continue;
        }
        branch *next = branch_at(run, depth + 1);
        saddle_tableau_copy(next->faces, here->faces);
        saddle_tableau_copy(next->faces + 1, here->faces + 1);
        memcpy(next->settled, here->settled, 2 * (size_t)run->pair->labels * sizeof(bool));
        saddle_simplex_hold_at_zero(next->faces + run->leader, label);
        search(run, depth + 1, level + 1);

        here->positive[label] = true;
        if (!saddle_simplex_hold_at_zero(here->faces + !run->leader, label))
            return;
    }
}

static bool enumerate(equilibrium_list *list, const polytope_pair *pair, search_limits limits,
                      subtree_claims *claims) {
    int leader = pair->counts[COLUMN_PLAYER] < pair->counts[ROW_PLAYER];
    slong depths = pair->counts[leader] + 2;
    enumeration run = {.list = list,
                       .pair = pair,
                       .limits = limits,
                       .leader = leader,
                       .claims = claims,
                       .branches = saddle_xcalloc(depths, sizeof(branch)),
                       .distances = saddle_xcalloc(pair->labels, sizeof(double))};
    for (int player = 0; player < 2; player++)
        saddle_polytope_tableau(pair, player, limits.watch, branch_at(&run, 0)->faces + player);
    search(&run, 0, 0);
    for (slong depth = 0; depth < depths; depth++) {
        saddle_tableau_release(run.branches[depth].faces);
        saddle_tableau_release(run.branches[depth].faces + 1);
        free(run.branches[depth].settled);
    }
    free(run.branches);
    free(run.distances);
    return watch_allows(limits.watch);
}

static bool is_not_halted(const saddle_watch *watch) {
    return !((const shared_search *)watch->context)->is_halted;
}

/* The caller's own watch hears of a stop, and may itself say so. */
static bool neither_is_halted(const saddle_watch *watch) {
    saddle_watch *own = ((const shared_search *)watch->context)->limits.watch;
    saddle_watch_look(own);
    return !own->stopped && is_not_halted(watch);
}

/* Each thread has a guard of its own, so that none unwinds under the others. */
static void enumerate_share(void *context, int thread) {
    shared_search *shared = context;
    GUARDED_OR(0, shared->lists[thread] = (equilibrium_list){0};
               shared->is_out_of_memory = shared->is_halted = true; return );
    saddle_watch watch = {.timer = shared->timer,
                          .report = thread ? is_not_halted : neither_is_halted,
                          .context = shared};
    shared->lists[thread].matrix = shared->pair->matrix;
    if (!enumerate(shared->lists + thread, shared->pair,
                   (search_limits){&watch, shared->limits.most, 1},
                   &(subtree_claims){.shared = shared}))
        shared->is_halted = true;
}

static void release_lists(void *context) {
    shared_search *shared = context;
    for (int thread = 0; thread < shared->limits.threads; thread++)
        saddle_list_release(shared->lists + thread);
}

bool saddle_list_all_equilibria(equilibrium_list *list, const polytope_pair *pair,
                                search_limits limits) {
    if (limits.threads <= 1)
        return enumerate(list, pair, limits, NULL);
    shared_search shared = {pair, limits, limits.watch->timer,
                            .lists = saddle_xcalloc(limits.threads, sizeof *list)};
    ON_UNWIND(release_lists, &shared);
    {
        UNGUARDED;
        saddle_run_in_parallel(limits.threads, enumerate_share, &shared);
    }
    saddle_watch_look(limits.watch);
    xalloc_check(!shared.is_out_of_memory);
    for (const equilibrium_list *own = shared.lists; own < shared.lists + limits.threads; own++) {
        for (size_t i = 0; i < own->equilibria.count; i++) {
            size_t members[2];
            for (int player = 0; player < 2; player++)
                members[player] =
                    saddle_list_strategy(list, player, saddle_mix_copy(list_mix(own, i, player)));
            saddle_list_add(list, members, true);
        }
        list->faulty |= own->faulty;
    }
    release_lists(&shared);
    free(shared.lists);
    return !shared.is_halted;
}

/* With a constant sum, a strategy is optimal exactly when it is complementary to any one optimal
 * strategy of the opponent's. So there is nothing to branch on. */
bool saddle_list_all_optima(equilibrium_list *list, const polytope_pair *pair,
                            search_limits limits) {
    const mix *known[2] = {list_mix(list, 0, ROW_PLAYER), list_mix(list, 0, COLUMN_PLAYER)};
    tableau faces[2];
    for (int player = 0; player < 2; player++) {
        fmpq *payoffs = rationals_new(known[player]->count);
        player_regret regret = saddle_regret_of(list->matrix, known, player, payoffs);
        saddle_polytope_tableau(pair, player, limits.watch, faces + player);
        /* The player's own labels first, since those only take columns away. */
        for (slong variable = 0; variable < pair->labels && watch_allows(limits.watch);
             variable++) {
            slong label = label_of(pair, player, variable);
            slong strategy = pair->strategies[label];
            if (label_owner(pair, label) == player ? !fmpq_equal(payoffs + strategy, &regret.payoff)
                                                   : mix_uses(known[!player], strategy))
                saddle_simplex_hold_at_zero(faces + player, label);
        }
        saddle_regret_release(&regret);
        rationals_free(payoffs, known[player]->count);
    }
    if (watch_allows(limits.watch))
        saddle_list_face_pairs(list, pair, faces, ROW_PLAYER, NULL, limits);
    saddle_tableau_release(faces);
    saddle_tableau_release(faces + 1);
    return watch_allows(limits.watch);
}
