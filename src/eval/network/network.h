/* An efficiently updatable neural network (Nasu, 2018), in 16-bit numbers.
 *
 * The first layer adds up a row for each input that is set. Its sums are clipped to [0, 1] and
 * multiplied in pairs, an idea from Stockfish, so that a hidden unit asks for two things at once.
 * The units feed a small second layer and so the values; a row's last lanes go straight to the
 * values. Each move has a row too, whose product with the hidden units is its merit. */
#ifndef SADDLE_EVAL_NETWORK_NETWORK_H
#define SADDLE_EVAL_NETWORK_NETWORK_H

#include "base/random.h"
#include "eval/evaluation.h"
#include "eval/network/inputs.h"

enum {
    NETWORK_HIDDEN = 128,
    NETWORK_PAIRED = 2 * NETWORK_HIDDEN, /* unit i has the lanes i and NETWORK_HIDDEN + i */
    NETWORK_ROW = NETWORK_PAIRED + 16,
    NETWORK_MOVE_ROW = NETWORK_HIDDEN + 16, /* with its bias first among the last lanes */
    NETWORK_SECOND = 32,
    NETWORK_MOST_SLOTS = 1 << 12,
    /* What stands for 1. */
    NETWORK_ROW_UNIT = 512,
    NETWORK_HEAD_UNIT = 2048,
};

/* The layers after the first. */
typedef struct network_head {
    int16_t second[NETWORK_HIDDEN / 2][NETWORK_SECOND][2]; /* by pairs of hidden units */
    int16_t bias[NETWORK_SECOND];
    int16_t output[SADDLE_MAX_PLAYERS][NETWORK_SECOND];
} network_head;

typedef int16_t network_row[NETWORK_ROW];
typedef int16_t network_move_row[NETWORK_MOVE_ROW];

/* A position is seen in one of a few views. If the players can be exchanged, the network faces the
 * mover: a view is a symmetry, and there is one head. Otherwise a view is a player's turn or
 * chance's, and has a head of its own. */
typedef struct network {
    const saddle_game *game;
    network_inputs inputs;
    bool faces_mover;
    int view_count, head_count, output_count;
    int slot_count;        /* for moves, which are hashed; a power of two */
    double centre, spread; /* a sum is the first, plus the second times an output */
    uint64_t games;        /* that it has learned from */
    double seconds;

    /* One block of `size` numbers. The rows are the inputs' and then the heads' biases. */
    size_t row_count, size;
    network_row *rows;
    network_move_row *move_rows;
    network_head *heads;
} network;

/* It is all zeros. */
saddle_status saddle_network_new(const saddle_game *game, const char *inputs, size_t length,
                                 int slot_count, network **made, saddle_error *error);
/* The same, as weights (eval/weights.c). */
saddle_status saddle_network_weights_new(const saddle_game *game, const char *inputs, size_t length,
                                         int slot_count, saddle_weights **weights,
                                         saddle_error *error);
/* Takes NULL. */
void saddle_network_free(network *net);

/* Whether the weights are a network that plays by selective alpha-beta, and not best-first. */
static inline bool network_plays_selectively(const saddle_weights *weights) {
    return weights && weights->network &&
           (rules_are_selective(weights->game->rules) ||
            (rules_are_combinatorial(weights->game->rules) &&
             rules_have_hash(weights->game->rules)));
}

static inline int network_view_of(const network *net, const void *state, int turn) {
    const saddle_symmetries *symmetries = &net->game->cells.symmetries;
    return turn < 0 ? net->view_count - 1
                    : turn + (symmetries->orient ? 2 * symmetries->orient(state) : 0);
}

static inline int network_head_of(const network *net, int view) {
    return net->faces_mover ? 0 : view;
}

static inline int network_symmetry_of(const network *net, int view) {
    return net->faces_mover ? view : 0;
}

/* What turns an output into a sum. */
static inline double network_scale_of(const network *net, int view) {
    return network_symmetry_of(net, view) % 2 ? -net->spread : net->spread;
}

static inline size_t network_bias_row(const network *net, int head) {
    return net->inputs.places.count + (size_t)head;
}

static inline uint64_t network_move_hash(const saddle_game *game, int head, int symmetry,
                                         saddle_move move) {
    if (game->cells.symmetries.map_move)
        move = game->cells.symmetries.map_move(game, symmetry, move);
    return random_mix((uint64_t)move * SADDLE_MAX_PLAYERS + (uint64_t)head);
}

static inline size_t network_move_slot(const network *net, int head, int symmetry,
                                       saddle_move move) {
    uint64_t hash = network_move_hash(net->game, head, symmetry, move);
    return hash & (uint64_t)(net->slot_count - 1);
}

#endif
