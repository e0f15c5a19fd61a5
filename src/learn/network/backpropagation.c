#include "learn/network/backpropagation.h"

enum {
    HIDDEN = NETWORK_HIDDEN,
    PAIRED = NETWORK_PAIRED,
    ROW = NETWORK_ROW,
    SECOND = NETWORK_SECOND,
    LANES = 8,
#ifdef __AVX512F__
    WIDEST = 16,
#else
    WIDEST = 8,
#endif
    STRIP = 8 * WIDEST, /* so much of a row stays in registers */
};

/* Sums are taken in the same order whatever the instructions, so every processor learns alike. */
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

typedef float wide __attribute__((vector_size(WIDEST * sizeof(float)), aligned(4), may_alias));

SADDLE_INLINE void add_scaled(float *to, const float *from, float scale, int count) {
    for (int i = 0; i < count; i += WIDEST)
        *(wide *)(to + i) += scale * *(const wide *)(from + i);
}

SADDLE_INLINE float dot(const float *a, const float *b, int count) {
    lanes sum = *(const lanes *)a * *(const lanes *)b;
    for (int i = LANES; i < count; i += LANES)
        sum += *(const lanes *)(a + i) * *(const lanes *)(b + i);
    return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
}

/* One example's way through the network, and back. */
typedef struct pass {
    _Alignas(SADDLE_CACHE_LINE) float first[ROW];
    float hidden[HIDDEN], second[SECOND];
    float first_errors[ROW], hidden_errors[HIDDEN];
    const example *shown;
    int head, symmetry;
    int active_count;                 /* rows of the first layer */
    int firing[HIDDEN], firing_count; /* the hidden units above 0 */
    bool has_amounts;
} pass;

SADDLE_INLINE float amount_of(const model *all, size_t row) {
    return row < all->net->inputs.places.count ? all->net->inputs.places.items[row].amount : 0;
}

/* Unless the game chooses a reflection, each showing is through any. */
SADDLE_INLINE void list_inputs(model *all, pass *now, uint64_t *seed) {
    const network *net = all->net;
    const saddle_symmetries *symmetries = &net->game->cells.symmetries;
    now->head = network_head_of(net, now->shown->view);
    now->symmetry = network_symmetry_of(net, now->shown->view);
    if (symmetries->reflections > 1 && !symmetries->orient)
        now->symmetry += 2 * random_below(seed, symmetries->reflections);
    const input_cell *inputs = inputs_through(&net->inputs, now->symmetry);
    const unsigned char *cells = example_cells(net, now->shown);
    uint16_t *end = all->active;
    *end++ = (uint16_t)network_bias_row(net, now->head);
    for (int cell = 0; cell < net->inputs.cell_count; cell++)
        end = inputs_of(inputs + cell, cells[cell], end);
    now->active_count = (int)(end - all->active);
    now->has_amounts = false;
    for (const uint16_t *row = all->active; row < end; row++) {
        all->uses[*row]++;
        now->has_amounts |= amount_of(all, *row) != 0;
    }
}

SADDLE_INLINE void sum_strip(const model *all, pass *now, int start, int width) {
    wide sums[STRIP / WIDEST] = {0};
    for (int k = 0; k < now->active_count; k++)
        for (int i = 0; i < width / WIDEST; i++)
            sums[i] += ((const wide *)(all->values + (size_t)all->active[k] * ROW + start))[i];
    for (int i = 0; i < width / WIDEST; i++)
        ((wide *)(now->first + start))[i] = sums[i];
}

SADDLE_INLINE float clipped(float sum) {
    return model_clamp(sum, 0, 1);
}

SADDLE_INLINE void go_forward(const model *all, pass *now) {
    for (int start = 0; start < PAIRED; start += STRIP)
        sum_strip(all, now, start, STRIP);
    sum_strip(all, now, PAIRED, WIDEST);
    for (const uint16_t *row = all->active;
         now->has_amounts && row < all->active + now->active_count; row++)
        if (amount_of(all, *row) != 0)
            add_scaled(now->first, all->values + model_slope_row(all, *row) * ROW,
                       amount_of(all, *row), PAIRED + WIDEST);
    for (int i = 0; i < HIDDEN; i++)
        now->hidden[i] = clipped(now->first[i]) * clipped(now->first[HIDDEN + i]);
    int firing = 0;
    for (int i = 0; i < HIDDEN; i++) {
        now->firing[firing] = i;
        firing += now->hidden[i] > 0;
    }
    now->firing_count = firing;
    const model_head *head = model_heads(all, all->values) + now->head;
    wide second[SECOND / WIDEST];
    memcpy(second, head->bias, sizeof second);
    for (int i = 0; i < firing; i++)
        for (int k = 0; k < SECOND / WIDEST; k++)
            second[k] +=
                now->hidden[now->firing[i]] * ((const wide *)head->second[now->firing[i]])[k];
    memcpy(now->second, second, sizeof second);
    for (int k = 0; k < SECOND; k++)
        now->second[k] = now->second[k] > 0 ? now->second[k] : 0;
}

