/* The rules of Connect Four. */
#ifndef SADDLE_GAMES_CONNECT4_RULES_H
#define SADDLE_GAMES_CONNECT4_RULES_H

#include "games/connect4/bitboard.h"

/* "Own" is the player to move. A threat is an empty cell that would complete a four. */
typedef struct c4_state {
    c4_bits own, taken;
    c4_bits own_threats, other_threats;
    int stones;
    bool lost;
} c4_state;

SADDLE_INLINE int c4_empty(c4_board board, const c4_state *now) {
    return board.width * board.height - now->stones;
}

static inline void c4_start(const saddle_game *game, void *state) {
    (void)game;
    *(c4_state *)state = (c4_state){0};
}

SADDLE_INLINE int c4_turn(const saddle_game *game, const void *state) {
    const c4_state *now = state;
    return now->lost || c4_empty(c4_board_of(game), now) == 0 ? SADDLE_GAME_OVER : now->stones & 1;
}

SADDLE_INLINE int c4_list(c4_bits cells, saddle_move *moves) {
    int count = 0;
    for (; cells; cells &= cells - 1)
        moves[count++] = (saddle_move)c4_first(cells);
    return count;
}

SADDLE_INLINE int c4_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    return c4_list(c4_playable(c4_board_of(game), ((const c4_state *)state)->taken), moves);
}

SADDLE_INLINE void c4_play(const saddle_game *game, const void *state, saddle_move move,
                           void *next) {
    const c4_state *now = state;
    c4_board board = c4_board_of(game);
    c4_bits stone = (c4_bits)1 << move;
    c4_bits taken = now->taken | stone;
    *(c4_state *)next = (c4_state){
        .own = now->own ^ now->taken,
        .taken = taken,
        .own_threats = now->other_threats & ~stone,
        .other_threats = c4_completing(board, now->own | stone) & (board.cells ^ taken),
        .stones = now->stones + 1,
        .lost = (now->own_threats & stone) != 0,
    };
}

SADDLE_INLINE int c4_payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    const c4_state *now = state;
    if (!now->lost)
        return 0;
    return player == (now->stones & 1) ? -1 : 1;
}

/* In each column: the mover's stones, under one bit that marks the height. */
SADDLE_INLINE c4_bits c4_code(c4_board board, const c4_state *now) {
    return now->own + now->taken + board.bottom;
}

SADDLE_INLINE void c4_key(const saddle_game *game, const void *state, uint64_t *key) {
    c4_write_key(c4_code(c4_board_of(game), state), key);
}

static inline void c4_canonical(const saddle_game *game, const void *state, void *image) {
    const c4_state *now = state;
    c4_board board = c4_board_of(game);
    c4_state mirrored = *now;
    mirrored.own = c4_mirror(board, now->own);
    mirrored.taken = c4_mirror(board, now->taken);
    mirrored.own_threats = c4_mirror(board, now->own_threats);
    mirrored.other_threats = c4_mirror(board, now->other_threats);
    *(c4_state *)image = c4_code(board, &mirrored) < c4_code(board, now) ? mirrored : *now;
}

#endif
