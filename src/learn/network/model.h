/* A network in floating point, as it learns.
 *
 * A cell that holds a count also has a slope: a row that all its inputs share, each by its amount.
 * So what is learned of one count carries over to the others. Slopes are folded into the inputs'
 * own rows when the network is made. */
#ifndef SADDLE_LEARN_NETWORK_MODEL_H
#define SADDLE_LEARN_NETWORK_MODEL_H

#include "eval/network/network.h"

enum { MODEL_BLOCK = 16 };

typedef struct model_head {
    float second[NETWORK_HIDDEN][NETWORK_SECOND];
    float bias[NETWORK_SECOND];
    float output[SADDLE_MAX_PLAYERS][NETWORK_SECOND];
} model_head;

/* Its numbers are the network's rows, the slopes, the moves' rows, and then the heads. */
typedef struct model {
    const network *net; /* for its shape */
    size_t row_count;   /* with the slopes */
    size_t size;
    float *values, *gradients;
    float *squares; /* of recent gradients, for each block of values */
    uint16_t *uses; /* in the batch: of each row, and then of each slot */
    uint16_t *active;
} model;

/* For a zeroed model, whose values are then the network's. Release it either way. */
bool saddle_model_init(model *made, const network *net);
void saddle_model_release(model *used);
void saddle_model_randomise(model *made, uint64_t seed);
void saddle_model_quantise(const model *learned, network *net);

static inline size_t model_slope_row(const model *all, size_t input) {
    return all->net->row_count + (size_t)all->net->inputs.places.items[input].line;
}

/* Where its numbers begin. */
static inline size_t model_slot_place(const model *all, size_t slot) {
    return all->row_count * NETWORK_ROW + slot * NETWORK_MOVE_ROW;
}

static inline model_head *model_heads(const model *all, float *numbers) {
    return (model_head *)(void *)(numbers + model_slot_place(all, (size_t)all->net->slot_count));
}

SADDLE_INLINE float model_clamp(float value, float least, float most) {
    value = value > least ? value : least;
    return value < most ? value : most;
}

#endif
