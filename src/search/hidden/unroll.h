/* A game's rules, unrolled into the sequence form: every line of play through its graph is
 * followed, with what each player remembers. No rules are called for that.
 *
 * Where all is visible and the players are opposed, the past does not matter. The game is then left
 * as stages: a set for each position and mover, and no leaves. */
#ifndef SADDLE_SEARCH_HIDDEN_UNROLL_H
#define SADDLE_SEARCH_HIDDEN_UNROLL_H

#include "game/information/set_names.h"
#include "search/cfr/sequence_form.h"
#include "search/hidden/witness.h"
#include <saddle/game.h>

typedef struct player_names {
    struct unrolled_game *game;
    int player;
    set_names sets;
} player_names;

/* A zeroed one may be released. It must stay where it is. */
typedef struct unrolled_game {
    turn_graph graph;
    sequence_form form;
    bool by_stages;
    bool has_shared_set; /* one with more than one line to it */
    uint64_t node_count; /* of its tree, in which movers choose one after another */

    recall_trie trie;
    ARRAY(uint32_t) set_at; /* by memory: the set's number plus one, or 0 */
    ARRAY(uint32_t) memories[SADDLE_MAX_PLAYERS];
    witness seer;
    player_names names[SADDLE_MAX_PLAYERS];

    /* Where a node lists its set's moves in another order, or by other numbers. */
    string_set reordered;
    ARRAY(uint32_t) order_starts, orders;
    ARRAY(struct unroll_frame) stack;
} unrolled_game;

enum { DEFAULT_UNROLLING_MEMORY = 1 << 30 };

/* The state must be at the start of a turn. `memory` may be 0, and is to hold a solver too. */
unroll_result saddle_unroll_begin(unrolled_game *made, const saddle_game *game, const void *state,
                                  size_t memory);
/* Goes on after a pause. */
unroll_result saddle_unroll(unrolled_game *made, saddle_watch *watch);
void saddle_unrolled_release(void *made);

/* The set of the player to move, after those moves from the root; or for stages, at a state that
 * begins their turn. RECALL_NONE if there is none. */
uint32_t saddle_unrolled_set_after(unrolled_game *made, const saddle_move *moves, size_t count,
                                   int player);
uint32_t saddle_unrolled_stage_set(const unrolled_game *made, uint32_t node, int player);

#endif
