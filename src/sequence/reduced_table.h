/* The reduced normal form of a tree: a strategy has no action at a set that its own actions avoid.
 */
#ifndef SADDLE_SEQUENCE_REDUCED_TABLE_H
#define SADDLE_SEQUENCE_REDUCED_TABLE_H

#include "base/limits/watch.h"
#include "matrix/mix.h"
#include "sequence/decisions.h"

#define UNREACHED UINT32_MAX

enum { MOST_CELLS_LISTED_UNASKED = 100 * 1000, MOST_CELLS_LISTED_FOR_MANY = 64 };

/* A zeroed one may be released. */
typedef struct reduced_table {
    saddle_matrix *matrix;
    /* For each player, each strategy's action at each of the player's sets, or UNREACHED. */
    ARRAY(uint32_t) plans[MATRIX_MAX_PLAYERS];
} reduced_table;

/* Refuses a table too large to use, and leaves none if the watch says stop. Release it either way.
 */
saddle_status saddle_reduced_table_make(reduced_table *table, const decision_map *map,
                                        saddle_watch *watch, saddle_error *error);
void saddle_reduced_table_release(reduced_table *table);

/* At one set, the behaviour strategy that matches a mix of the table's strategies. With perfect
 * recall they are equivalent (Kuhn, 1953). At a set that it never reaches, it takes the first
 * action. */
mix saddle_reduced_behaviour(const reduced_table *table, const decision_map *map, int player,
                             const mix *strategy, size_t set);

/* The other way, from the behaviour at each of the player's sets. */
mix saddle_reduced_mix(const reduced_table *table, const decision_map *map, int player,
                       const mix *behaviour);

/* How many cells the table would have, with perfect recall. */
double saddle_reduced_cell_count(const decision_map *map);

static inline bool is_listed_unasked(const decision_map *map) {
    return saddle_reduced_cell_count(map) <=
           (map->tree->player_count > 2 ? MOST_CELLS_LISTED_FOR_MANY : MOST_CELLS_LISTED_UNASKED);
}

#endif
