/* The positions that self-play has judged, of which the latest are learned from. */
#ifndef SADDLE_LEARN_NETWORK_REPLAY_H
#define SADDLE_LEARN_NETWORK_REPLAY_H

#include "base/platform/pages.h"
#include "eval/network/network.h"

enum { EXAMPLE_MOVES = 8 };

typedef struct example {
    saddle_move moves[EXAMPLE_MOVES]; /* the best, and some that are worse */
    uint8_t move_count, view;
    float payoffs[]; /* one for each output; the cells follow */
} example;

/* A ring. */
typedef struct replay {
    saddle_pages pages;
    size_t stride, capacity;
    uint64_t count;    /* ever added */
    uint64_t shown;    /* of those, how many learning has caught up with */
    int fresh_eighths; /* the latest so many eighths of them are drawn from */
} replay;

/* It holds a few thousand examples at least. Release it either way. */
bool saddle_replay_init(replay *kept, const network *net, size_t memory, int fresh_eighths);
void saddle_replay_release(replay *kept);

static inline size_t example_stride(const network *net) {
    return size_round_up(sizeof(example) + (size_t)net->output_count * sizeof(float) +
                             (size_t)net->inputs.cell_count,
                         _Alignof(example));
}

static inline const unsigned char *example_cells(const network *net, const example *shown) {
    return (const unsigned char *)(shown->payoffs + net->output_count);
}

/* All but its payoffs and moves. */
static inline void example_describe(const network *net, const void *state, int turn,
                                    example *made) {
    unsigned char room[MOST_CELLS];
    memset(made, 0, sizeof *made + (size_t)net->output_count * sizeof(float));
    made->view = (uint8_t)network_view_of(net, state, turn);
    memcpy(made->payoffs + net->output_count, game_read_cells(net->game, state, room),
           (size_t)net->inputs.cell_count);
}

static inline example *replay_at(const replay *kept, uint64_t index) {
    return (example *)(void *)((char *)kept->pages.start + index % kept->capacity * kept->stride);
}

static inline example *replay_add(replay *kept) {
    return replay_at(kept, kept->count++);
}

static inline const example *replay_draw(const replay *kept, uint64_t *seed) {
    enum { LEAST_WINDOW = 1 << 14 };
    uint64_t window =
        kept->count < LEAST_WINDOW
            ? kept->count
            : LEAST_WINDOW + (kept->count - LEAST_WINDOW) * (uint64_t)kept->fresh_eighths / 8;
    window = window < kept->capacity ? window : kept->capacity;
    return replay_at(kept, kept->count - 1 - random_next(seed) % window);
}

#endif
