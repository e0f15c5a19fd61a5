#include "eval/network/inference.h"

#include "base/bits.h"
#include "base/platform/pages.h"

typedef struct accumulator {
    _Alignas(EVALUATOR_ALIGNMENT) int16_t sums[NETWORK_ROW];
    unsigned char cells[MOST_CELLS];
} accumulator;

typedef struct network_evaluator {
    saddle_evaluator public;
    const network *net;
    network_layers layers;
    _Alignas(EVALUATOR_ALIGNMENT) int16_t hidden[NETWORK_HIDDEN];
    uint16_t added[MOST_CELLS * CELL_BITS + 1], removed[MOST_CELLS * CELL_BITS + 1];
    unsigned char room[MOST_CELLS];
    accumulator by_view[];
} network_evaluator;

typedef struct change_lists {
    uint16_t *added, *removed;
} change_lists;

SADDLE_INLINE void note_change(const input_cell *cell, unsigned before, unsigned now,
                               change_lists *ends) {
    unsigned kept = cell->is_bits ? before & now : 0;
    ends->added = inputs_of(cell, now ^ kept, ends->added);
    ends->removed = inputs_of(cell, before ^ kept, ends->removed);
}

static void apply(network_evaluator *own, accumulator *held, change_lists ends) {
    input_changes changes = {own->added, own->removed, (size_t)(ends.added - own->added),
                             (size_t)(ends.removed - own->removed)};
    own->layers.update(own->net, &changes, held->sums, own->hidden);
}

/* A bit for each of eight cells that differs. */
SADDLE_INLINE uint64_t differing_in_word(const unsigned char *before, const unsigned char *now) {
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t words[2];
    memcpy(words, before, sizeof *words);
    memcpy(words + 1, now, sizeof *words);
    uint64_t differs = words[0] ^ words[1];
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        differs = __builtin_bswap64(differs);
    uint64_t high_bits = (((differs & low_bits) + low_bits) | differs) & ~low_bits;
    return high_bits * UINT64_C(0x0002040810204081) >> 56;
}

/* Of 64 cells at most. One loop over the bits then mispredicts less than one for each word. */
SADDLE_INLINE uint64_t differing(const unsigned char *before, const unsigned char *now, int count) {
    uint64_t bits = 0;
    int cell = 0;
    for (; cell + 8 <= count; cell += 8)
        bits |= differing_in_word(before + cell, now + cell) << cell;
    for (; cell < count; cell++)
        bits |= (uint64_t)(before[cell] != now[cell]) << cell;
    return bits;
}

/* Brings the view's first layer to these cells. */
static const int16_t *catch_up(network_evaluator *own, const unsigned char *cells, int view) {
    const network *net = own->net;
    const input_cell *inputs = inputs_through(&net->inputs, network_symmetry_of(net, view));
    accumulator *held = own->by_view + view;
    change_lists ends = {own->added, own->removed};
    for (int start = 0, count = net->inputs.cell_count; start < count; start += 64) {
        uint64_t bits = count - start >= 64
                            ? differing(held->cells + start, cells + start, 64)
                            : differing(held->cells + start, cells + start, count - start);
        for (; bits; bits &= bits - 1) {
            int cell = start + bits_first(bits);
            note_change(inputs + cell, held->cells[cell], cells[cell], &ends);
            held->cells[cell] = cells[cell];
        }
    }
    apply(own, held, ends);
    return held->sums;
}

void saddle_evaluator_measure_cells(saddle_evaluator *evaluator, const unsigned char *cells,
                                    int view, double *sums) {
    network_evaluator *own = (network_evaluator *)(void *)evaluator;
    const network *net = own->net;
    const int16_t *first = catch_up(own, cells, view);
    int32_t outputs[SADDLE_MAX_PLAYERS];
    own->layers.output(net->heads + network_head_of(net, view), own->hidden, net->output_count,
                       outputs);
    double scale = network_scale_of(net, view) / NETWORK_ROW_UNIT;
    sums[1] = 0;
    for (int i = 0; i < net->output_count; i++)
        sums[i] = net->centre +
                  scale * (first[NETWORK_PAIRED + i] + (double)outputs[i] / NETWORK_HEAD_UNIT);
}

static void measure(saddle_evaluator *evaluator, const void *state, int turn, double *sums) {
    network_evaluator *own = (network_evaluator *)(void *)evaluator;
    saddle_evaluator_measure_cells(evaluator, game_read_cells(own->net->game, state, own->room),
                                   network_view_of(own->net, state, turn), sums);
}

static void rank(saddle_evaluator *evaluator, const void *state, int turn, const saddle_move *moves,
                 int count, int *merits) {
    enum { MOST = 64 * EVALUATOR_UNIT };
    network_evaluator *own = (network_evaluator *)(void *)evaluator;
    const network *net = own->net;
    int view = network_view_of(net, state, turn);
    catch_up(own, game_read_cells(net->game, state, own->room), view);
    for (int i = 0; i < count; i++) {
        const int16_t *row = net->move_rows[network_move_slot(
            net, network_head_of(net, view), network_symmetry_of(net, view), moves[i])];
        int merit = own->layers.merit(row, own->hidden) /
                        (NETWORK_ROW_UNIT * NETWORK_ROW_UNIT / EVALUATOR_UNIT) +
                    row[NETWORK_HIDDEN] * (EVALUATOR_UNIT / NETWORK_ROW_UNIT);
        merits[i] = int_max(-MOST, int_min(MOST, merit));
    }
}

void saddle_evaluator_reset(saddle_evaluator *evaluator) {
    network_evaluator *own = (network_evaluator *)(void *)evaluator;
    const network *net = own->net;
    for (int view = 0; view < net->view_count; view++) {
        const input_cell *inputs = inputs_through(&net->inputs, network_symmetry_of(net, view));
        change_lists ends = {own->added, own->removed};
        for (int cell = 0; cell < net->inputs.cell_count; cell++)
            ends.added = inputs_of(inputs + cell, 0, ends.added);
        accumulator *held = own->by_view + view;
        memset(held->cells, 0, (size_t)net->inputs.cell_count);
        memcpy(held->sums, net->rows[network_bias_row(net, network_head_of(net, view))],
               sizeof held->sums);
        apply(own, held, ends);
    }
}

size_t saddle_evaluator_size(const saddle_weights *weights) {
    return weights && weights->network
               ? sizeof(network_evaluator) +
                     (size_t)weights->network->view_count * sizeof(accumulator)
               : 0;
}

saddle_evaluator *saddle_evaluator_init(void *room, const network *net,
                                        const network_layers *layers) {
    network_evaluator *own = room;
    own->public =
        (saddle_evaluator){measure, rank, 2 * net->spread * net->game->payoff_denominator};
    own->net = net;
    own->layers = *layers;
    saddle_evaluator_reset(&own->public);
    return &own->public;
}

bool saddle_evaluator_for(const saddle_weights *weights, saddle_evaluator **evaluator) {
    size_t size = saddle_evaluator_size(weights);
    void *room = size ? saddle_aligned_allocate(EVALUATOR_ALIGNMENT, size) : NULL;
    *evaluator =
        room ? saddle_evaluator_init(room, weights->network, saddle_fastest_layers()) : NULL;
    return room || size == 0;
}

void saddle_evaluator_free(saddle_evaluator *evaluator) {
    saddle_aligned_free(evaluator);
}
