/* A game with information sets, whether it comes from a tree, unrolled rules or bare leaves. */
#ifndef SADDLE_SEQUENCE_POSED_GAME_H
#define SADDLE_SEQUENCE_POSED_GAME_H

#include "matrix/mix.h"
#include "search/hidden/unroll.h"
#include "sequence/decisions.h"

/* A zeroed one is no game, and may be released. */
typedef struct posed_game {
    decision_map map;     /* for a tree */
    unrolled_game *rules; /* or for rules; it is not released with this */

    /* The rest is made on demand, and needs perfect recall. */
    sequence_form tree_form;
    slong exponent; /* the form's payoffs are the true ones over two to this power */
    /* The form's leaves exactly. */
    fmpq *chances, *payoffs;
    fmpq sum;
} posed_game;

static inline int posed_players(const posed_game *game) {
    return game->map.tree ? game->map.tree->player_count
           : game->rules  ? game->rules->form.players
                          : game->tree_form.players;
}

/* Whether it has two players and a constant sum. */
static inline bool posed_is_strictly_competitive(const posed_game *game) {
    return game->rules ? game->rules->form.is_opposed && game->rules->form.players == 2
                       : game->map.tree && tree_is_strictly_competitive(game->map.tree);
}

static inline bool posed_is_by_stages(const posed_game *game) {
    return game->rules && game->rules->by_stages;
}

/* Behaviour strategies then match any mix (Kuhn's theorem). */
static inline bool posed_has_perfect_recall(const posed_game *game) {
    return game->rules || (game->map.tree && game->map.forgetful == NOBODY);
}

static inline const sequence_form *posed_form(const posed_game *game) {
    return game->rules ? &game->rules->form : &game->tree_form;
}

/* A copy that is only to be read. A player past the last has no sets. */
decision_list saddle_posed_sets(const posed_game *game, int player);

/* A tree's form is not in the guard's records: name it with ON_UNWIND. */
void saddle_pose_form(posed_game *game);
void saddle_pose_exact_leaves(posed_game *game);
/* Of an exact leaf. */
void saddle_posed_payoff(const posed_game *game, size_t leaf, int player, fmpq *payoff);

/* Each leaf has a row of `width` payoffs, among which each player has a column, and as wide a row
 * that begins with the players' last sequences. */
typedef struct leaf_table {
    size_t count, width;
    const fmpq *chances, *payoffs;
    const int *columns;
    const uint32_t *sequences;
} leaf_table;

/* Makes a game that has its form and its exact leaves, and no names. */
void saddle_pose_leaves(posed_game *game, int players, const decision_list *own,
                        const leaf_table *leaves);
void saddle_posed_release(posed_game *game);

/* Each lasts until the next call, and may be empty. */
const char *saddle_posed_title(const posed_game *game);
const char *saddle_posed_player_name(const posed_game *game, int player);
const char *saddle_posed_set_name(const posed_game *game, int player, size_t set);
const char *saddle_posed_action_name(const posed_game *game, int player, size_t set,
                                     uint32_t action);

#endif
