/* A network's arithmetic: in portable C, AVX2 and WebAssembly's vectors. Sums wrap around, so they
 * agree exactly, whatever the weights. */
#ifndef SADDLE_EVAL_NETWORK_LAYERS_H
#define SADDLE_EVAL_NETWORK_LAYERS_H

#include "eval/network/network.h"

/* Inputs that a move has set and cleared. */
typedef struct input_changes {
    const uint16_t *added, *removed;
    size_t added_count, removed_count;
} input_changes;

typedef struct network_layers {
    /* Updates the first layer's sums, and gives the hidden units. */
    void (*update)(const network *net, const input_changes *changes, int16_t *sums,
                   int16_t *hidden);
    /* In units of NETWORK_ROW_UNIT times NETWORK_HEAD_UNIT. */
    void (*output)(const network_head *head, const int16_t *hidden, int count, int32_t *outputs);
    /* Without the row's bias, in units of NETWORK_ROW_UNIT squared. */
    int32_t (*merit)(const int16_t *row, const int16_t *hidden);
} network_layers;

extern const network_layers saddle_portable_layers;
const network_layers *saddle_fastest_layers(void);

#endif
