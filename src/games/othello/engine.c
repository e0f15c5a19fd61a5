/* What is known about playing Othello, and its kernels. */
#include "games/othello/features.h"
#include "games/othello/rules.h"
#include "search/kernels.h"

enum { TINY_EMPTY = 5, SMALL_EMPTY = 10 };

/* Colour does not matter, and symmetric positions hardly ever meet after the opening. */
SADDLE_INLINE void othello_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    enum { OPENING_DISCS = 10 };
    othello_state now = *(const othello_state *)state;
    if (SADDLE_UNLIKELY(bits_count(now.own | now.other) <= OPENING_DISCS))
        othello_canonical(game, state, &now);
    key[0] = now.own;
    key[1] = now.other;
}

/* The quarters of the board with an odd number of empty squares: to play there tends to leave the
 * mover the last move in that region. */
SADDLE_INLINE uint64_t othello_odd_quarters(const othello_game *game, const othello_state *now) {
    uint64_t empty = ~(now->own | now->other);
    uint64_t odd = 0;
    for (int i = 0; i < 4; i++)
        odd |= game->quarters[i] & -(uint64_t)(bits_count(empty & game->quarters[i]) & 1);
    return odd;
}

SADDLE_INLINE int othello_candidates(const saddle_game *game, const void *state,
                                     saddle_move *moves) {
    const othello_state *now = state;
    uint64_t odd = othello_odd_quarters(othello_of(game), now);
    moves[0] = OTHELLO_PASS;
    int count = othello_list(now->playable & odd, moves);
    return int_max(1, count + othello_list(now->playable & ~odd, moves + count));
}

SADDLE_INLINE saddle_bounds othello_bounds(const saddle_game *game, const void *state, int goal) {
    const othello_state *now = state;
    const othello_game *board = othello_of(game);
    int most = game->shape.score_limit;
    uint64_t taken = now->own | now->other;

    /* With one square left in an unfinished game, somebody takes it. */
    if (now->empty == 1) {
        uint64_t taker = now->playable ? now->own : now->other;
        uint64_t flips =
            othello_flips(board, taker, taker ^ taken, bits_first(board->squares & ~taken));
        int margin = 2 * (bits_count(taker | flips) + 1) - most;
        margin = now->playable ? margin : -margin;
        return (saddle_bounds){margin, margin};
    }

    /* Stable discs cap the score. Look for them only if the opponent has discs to spare. */
    saddle_bounds bounds = {-most, most};
    if (now->empty >= TINY_EMPTY && most - 2 * (bits_count(now->other) - now->empty) < goal)
        bounds.upper = most - 2 * bits_count(othello_stable(board, now->other, taken));
    return bounds;
}

SADDLE_INLINE uint64_t othello_neighbours(uint64_t discs) {
    saddle_lanes middles = OTHELLO_MIDDLES & discs;
    saddle_lanes around = middles << OTHELLO_STEPS | middles >> OTHELLO_STEPS;
    return lanes_union(&around);
}

/* Leave the opponent few moves, now and later: that both wins games and keeps the tree narrow. */
SADDLE_INLINE int othello_rank(const saddle_game *game, const void *state, saddle_move move,
                               const void *next, int goal) {
    (void)goal;
    const othello_game *board = othello_of(game);
    const othello_state *after = next;
    uint64_t square = UINT64_C(1) << move % 64;
    uint64_t empty = board->squares & ~(after->own | after->other);
    uint64_t gives_corner = board->x_squares & othello_neighbours(empty & board->corners);
    int rank = -16 * bits_count(after->playable) -
               24 * bits_count(after->playable & board->corners) -
               4 * bits_count(othello_neighbours(after->other) & empty) +
               12 * ((square & board->corners) != 0) - 16 * ((square & gives_corner) != 0) +
               4 * ((square & othello_odd_quarters(board, state)) != 0);
    /* These cost more than they save in a small search. */
    if (after->empty > SMALL_EMPTY)
        rank += 6 * bits_count(othello_playable(board, after->other, after->own)) +
                4 * bits_count(othello_stable(board, after->other, ~empty));
    return rank;
}

SADDLE_INLINE saddle_effort othello_effort(const saddle_game *game, const void *state, int goal) {
    (void)game;
    (void)goal;
    int empty = ((const othello_state *)state)->empty;
    return (saddle_effort)((empty > TINY_EMPTY) + (empty > SMALL_EMPTY));
}

static const saddle_rules othello_rules = {
    .start = othello_start,
    .turn = othello_turn,
    .moves = othello_moves,
    .play = othello_play,
    .payoff = othello_payoff,
    .key = othello_key,
    .canonical = othello_canonical,
    .features = othello_features,
    .value_key = othello_value_key,
    .candidates = othello_candidates,
    .bounds = othello_bounds,
    .rank = othello_rank,
    .effort = othello_effort,
    /* There is no `pass`: having to move is so often what loses. */
    .selective = true,
    .margin = 5,
};

SADDLE_COMPILE_FOR(othello_rules)

const saddle_engine THIS_EDITION(saddle_othello_engine) = SADDLE_ENGINE(&othello_rules);
