/* A set of equilibria. A mixed strategy that several share is stored once. */
#ifndef SADDLE_MATRIX_EQUILIBRIUM_LIST_H
#define SADDLE_MATRIX_EQUILIBRIUM_LIST_H

#include "base/hash_table.h"
#include "base/limits/watch.h"
#include "matrix/mix.h"

typedef struct listed_equilibrium {
    size_t first; /* of its members, payoffs and gains */
    bool is_exact;
    size_t component; /* set by saddle_list_arrange */
} listed_equilibrium;

typedef struct equilibrium_list {
    const saddle_matrix *matrix;
    ARRAY(mix) strategies;
    ARRAY(int) owners;
    ARRAY(size_t) members; /* each equilibrium's strategy for each player */
    ARRAY(fmpq) payoffs, gains;
    ARRAY(listed_equilibrium) equilibria;
    hash_table strategy_index, equilibrium_index;
    size_t weights_kept;
    size_t component_count;
    bool faulty; /* something offered as an equilibrium was not one */
} equilibrium_list;

void saddle_list_release(equilibrium_list *list);

/* Takes over the mix, and returns its number. */
size_t saddle_list_strategy(equilibrium_list *list, int player, mix strategy);

/* Finds what each player could gain by deviating from the strategies of those numbers, and lists
 * them; but if they are to be exact, only if nobody gains. */
bool saddle_list_add(equilibrium_list *list, const size_t *members, bool is_exact);
/* Lists a cell that is known to be an equilibrium. */
void saddle_list_add_cell(equilibrium_list *list, slong cell);

/* Groups them into connected components, with the simplest first. Nothing may be added afterwards.
 */
void saddle_list_arrange(equilibrium_list *list);

static inline size_t list_member(const equilibrium_list *list, size_t index, int player) {
    return list->members.items[list->equilibria.items[index].first + (size_t)player];
}

static inline const mix *list_mix(const equilibrium_list *list, size_t index, int player) {
    return list->strategies.items + list_member(list, index, player);
}

static inline const fmpq *list_payoffs(const equilibrium_list *list, size_t index) {
    return list->payoffs.items + list->equilibria.items[index].first;
}

static inline const fmpq *list_gains(const equilibrium_list *list, size_t index) {
    return list->gains.items + list->equilibria.items[index].first;
}

#endif
