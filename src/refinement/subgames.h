/* A tree with perfect recall, cut at the roots of its subgames. A profile is subgame-perfect just
 * if it is an equilibrium of each part, in which the subgames below stand as their payoffs. */
#ifndef SADDLE_REFINEMENT_SUBGAMES_H
#define SADDLE_REFINEMENT_SUBGAMES_H

#include "sequence/exact_profile.h"

/* A zeroed one may be released. */
typedef struct subgame_list {
    const decision_map *map;
    ARRAY(node_id) roots; /* in the tree's order */
    uint32_t *numbers;    /* of each node: 1 more than its place among those, or 0 */
    bool has_proper;      /* someone moves in one that is not the whole game */
} subgame_list;

/* It does not need perfect recall. */
void saddle_subgames_find(subgame_list *subgames, const decision_map *map);
void saddle_subgames_release(subgame_list *subgames);

typedef struct part_player {
    int player;           /* in the tree */
    ARRAY(uint32_t) sets; /* likewise */
} part_player;

/* A game for those who move in it. Its form is not in the guard's records: name it with ON_UNWIND.
 */
typedef struct subgame_part {
    posed_game game;
    ARRAY(part_player) movers;
    int players;                  /* of the tree */
    ARRAY(fmpq) chances, payoffs; /* of its leaves, for all those */
} subgame_part;

/* `values` has every player's payoff from each later subgame. */
void saddle_part_pose(subgame_part *part, const subgame_list *subgames, size_t index,
                      const fmpq *values);
void saddle_part_release(subgame_part *part);
/* Every player's payoff under a profile of its movers. */
void saddle_part_value(const subgame_part *part, const exact_profile *profile, fmpq *value);

#endif
