/* Connect Four bitboards. An engine unit chooses, before including this:
 *   CONNECT4_WIDE      for boards past 64 bits;
 *   CONNECT4_STANDARD  for 7x6, whose masks and shifts then become constants. */
#ifndef SADDLE_GAMES_CONNECT4_BITBOARD_H
#define SADDLE_GAMES_CONNECT4_BITBOARD_H

#include "base/simd.h"
#include "games/connect4/connect4.h"
#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifdef CONNECT4_WIDE
typedef saddle_uint128 c4_bits;
#else
typedef uint64_t c4_bits;
#endif

/* For 64 bits this is a constant 0, and the functions below come down to one instruction. */
SADDLE_INLINE uint64_t c4_high(c4_bits bits) {
    return (uint64_t)((saddle_uint128)bits >> 64);
}

SADDLE_INLINE int c4_count(c4_bits bits) {
    return bits_count((uint64_t)bits) + bits_count(c4_high(bits));
}

SADDLE_INLINE int c4_first(c4_bits bits) {
    return (uint64_t)bits ? bits_first((uint64_t)bits) : 64 + bits_first(c4_high(bits));
}

SADDLE_INLINE int c4_last(c4_bits bits) {
    return c4_high(bits) ? 63 + bits_needed(c4_high(bits)) : bits_needed((uint64_t)bits) - 1;
}

SADDLE_INLINE void c4_write_key(c4_bits bits, uint64_t *key) {
    key[0] = (uint64_t)bits;
    if (sizeof bits > sizeof *key)
        key[1] = c4_high(bits);
}

typedef struct c4_board {
    int width, height;
    int stride; /* from a cell to its neighbour on the right */
    c4_bits bottom;
    c4_bits roof; /* the spare bit above each column */
    c4_bits cells;
} c4_board;

SADDLE_INLINE c4_board c4_board_of(const saddle_game *game) {
#ifdef CONNECT4_STANDARD
    (void)game;
    c4_board board = {.width = 7, .height = 6, .bottom = 0x40810204081};
#else
    const connect4_game *sizes = (const connect4_game *)game;
    c4_board board = {
        .width = sizes->grid.width, .height = sizes->grid.height, .bottom = (c4_bits)sizes->bottom};
#endif
    board.stride = board.height + 1;
    board.roof = board.bottom << board.height;
    board.cells = board.roof - board.bottom;
    return board;
}

SADDLE_INLINE c4_bits c4_playable(c4_board board, c4_bits taken) {
    return (taken + board.bottom) & board.cells;
}

/* The cells of each column that lie beneath its lowest mark, or all of them if it has none. */
SADDLE_INLINE c4_bits c4_beneath(c4_board board, c4_bits marks) {
    c4_bits stops = marks | board.roof;
    return (stops - board.bottom) & ~stops;
}

SADDLE_INLINE c4_bits c4_whole_columns(c4_board board, c4_bits cells) {
    c4_bits roofs = (cells + board.cells) & board.roof;
    return roofs - (roofs >> board.height);
}

/* The top row and every second one below it. If the columns fill up a pair of stones at a time,
 * these go to the player who places the last stone. */
SADDLE_INLINE c4_bits c4_upper_rows(c4_board board) {
    return board.bottom * (0x5555U >> (CONNECT4_MAX_SIDE - board.height));
}

/* These are macros so as to serve for a word, and for a vector with a direction in each lane.
 *
 * In three quarters of a four, some cell is flanked by two stones. If it is empty, it completes the
 * four with a stone two steps away; if it has a stone, the cells two steps away do. */
#define C4_FLANKED(stones, step) ((stones) << (step) & (stones) >> (step))
#define C4_TWO_AWAY(cells, step) ((cells) << 2 * (step) | (cells) >> 2 * (step))
#define C4_COMPLETING_ALONG(stones, step)                                                          \
    ((C4_FLANKED(stones, step) & C4_TWO_AWAY(stones, step)) |                                      \
     C4_TWO_AWAY(C4_FLANKED(stones, step) & (stones), step))
/* The test for four by pairs of pairs is John Tromp's. */
#define C4_FOURS_ALONG(stones, step)                                                               \
    ((stones) & (stones) >> (step) & ((stones) & (stones) >> (step)) >> 2 * (step))

#if defined(__AVX2__) && !defined(CONNECT4_WIDE)
SADDLE_INLINE c4_bits c4_completing(c4_board board, c4_bits stones) {
    uint64_t stride = (uint64_t)board.stride;
    saddle_lanes steps = {1, stride - 1, stride, stride + 1};
    saddle_lanes cells = C4_COMPLETING_ALONG((saddle_lanes){0} + stones, steps);
    return lanes_union(&cells);
}

SADDLE_INLINE bool c4_has_four(c4_board board, c4_bits stones) {
    uint64_t stride = (uint64_t)board.stride;
    saddle_lanes steps = {1, stride - 1, stride, stride + 1};
    __m256i fours = (__m256i)C4_FOURS_ALONG((saddle_lanes){0} + stones, steps);
    return !_mm256_testz_si256(fours, fours);
}
#else
/* The cells that would complete a four. Only the empty cells on the board are meaningful, and in a
 * column those lie above the stones. */
SADDLE_INLINE c4_bits c4_completing(c4_board board, c4_bits stones) {
    return (C4_FLANKED(stones, 1) & stones) << 2 | C4_COMPLETING_ALONG(stones, board.stride - 1) |
           C4_COMPLETING_ALONG(stones, board.stride) |
           C4_COMPLETING_ALONG(stones, board.stride + 1);
}

SADDLE_INLINE bool c4_has_four(c4_board board, c4_bits stones) {
    return (C4_FOURS_ALONG(stones, 1) | C4_FOURS_ALONG(stones, board.stride - 1) |
            C4_FOURS_ALONG(stones, board.stride) | C4_FOURS_ALONG(stones, board.stride + 1)) != 0;
}
#endif

SADDLE_INLINE c4_bits c4_mirror(c4_board board, c4_bits bits) {
    c4_bits column = ((c4_bits)1 << board.stride) - 1;
    c4_bits mirrored = 0;
    for (int i = 0; i < board.width; i++)
        mirrored = mirrored << board.stride | (bits >> i * board.stride & column);
    return mirrored;
}

#endif
