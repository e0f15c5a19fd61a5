/* The rules of the m,n,k game. */
#ifndef SADDLE_GAMES_MNK_RULES_H
#define SADDLE_GAMES_MNK_RULES_H

#include "games/mnk/bitboard.h"
#include <string.h>

/* A line is live for a player until the opponent has a stone on it. */
typedef struct mnk_side {
    mnk_cells stones;
    mnk_cells threats; /* empty cells that would complete a line */
    /* Erdős and Selfridge's: the sum over live lines of two to the power of their stones. */
    int potential;
} mnk_side;

typedef struct mnk_state {
    mnk_side own, other;
    int stones;
    bool lost;
} mnk_state;
_Static_assert(sizeof(mnk_state) <= STONES_MAX_STATE_SIZE, "reading a diagram needs a spare state");

SADDLE_INLINE mnk_cells mnk_empty(const mnk_game *game, const mnk_state *now) {
    return cells_without(cells_from(game->board), cells_either(now->own.stones, now->other.stones));
}

static void mnk_start(const saddle_game *game, void *state) {
    mnk_side side = {.potential = mnk_of(game)->line_count};
    if (mnk_of(game)->length == 1)
        side.threats = cells_from(mnk_of(game)->board);
    *(mnk_state *)state = (mnk_state){.own = side, .other = side};
}

SADDLE_INLINE int mnk_turn(const saddle_game *game, const void *state) {
    const mnk_state *now = state;
    return now->lost || now->stones == mnk_of(game)->cells ? SADDLE_GAME_OVER : now->stones & 1;
}

SADDLE_INLINE int mnk_list(mnk_cells cells, saddle_move *moves) {
    int count = 0;
    for (int cell = cells_take(&cells); cell >= 0; cell = cells_take(&cells))
        moves[count++] = (saddle_move)cell;
    return count;
}

SADDLE_INLINE int mnk_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    return mnk_list(mnk_empty(mnk_of(game), state), moves);
}

SADDLE_INLINE void mnk_play(const saddle_game *game, const void *state, saddle_move move,
                            void *next) {
    const mnk_game *mnk = mnk_of(game);
    const mnk_state *now = state;
    mnk_cells stone = cells_only((int)move);
    mnk_side mover = now->own;
    mnk_side opponent = now->other;
    for (int i = 0; i < mnk->through_count[move]; i++) {
        mnk_cells line = cells_from(mnk->lines[mnk->through[move][i]]);
        int own = cells_count(cells_both(line, mover.stones));
        int other = cells_count(cells_both(line, opponent.stones));
        opponent.potential -= (own == 0) << other;
        mover.potential += (other == 0) << own;
        if (other == 0 && own == mnk->length - 2)
            mover.threats = cells_either(mover.threats, line);
    }
    mover.stones = cells_either(mover.stones, stone);
    mover.threats = cells_without(mover.threats, mover.stones);
    opponent.threats = cells_without(opponent.threats, stone);
    *(mnk_state *)next = (mnk_state){.own = opponent,
                                     .other = mover,
                                     .stones = now->stones + 1,
                                     .lost = cells_has(now->own.threats, (int)move)};
}

SADDLE_INLINE int mnk_payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    const mnk_state *now = state;
    return now->lost ? 1 - 2 * (player == (now->stones & 1)) : 0;
}

SADDLE_INLINE void mnk_write_key(const mnk_game *game, mnk_cells first, mnk_cells second,
                                 uint64_t *key) {
    key_writer writer = key_writer_at(key);
    cells_put(&writer, first, game->cells);
    cells_put(&writer, second, game->cells);
}

static void mnk_key(const saddle_game *game, const void *state, uint64_t *key) {
    const mnk_state *now = state;
    mnk_write_key(mnk_of(game), now->own.stones, now->other.stones, key);
}

static mnk_cells mnk_image(const mnk_game *game, int symmetry, mnk_cells cells) {
    mnk_cells image = {0};
    for (int cell = cells_take(&cells); cell >= 0; cell = cells_take(&cells))
        image = cells_either(image, cells_only(game->grid.images[symmetry][cell]));
    return image;
}

static void mnk_canonical(const saddle_game *game, const void *state, void *image) {
    const mnk_game *mnk = mnk_of(game);
    const mnk_state *now = state;
    mnk_cells least[2] = {now->own.stones, now->other.stones};
    int best = 0;
    for (int symmetry = 1; symmetry < game->cells.symmetries.reflections; symmetry++) {
        mnk_cells stones[2] = {mnk_image(mnk, symmetry, now->own.stones),
                               mnk_image(mnk, symmetry, now->other.stones)};
        if (memcmp(stones, least, sizeof least) < 0) {
            memcpy(least, stones, sizeof least);
            best = symmetry;
        }
    }
    mnk_state *turned = image;
    *turned = *now;
    turned->own.stones = least[0];
    turned->other.stones = least[1];
    turned->own.threats = mnk_image(mnk, best, now->own.threats);
    turned->other.threats = mnk_image(mnk, best, now->other.threats);
}

#endif
