/* Othello's bounds and move ordering, and the kernels compiled for it. */
#include "games/othello/features.h"
#include "games/othello/rules.h"
#include "search/kernels.h"

enum { TINY_EMPTY = 5, SMALL_EMPTY = 10 };

/* Colour does not matter, and symmetric positions hardly ever meet after the opening. */
SADDLE_INLINE void othello_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    enum { OPENING_DISCS = 10 };
    const othello_state *now = state;
    uint64_t discs[] = {now->own, now->other};
    if (SADDLE_UNLIKELY(bits_count(discs[0] | discs[1]) <= OPENING_DISCS)) {
        othello_state image;
        othello_canonical(game, state, &image);
        discs[0] = image.own;
        discs[1] = image.other;
    }
    key[0] = discs[0];
    key[1] = discs[1];
}

/* Quadrant parity, as in Zebra and Edax: a move in a quadrant with an odd number of empty squares
 * tends to leave the mover the last move there. */
SADDLE_INLINE uint64_t othello_odd_quadrants(const othello_game *game, const othello_state *now) {
    uint64_t empty = ~(now->own | now->other);
    uint64_t odd = 0;
    for (int i = 0; i < 4; i++)
        odd |= game->quadrants[i] & -(uint64_t)(bits_count(empty & game->quadrants[i]) & 1);
    return odd;
}

SADDLE_INLINE int othello_candidates(const saddle_game *game, const void *state,
                                     saddle_move *moves) {
    const othello_state *now = state;
    uint64_t odd = othello_odd_quadrants(othello_of(game), now);
    moves[0] = OTHELLO_PASS;
    int count = othello_list(now->playable & odd, moves);
    return int_max(1, count + othello_list(now->playable & ~odd, moves + count));
}

/* The mover's final margin, with one square left. */
SADDLE_INLINE int othello_last_square(const othello_game *game, uint64_t own, uint64_t other,
                                      int square) {
    int margin = bits_count(own) - bits_count(other);
    int taken = bits_count(othello_flips(game, own, other, square));
    if (taken)
        return margin + 2 * taken + 1;
    taken = bits_count(othello_flips(game, other, own, square));
    return taken ? margin - 2 * taken - 1 : margin + int_sign(margin);
}

/* The same with two left, of which the mover takes the first. */
SADDLE_INLINE int othello_last_two(const othello_game *game, uint64_t own, uint64_t other,
                                   uint64_t first, uint64_t empty) {
    uint64_t flips = othello_flips(game, own, other, bits_first(first));
    return -othello_last_square(game, other ^ flips, own | flips | first,
                                bits_first(empty ^ first));
}

SADDLE_INLINE saddle_bounds othello_bounds(const saddle_game *game, const void *state, int goal) {
    const othello_state *now = state;
    const othello_game *board = othello_of(game);
    int most = game->shape.score_limit;
    uint64_t taken = now->own | now->other;
    uint64_t empty = board->squares & ~taken;

    /* Most positions of a proof are this near the end. */
    if (now->empty == 2 && now->playable) {
        uint64_t first = now->playable & -now->playable;
        int margin = othello_last_two(board, now->own, now->other, first, empty);
        if (first != now->playable && margin >= goal)
            return (saddle_bounds){margin, most};
        if (first != now->playable)
            margin = int_max(margin,
                             othello_last_two(board, now->own, now->other, empty ^ first, empty));
        return (saddle_bounds){margin, margin};
    }
    if (now->empty == 1) {
        int margin = othello_last_square(board, now->own, now->other, bits_first(empty));
        return (saddle_bounds){margin, margin};
    }

    /* The stability cutoff, as in Zebra and Edax: the opponent's stable discs cap the score. It is
     * tried only if the opponent has a corner, and discs to spare. */
    saddle_bounds bounds = {-most, most};
    if (now->empty >= TINY_EMPTY && now->other & board->corners &&
        most - 2 * (bits_count(now->other) - now->empty) < goal)
        bounds.upper = most - 2 * bits_count(othello_stable(board, now->other, taken));
    return bounds;
}

/* The squares from which these discs might one day be outflanked, and the discs themselves. One on
 * column A or H can be outflanked only along that column. */
SADDLE_INLINE uint64_t othello_flanks(uint64_t discs) {
    uint64_t inner = discs & ~(OTHELLO_COLUMN_A | OTHELLO_COLUMN_A << 7);
    return othello_above_and_below(discs | inner << 1 | inner >> 1);
}

/* Fastest-first ordering, as in Zebra (Andersson) and Edax (Delorme): leave the opponent little
 * mobility, and little potential mobility (Rosenbloom). That both wins and keeps the tree narrow.
 */
SADDLE_INLINE int othello_rank(const saddle_game *game, const void *state, saddle_move move,
                               const void *next, int goal) {
    (void)goal;
    const othello_game *board = othello_of(game);
    const othello_state *after = next;
    uint64_t square = UINT64_C(1) << move % 64;
    uint64_t empty = board->squares & ~(after->own | after->other);
    uint64_t gives_corner = board->x_squares & othello_flanks(empty & board->corners);
    int rank = -16 * bits_count(after->playable) -
               24 * bits_count(after->playable & board->corners) -
               4 * bits_count(othello_flanks(after->other) & empty) +
               12 * ((square & board->corners) != 0) - 16 * ((square & gives_corner) != 0) +
               4 * ((square & othello_odd_quadrants(board, state)) != 0);
    /* These cost more than they save in a small search. */
    if (after->empty > SMALL_EMPTY)
        rank += 6 * bits_count(othello_legal_moves(board, after->other, after->own)) +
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
    /* There is no null move (`pass`), as zugzwang is so common. */
    .selective = true,
    .margin = 5,
};

SADDLE_COMPILE_FOR(othello_rules)

const saddle_engine DISPATCH_NAME(saddle_othello_engine) = SADDLE_ENGINE(&othello_rules);
