/* The rules of Othello. */
#ifndef SADDLE_GAMES_OTHELLO_RULES_H
#define SADDLE_GAMES_OTHELLO_RULES_H

#include "game/key.h"
#include "games/othello/bitboard.h"

static void othello_start(const saddle_game *game, void *state) {
    int top_left = (grid_of(game)->width / 2 - 1) * 9;
    *(othello_state *)state =
        othello_state_of(game, UINT64_C(0x0102) << top_left, UINT64_C(0x0201) << top_left, 0);
}

/* Out of line, or the compiler works it out for every position. */
SADDLE_OUTLINE bool othello_other_can_move(const saddle_game *game, const othello_state *now) {
    return othello_legal_moves(othello_of(game), now->other, now->own);
}

SADDLE_INLINE int othello_turn(const saddle_game *game, const void *state) {
    const othello_state *now = state;
    return SADDLE_UNLIKELY(!now->playable) && !othello_other_can_move(game, now) ? SADDLE_GAME_OVER
                                                                                 : now->player;
}

SADDLE_INLINE int othello_list(uint64_t squares, saddle_move *moves) {
    int count = 0;
    for (; squares; squares &= squares - 1)
        moves[count++] = (saddle_move)bits_first(squares);
    return count;
}

SADDLE_INLINE int othello_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    (void)game;
    moves[0] = OTHELLO_PASS;
    return int_max(1, othello_list(((const othello_state *)state)->playable, moves));
}

SADDLE_INLINE void othello_play(const saddle_game *game, const void *state, saddle_move move,
                                void *next) {
    const othello_state *now = state;
    othello_state after = {now->other, now->own, .player = !now->player, .empty = now->empty};
    if (move != OTHELLO_PASS) {
        uint64_t flips = othello_flips(othello_of(game), now->own, now->other, (int)move);
        after.own ^= flips;
        after.other |= flips | UINT64_C(1) << move;
        after.empty--;
    }
    after.playable = othello_legal_moves(othello_of(game), after.own, after.other);
    *(othello_state *)next = after;
}

/* The empty squares go to the winner. */
SADDLE_INLINE int othello_payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    const othello_state *now = state;
    int margin = bits_count(now->own) - bits_count(now->other);
    margin += int_sign(margin) * now->empty;
    return player == now->player ? margin : -margin;
}

static void othello_key(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    const othello_state *now = state;
    key[0] = now->own;
    key[1] = now->other;
    key[2] = (uint64_t)now->player;
}

/* A delta swap: see Knuth, The Art of Computer Programming, 7.1.3. */
SADDLE_INLINE uint64_t othello_swap_bits(uint64_t bits, uint64_t mask, int distance) {
    uint64_t differing = (bits ^ bits >> distance) & mask;
    return bits ^ differing ^ differing << distance;
}

/* Flipping the rows and transposing, by turns, goes through all eight symmetries. */
SADDLE_INLINE uint64_t othello_reflect(int size, uint64_t discs, int turn) {
    if (turn % 2)
        return __builtin_bswap64(discs) >> 8 * (8 - size);
    discs = othello_swap_bits(discs, UINT64_C(0x00aa00aa00aa00aa), 7);
    discs = othello_swap_bits(discs, UINT64_C(0x0000cccc0000cccc), 14);
    return othello_swap_bits(discs, UINT64_C(0x00000000f0f0f0f0), 28);
}

static void othello_canonical(const saddle_game *game, const void *state, void *image) {
    othello_state now = *(const othello_state *)state;
    othello_state least = now;
    for (int turn = 0; turn < 7; turn++) {
        now.own = othello_reflect(grid_of(game)->width, now.own, turn);
        now.other = othello_reflect(grid_of(game)->width, now.other, turn);
        if (now.own < least.own || (now.own == least.own && now.other < least.other))
            least = now;
    }
    *(othello_state *)image = othello_state_of(game, least.own, least.other, now.player);
}

#endif
