/* One player's regrets and strategies, laid out for vector instructions: sets of one depth and one
 * number of actions make a group, which holds the first action of each, then the second, and so on.
 * A sequence's place in that order is its slot. */
#ifndef SADDLE_SEARCH_CFR_TREEPLEX_H
#define SADDLE_SEARCH_CFR_TREEPLEX_H

#include "search/cfr/sequence_form.h"

typedef struct set_group {
    uint32_t first_set, set_count;
    uint32_t first_slot, action_count;
} set_group;

/* A zeroed one may be released. */
typedef struct treeplex {
    size_t size;             /* in slots */
    ARRAY(set_group) groups; /* from the shallowest */
    uint32_t *slots;         /* of each sequence */
    uint32_t *parents;       /* the slot that leads to each set of the groups */
    double *regrets, *behaviour;
    double *average; /* of the plans so far, in proportion */
    double *values, *predictions;
    double *plan; /* the caller's array: the realisation weight of each sequence */
} treeplex;

enum { TREEPLEX_BYTES_A_SEQUENCE = 6 * sizeof(double) + 2 * sizeof(uint32_t) };

/* It starts with every action equally likely. False if there is no memory. */
bool saddle_treeplex_init(treeplex *own, const decision_list *sets, double *plan);
void saddle_treeplex_release(treeplex *own);

/* How an iteration weighs the past and the future. */
typedef struct update_weights {
    double regrets, average; /* what is kept of each */
    double prediction;       /* the share of the last regrets that is expected to come again */
} update_weights;

/* Takes what the leaves pay each sequence in `values`, and goes on to the next strategy. */
void saddle_treeplex_update(treeplex *own, update_weights weights);

/* Makes the plan that of the present behaviour, or of the average, and returns that behaviour. It
 * lasts until the next update. */
const double *saddle_treeplex_adopt(treeplex *own, bool average);
/* Takes `values` likewise, and gives what the plan earns and what a best response does. */
void saddle_treeplex_respond(treeplex *own, double *earned, double *best);

#endif
