#include "search/cfr/sequence_form.h"

#include <math.h>

bool saddle_form_init(sequence_form *form, int players, bool is_opposed, double sum) {
    *form = (sequence_form){.own = calloc((size_t)players, sizeof *form->own),
                            .is_opposed = is_opposed,
                            .sum = sum,
                            .least = INFINITY,
                            .greatest = -INFINITY};
    for (; form->own && form->players < players; form->players++)
        form->own[form->players].sequence_count = 1;
    return form->own != NULL;
}

bool saddle_form_add_set(sequence_form *form, int player, uint32_t node, uint32_t action_count,
                         uint32_t parent_sequence) {
    decision_list *own = form->own + player;
    if (action_count > INT32_MAX - own->sequence_count ||
        !array_push(own->sets,
                    (decision){node, action_count, own->sequence_count, parent_sequence}))
        return false;
    own->sequence_count += action_count;
    return true;
}

bool saddle_form_add_leaf(sequence_form *form, const uint32_t *sequences, double chance,
                          const double *payoffs) {
    size_t width = form_payoffs_a_leaf(form);
    if (form->chances.count == UINT32_MAX ||
        !array_reserve(form->sequences, (size_t)form->players) ||
        !array_reserve(form->payoffs, width) || !array_push(form->chances, chance))
        return false;
    for (int player = 0; player < form->players; player++)
        form->sequences.items[form->sequences.count++] = sequences[player];
    for (size_t i = 0; i < width; i++) {
        form->payoffs.items[form->payoffs.count++] = payoffs[i];
        form->least = payoffs[i] < form->least ? payoffs[i] : form->least;
        form->greatest = payoffs[i] > form->greatest ? payoffs[i] : form->greatest;
    }
    return true;
}

void saddle_form_release(void *form) {
    sequence_form *held = form;
    for (int player = 0; player < held->players; player++)
        free(held->own[player].sets.items);
    free(held->own);
    free(held->chances.items);
    free(held->sequences.items);
    free(held->payoffs.items);
    *held = (sequence_form){0};
}

size_t saddle_form_bytes(const sequence_form *form) {
    return saddle_form_set_count(form) * sizeof(decision) +
           (form->chances.count + form->payoffs.count) * sizeof(double) +
           form->sequences.count * sizeof(uint32_t);
}

size_t saddle_form_set_count(const sequence_form *form) {
    size_t count = 0;
    for (int player = 0; player < form->players; player++)
        count += form->own[player].sets.count;
    return count;
}

size_t saddle_form_sequence_count(const sequence_form *form) {
    size_t count = 0;
    for (int player = 0; player < form->players; player++)
        count += form->own[player].sequence_count;
    return count;
}