/* The gradient is that of the log loss in a game that is only won, drawn or lost, and else of
 * Huber's. Returns the squared error. */
SADDLE_INLINE double learn_values(model *all, pass *now) {
    const network *net = all->net;
    const model_head *head = model_heads(all, all->values) + now->head;
    model_head *change = model_heads(all, all->gradients) + now->head;
    double scale = network_scale_of(net, now->shown->view);
    double sums[SADDLE_MAX_PLAYERS] = {0};
    for (int i = 0; i < net->output_count; i++)
        sums[i] = net->centre +
                  scale * (now->first[PAIRED + i] + dot(head->output[i], now->second, SECOND));
    float errors[SECOND] = {0};
    double squares = 0;
    for (int i = 0; i < net->output_count; i++) {
        double miss =
            (evaluation_estimate(net->game->rules, sums, i) - now->shown->payoffs[i]) / scale;
        float error = now->first_errors[PAIRED + i] = model_clamp((float)miss / 2, -1, 1);
        squares += miss * miss;
        add_scaled(change->output[i], now->second, error, SECOND);
        add_scaled(errors, head->output[i], error, SECOND);
    }
    for (int k = 0; k < SECOND; k++)
        errors[k] = now->second[k] > 0 ? errors[k] : 0;
    add_scaled(change->bias, errors, 1, SECOND);
    for (int i = 0; i < now->firing_count; i++) {
        int unit = now->firing[i];
        add_scaled(change->second[unit], errors, now->hidden[unit], SECOND);
        now->hidden_errors[unit] = dot(head->second[unit], errors, SECOND);
    }
    return squares / net->output_count;
}

/* Cross-entropy, with the first move as the right one. The values matter more to the first layer.
 */
SADDLE_INLINE void learn_order(model *all, pass *now) {
    const example *shown = now->shown;
    const float share = 0.1F;
    size_t slots[EXAMPLE_MOVES];
    float odds[EXAMPLE_MOVES];
    float highest = -INFINITY;
    float total = 0;
    for (int i = 0; i < shown->move_count; i++)
        slots[i] = network_move_slot(all->net, now->head, now->symmetry, shown->moves[i]);
    for (int i = 0; i < shown->move_count; i++) {
        const float *row = all->values + model_slot_place(all, slots[i]);
        odds[i] = dot(row, now->hidden, HIDDEN) + row[HIDDEN];
        highest = odds[i] > highest ? odds[i] : highest;
    }
    for (int i = 0; i < shown->move_count; i++)
        total += odds[i] = expf(model_clamp(odds[i] - highest, -20, 0));
    for (int i = 0; i < shown->move_count; i++) {
        size_t place = model_slot_place(all, slots[i]);
        float error = odds[i] / total - (i == 0 ? 1.0F : 0.0F);
        add_scaled(now->hidden_errors, all->values + place, share * error, HIDDEN);
        add_scaled(all->gradients + place, now->hidden, error, HIDDEN);
        all->gradients[place + HIDDEN] += error;
        all->uses[all->row_count + slots[i]] = 1;
    }
}

SADDLE_INLINE void spread_strip(model *all, const pass *now, int start, int width) {
    wide errors[STRIP / WIDEST];
    for (int i = 0; i < width / WIDEST; i++)
        errors[i] = ((const wide *)(now->first_errors + start))[i];
    const uint16_t *active = all->active;
    float *gradients = all->gradients + start;
    for (const uint16_t *end = active + now->active_count; active < end; active++) {
        wide *row = (wide *)(gradients + (size_t)*active * ROW);
        for (int i = 0; i < width / WIDEST; i++)
            row[i] += errors[i];
    }
}

SADDLE_INLINE float slope_at(float sum) {
    return (float)((sum > 0) & (sum < 1));
}

SADDLE_INLINE void learn_first_layer(model *all, pass *now) {
    for (int i = 0; i < HIDDEN; i++) {
        float a = now->first[i];
        float b = now->first[HIDDEN + i];
        now->first_errors[i] = now->hidden_errors[i] * slope_at(a) * clipped(b);
        now->first_errors[HIDDEN + i] = now->hidden_errors[i] * slope_at(b) * clipped(a);
    }
    for (int start = 0; start < PAIRED; start += STRIP)
        spread_strip(all, now, start, STRIP);
    spread_strip(all, now, PAIRED, WIDEST);
    for (const uint16_t *row = all->active;
         now->has_amounts && row < all->active + now->active_count; row++) {
        if (amount_of(all, *row) == 0)
            continue;
        add_scaled(all->gradients + model_slope_row(all, *row) * ROW, now->first_errors,
                   amount_of(all, *row), PAIRED + WIDEST);
        all->uses[model_slope_row(all, *row)] = 1;
    }
}

