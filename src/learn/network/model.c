#include "learn/network/model.h"

enum { HIDDEN = NETWORK_HIDDEN, ROW = NETWORK_ROW, SECOND = NETWORK_SECOND };

static float *zeros(size_t count) {
    float *made = aligned_alloc(SADDLE_CACHE_LINE, count * sizeof(float));
    return made ? memset(made, 0, count * sizeof(float)) : NULL;
}

static void widen(float *values, const void *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((const int16_t *)numbers)[i] / NETWORK_ROW_UNIT;
}

bool saddle_model_init(model *made, const network *net) {
    const float first_square = 0.01F;
    size_t slots = (size_t)net->slot_count;
    made->net = net;
    made->row_count = net->row_count + (size_t)net->inputs.line_count;
    made->size = model_slot_place(made, slots) +
                 (size_t)net->head_count * (sizeof(model_head) / sizeof(float));
    made->values = zeros(made->size);
    made->gradients = zeros(made->size);
    made->squares = malloc(made->size / MODEL_BLOCK * sizeof(float));
    made->uses = calloc(made->row_count + slots, sizeof *made->uses);
    made->active = malloc(((size_t)net->inputs.cell_count * CELL_BITS + 2) * sizeof(uint16_t));
    if (!made->values || !made->gradients || !made->squares || !made->uses || !made->active)
        return false;
    for (size_t i = 0; i < made->size / MODEL_BLOCK; i++)
        made->squares[i] = first_square;
    widen(made->values, net->rows, net->row_count * ROW);
    widen(made->values + model_slot_place(made, 0), net->move_rows, slots * NETWORK_MOVE_ROW);
    for (int h = 0; h < net->head_count; h++) {
        model_head *head = model_heads(made, made->values) + h;
        for (int k = 0; k < SECOND; k++) {
            for (int i = 0; i < HIDDEN; i++) {
                const int16_t *pair = net->heads[h].second[i / 2][k];
                head->second[i][k] = (float)pair[i % 2] / NETWORK_HEAD_UNIT;
            }
            for (int i = 0; i < net->output_count; i++)
                head->output[i][k] = (float)net->heads[h].output[i][k] / NETWORK_HEAD_UNIT;
            head->bias[k] = (float)net->heads[h].bias[k] / NETWORK_HEAD_UNIT;
        }
    }
    return true;
}

void saddle_model_release(model *used) {
    free(used->values);
    free(used->gradients);
    free(used->squares);
    free(used->uses);
    free(used->active);
}

static void scatter(float *values, int count, float reach, uint64_t *seed) {
    for (int i = 0; i < count; i++)
        values[i] = reach * (float)(2 * random_fraction(seed) - 1);
}

/* The heads start alike, so that the hidden units come to mean the same to all. A unit learns only
 * while both its sums are above 0, so they start a little there. */
void saddle_model_randomise(model *made, uint64_t seed) {
    const float first_bias = 0.2F;
    const network *net = made->net;
    float reach = fminf(0.3F, 0.7F / sqrtf((float)net->inputs.line_count + 1));
    for (size_t row = 1; row < network_bias_row(net, 0); row++)
        scatter(made->values + row * ROW, NETWORK_PAIRED, reach, &seed);
    for (size_t row = network_bias_row(net, 0); row < net->row_count; row++)
        for (size_t i = 0; i < NETWORK_PAIRED; i++)
            made->values[row * ROW + i] = first_bias;
    model_head *heads = model_heads(made, made->values);
    for (int i = 0; i < HIDDEN; i++)
        scatter(heads->second[i], SECOND, 0.3F, &seed);
    for (int i = 0; i < net->output_count; i++)
        scatter(heads->output[i], SECOND, 0.2F, &seed);
    for (int h = 1; h < net->head_count; h++)
        heads[h] = heads[0];
}

SADDLE_INLINE int16_t rounded(float value, float unit) {
    float scaled = model_clamp(value * unit, INT16_MIN, INT16_MAX);
    return (int16_t)(int32_t)(scaled + copysignf(0.5F, scaled));
}

void saddle_model_quantise(const model *learned, network *net) {
    for (size_t row = 0; row < net->row_count; row++) {
        bool is_input = row > 0 && row < net->inputs.places.count;
        float amount = is_input ? net->inputs.places.items[row].amount : 0;
        const float *values = learned->values + row * ROW;
        const float *slope = learned->values + (is_input ? model_slope_row(learned, row) : 0) * ROW;
        for (size_t i = 0; i < ROW; i++)
            net->rows[row][i] = rounded(values[i] + amount * slope[i], NETWORK_ROW_UNIT);
    }
    for (size_t slot = 0; slot < (size_t)net->slot_count; slot++) {
        const float *values = learned->values + model_slot_place(learned, slot);
        for (size_t i = 0; i < NETWORK_MOVE_ROW; i++)
            net->move_rows[slot][i] = rounded(values[i], NETWORK_ROW_UNIT);
    }
    for (int h = 0; h < net->head_count; h++) {
        const model_head *head = model_heads(learned, learned->values) + h;
        for (int k = 0; k < SECOND; k++) {
            for (int i = 0; i < HIDDEN; i++)
                net->heads[h].second[i / 2][k][i % 2] =
                    rounded(head->second[i][k], NETWORK_HEAD_UNIT);
            for (int i = 0; i < net->output_count; i++)
                net->heads[h].output[i][k] = rounded(head->output[i][k], NETWORK_HEAD_UNIT);
            net->heads[h].bias[k] = rounded(head->bias[k], NETWORK_HEAD_UNIT);
        }
    }
}
