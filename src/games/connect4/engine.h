/* The body of each Connect Four engine unit, which defines CONNECT4_ENGINE as the name to export.
 */
#ifndef SADDLE_GAMES_CONNECT4_ENGINE_H
#define SADDLE_GAMES_CONNECT4_ENGINE_H

#include "games/board/bit_cells.h"
#include "games/connect4/features.h"
#include "games/connect4/move_order.h"
#include "search/kernels.h"

#ifndef CONNECT4_WEIGHTS
#define CONNECT4_WEIGHTS c4_fitted_weights
#endif

SADDLE_INLINE int c4_rank(const saddle_game *game, const void *state, saddle_move move,
                          const void *next, int goal) {
    return c4_weigh(&CONNECT4_WEIGHTS, game, state, move, next, goal);
}

static const saddle_rules c4_rules = {
    .win_draw_loss = true,
    .start = c4_start,
    .turn = c4_turn,
    .moves = c4_moves,
    .play = c4_play,
    .payoff = c4_payoff,
    .key = c4_key,
    .canonical = c4_canonical,
    .features = c4_features,
    .value_key = c4_value_key,
    .candidates = c4_candidates,
    .bounds = c4_bounds,
    .rank = c4_rank,
    .effort = c4_effort,
    /* There is no null move (`pass`), as zugzwang is so common. */
    .selective = true,
    .margin = 0.35,
};

SADDLE_COMPILE_FOR(c4_rules)

static int c4_owner(const saddle_game *game, const void *state, int column, int row) {
    const c4_state *now = state;
    int cell = grid_cell(grid_of(game), column, row);
    if (!(now->taken >> cell & 1))
        return GRID_EMPTY;
    return now->own >> cell & 1 ? now->stones & 1 : !(now->stones & 1);
}

static const unsigned char *c4_read_cells(const saddle_game *game, const void *state,
                                          unsigned char *room) {
    (void)game;
    const c4_state *now = state;
    c4_bits second = now->stones & 1 ? now->own : now->taken ^ now->own;
    cells_from_bits((uint64_t)(now->taken ^ second), (uint64_t)second, room);
    if (sizeof second > sizeof(uint64_t))
        cells_from_bits(c4_high(now->taken ^ second), c4_high(second), room + 64);
    return room;
}

const grid_engine CONNECT4_ENGINE = {
    .engine = SADDLE_ENGINE(&c4_rules),
    .state_size = sizeof(c4_state),
    .owner = c4_owner,
    .read_cells = c4_read_cells,
};

#endif