/* One step size serves them all. The limit keeps the network's sums within their 16 and 32 bits. */
SADDLE_INLINE void descend(model *all, size_t first, int count, float rate) {
    const float memory = 0.99F;
    const float least_square = 1e-7F;
    const float limit = 4;
    float *restrict gradients = all->gradients + first;
    float *restrict values = all->values + first;
    float *square = all->squares + first / MODEL_BLOCK;
    *square = memory * *square +
              (1 - memory) * (dot(gradients, gradients, count) / (float)count + least_square);
    const float decay = 0.01F;
    float kept = 1 - decay * rate;
    float step = -rate / sqrtf(*square);
    for (int i = 0; i < count; i++) {
        values[i] = model_clamp(kept * values[i] + step * gradients[i], -limit, limit);
        gradients[i] = 0;
    }
}

/* A row's last lanes have larger gradients than the rest. */
SADDLE_INLINE void descend_row(model *all, size_t row, float rate) {
    descend(all, row * ROW, PAIRED, rate);
    descend(all, row * ROW + PAIRED, ROW - PAIRED, rate);
}

/* The inputs are taken as centred on their means in the batch, and the biases make up for it.
 * Otherwise all the rows would chase the same mean error, which only a low rate could bear (LeCun,
 * Bottou, Orr and Müller, 1998). */
SADDLE_INLINE void descend_inputs(model *all, learning_step step) {
    const network *net = all->net;
    float mean[ROW] = {0};
    float shift[ROW] = {0};
    for (size_t row = network_bias_row(net, 0); row < net->row_count; row++)
        add_scaled(mean, all->gradients + row * ROW, 1, ROW);
    for (size_t row = 1; row < network_bias_row(net, 0); row++) {
        if (!all->uses[row])
            continue;
        float share = (float)all->uses[row] / (float)step.batch;
        add_scaled(all->gradients + row * ROW, mean, -share, ROW);
        add_scaled(shift, all->values + row * ROW, share, ROW);
        descend_row(all, row, step.rate);
        add_scaled(shift, all->values + row * ROW, -share, ROW);
    }
    for (size_t row = network_bias_row(net, 0); row < net->row_count; row++)
        add_scaled(all->values + row * ROW, shift, 1, ROW);
}

SADDLE_INLINE void descend_all(model *all, learning_step step) {
    enum { LAST_LANES = NETWORK_MOVE_ROW - HIDDEN };
    size_t slots = (size_t)all->net->slot_count;
    float rate = step.rate;
    descend_inputs(all, step);
    for (size_t row = network_bias_row(all->net, 0); row < all->row_count; row++)
        if (all->uses[row])
            descend_row(all, row, rate);
    for (size_t slot = 0; slot < slots; slot++) {
        if (all->uses[all->row_count + slot]) {
            descend(all, model_slot_place(all, slot), HIDDEN, rate);
            descend(all, model_slot_place(all, slot) + HIDDEN, LAST_LANES, rate);
        }
    }
    memset(all->uses, 0, (all->row_count + slots) * sizeof *all->uses);
    for (size_t first = model_slot_place(all, slots); first < all->size; first += SECOND)
        descend(all, first, SECOND, rate);
}

SADDLE_INLINE double learn(model *all, const replay *examples, learning_step step, uint64_t *seed) {
    _Static_assert((int)SADDLE_MAX_PLAYERS <= LANES, "one vector of a row's last lanes is in use");
    double squares = 0;
    const example *next = replay_draw(examples, seed);
    for (int i = 0; i < step.batch; i++) {
        pass now;
        now.shown = next;
        next = replay_draw(examples, seed);
        for (size_t line = 0; line < examples->stride + SADDLE_CACHE_LINE;
             line += SADDLE_CACHE_LINE)
            __builtin_prefetch((const char *)next +
                               (line < examples->stride ? line : examples->stride - 1));
        list_inputs(all, &now, seed);
        go_forward(all, &now);
        memset(now.first_errors + PAIRED, 0, WIDEST * sizeof(float));
        memset(now.hidden_errors, 0, sizeof now.hidden_errors);
        squares += learn_values(all, &now);
        if (all->net->slot_count > 1 && i % step.order_every == 0)
            learn_order(all, &now);
        learn_first_layer(all, &now);
    }
    descend_all(all, step);
    return squares / step.batch;
}

#if defined __x86_64__ && !defined __AVX2__
static __attribute__((target("avx2"))) double learn_avx2(model *all, const replay *examples,
                                                         learning_step step, uint64_t *seed) {
    return learn(all, examples, step, seed);
}
#endif

double saddle_model_learn(model *learner, const replay *examples, learning_step step,
                          uint64_t *seed) {
#if defined __x86_64__ && !defined __AVX2__
    if (__builtin_cpu_supports("avx2"))
        return learn_avx2(learner, examples, step, seed);
#endif
    return learn(learner, examples, step, seed);
}
