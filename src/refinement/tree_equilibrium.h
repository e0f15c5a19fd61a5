/* One equilibrium of a tree with perfect recall, with what is known of its credibility. */
#ifndef SADDLE_REFINEMENT_TREE_EQUILIBRIUM_H
#define SADDLE_REFINEMENT_TREE_EQUILIBRIUM_H

#include "logit/agent_form.h"
#include "sequence/exact_profile.h"

/* A move that its player would not make, if play came to the subgame. */
typedef struct empty_threat {
    node_id subgame;
    int player;
    uint32_t set, action, better;
} empty_threat;

/* A zeroed one may be released. */
typedef struct tree_equilibrium {
    exact_profile profile;
    bool is_exact;
    bool is_perfect;   /* if not, there is a threat */
    bool is_unsettled; /* it is not known to be near an equilibrium at all */
    empty_threat threat;
    trembling_profile trembles; /* that make it sequential; or none */

    /* If the tree's reduced table was made. */
    mix *strategies;
    bool is_extreme;
    size_t component;
} tree_equilibrium;

static inline void tree_equilibrium_release(tree_equilibrium *found) {
    for (int player = 0; found->strategies && player < found->profile.players; player++)
        saddle_mix_release(found->strategies + player);
    free(found->strategies);
    saddle_exact_profile_release(&found->profile);
    saddle_trembling_release(&found->trembles);
    *found = (tree_equilibrium){0};
}

#endif
