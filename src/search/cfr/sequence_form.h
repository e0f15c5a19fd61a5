/* A game with perfect recall in the sequence form (Koller, Megiddo and von Stengel, 1994), in
 * floating point: each player's information sets, and the leaves. Sequence 0 is the empty one, and
 * every action at a set is another. */
#ifndef SADDLE_SEARCH_CFR_SEQUENCE_FORM_H
#define SADDLE_SEARCH_CFR_SEQUENCE_FORM_H

#include "base/array.h"
#include <stdint.h>

/* An information set. It comes after the set that its parent sequence ends at. */
typedef struct decision {
    uint32_t node; /* its first, in a tree or a graph */
    uint32_t action_count, first_sequence;
    uint32_t parent_sequence;
} decision;

typedef struct decision_list {
    ARRAY(decision) sets;
    uint32_t sequence_count;
} decision_list;

/* A zeroed one may be released. */
typedef struct sequence_form {
    int players;
    decision_list *own;
    /* There is one player, or two whose payoffs have this sum. A leaf then has the first's alone.
     */
    bool is_opposed;
    double sum;
    double least, greatest; /* of the leaves' payoffs */

    ARRAY(double) chances;     /* of each leaf: the product of chance's probabilities on the way */
    ARRAY(uint32_t) sequences; /* each player's last, for each leaf */
    ARRAY(double) payoffs;
} sequence_form;

/* These are false if there is no memory. */
bool saddle_form_init(sequence_form *form, int players, bool is_opposed, double sum);
bool saddle_form_add_set(sequence_form *form, int player, uint32_t node, uint32_t action_count,
                         uint32_t parent_sequence);
bool saddle_form_add_leaf(sequence_form *form, const uint32_t *sequences, double chance,
                          const double *payoffs);
void saddle_form_release(void *form);

size_t saddle_form_bytes(const sequence_form *form);
/* Of all the players. */
size_t saddle_form_set_count(const sequence_form *form);
size_t saddle_form_sequence_count(const sequence_form *form);

static inline size_t form_payoffs_a_leaf(const sequence_form *form) {
    return form->is_opposed ? 1 : (size_t)form->players;
}

/* Less the constant sum, for the second of two opposed players. */
static inline double form_payoff(const sequence_form *form, size_t leaf, int player) {
    if (form->is_opposed)
        return player ? -form->payoffs.items[leaf] : form->payoffs.items[leaf];
    return form->payoffs.items[leaf * (size_t)form->players + (size_t)player];
}

static inline const uint32_t *form_sequences(const sequence_form *form, size_t leaf) {
    return form->sequences.items + leaf * (size_t)form->players;
}

#endif
