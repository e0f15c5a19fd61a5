/* The body of each m,n,k engine unit, which defines MNK_ENGINE as the name to export. */
#ifndef SADDLE_GAMES_MNK_ENGINE_H
#define SADDLE_GAMES_MNK_ENGINE_H

#include "games/mnk/knowledge.h"
#include "search/kernels.h"

/* A line is open for a player who has stones on it while the other has none. */
static void mnk_features(const saddle_game *game, const void *state, saddle_measure *measure) {
    const mnk_game *mnk = mnk_of(game);
    const mnk_state *now = state;
    int lines[2][MNK_MAX_FEATURES] = {0};
    for (int i = 0; i < mnk->line_count; i++) {
        int own = cells_count(cells_both(cells_from(mnk->lines[i]), now->own.stones));
        int other = cells_count(cells_both(cells_from(mnk->lines[i]), now->other.stones));
        if ((own > 0) != (other > 0))
            lines[other > 0][int_min(mnk->length - own - other, game->evaluation.count) - 1]++;
    }
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < game->evaluation.count; i++)
            saddle_measure_add(measure, side ^ (now->stones & 1), i, lines[side][i]);
}

static const saddle_rules mnk_rules = {
    .win_draw_loss = true,
    .start = mnk_start,
    .turn = mnk_turn,
    .moves = mnk_moves,
    .play = mnk_play,
    .payoff = mnk_payoff,
    .key = mnk_key,
    .canonical = mnk_canonical,
    .value_key = mnk_value_key,
    .candidates = mnk_candidates,
    .bounds = mnk_bounds,
    .rank = mnk_rank,
    .features = mnk_features,
};

SADDLE_COMPILE_FOR(mnk_rules)

static int mnk_owner(const saddle_game *game, const void *state, int column, int row) {
    const mnk_state *now = state;
    int cell = grid_cell(grid_of(game), column, row);
    if (cells_has(now->own.stones, cell))
        return now->stones & 1;
    return cells_has(now->other.stones, cell) ? !(now->stones & 1) : GRID_EMPTY;
}

const grid_engine MNK_ENGINE = {
    .engine = SADDLE_ENGINE(&mnk_rules),
    .state_size = sizeof(mnk_state),
    .owner = mnk_owner,
};

#endif
