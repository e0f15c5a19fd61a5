/* The attack tables, each worked out a step at a time, and the random numbers of Zobrist keys. */
#include "games/chess/attacks.h"
#include <stdlib.h>

static const int directions[4][2] = {[CHESS_RANK] = {1, 0},
                                     [CHESS_DIAGONAL] = {1, 1},
                                     [CHESS_ANTIDIAGONAL] = {-1, 1},
                                     [CHESS_FILE] = {0, 1}};

/* Up to and including the first occupied square. */
static uint64_t ray(int square, int east, int north, uint64_t occupied) {
    uint64_t squares = 0;
    int file = square % 8 + east;
    int rank = square / 8 + north;
    for (; (unsigned)(file | rank) < 8 && !(squares & occupied); file += east, rank += north)
        squares |= chess_bit(8 * rank + file);
    return squares;
}

static uint64_t both_ways(int square, int east, int north, uint64_t occupied) {
    return ray(square, east, north, occupied) | ray(square, -east, -north, occupied);
}

static void fill_square(chess_game *game, int square) {
    static const int leaps[4][2] = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}};
    for (int other = 0; other < 64; other++)
        game->distance[square][other] =
            (uint8_t)int_max(abs(square % 8 - other % 8), abs(square / 8 - other / 8));
    for (int i = 0; i < 4; i++) {
        int east = directions[i][0];
        int north = directions[i][1];
        game->lines[square][i] = both_ways(square, east, north, 0);
        game->king[square] |= both_ways(square, east, north, UINT64_MAX);
        game->knight[square] |= both_ways(square, leaps[i][0], leaps[i][1], UINT64_MAX);
        for (uint64_t ends = game->lines[square][i]; ends; ends &= ends - 1) {
            int end = bits_first(ends);
            game->between[square][end] = both_ways(square, east, north, chess_bit(end)) &
                                         both_ways(end, east, north, chess_bit(square));
        }
    }
}

void saddle_chess_fill_tables(chess_game *game) {
    for (int square = 0; square < 64; square++)
        fill_square(game, square);
    for (int place = 0; place < 8; place++) {
        for (uint64_t inner = 0; inner < 64; inner++) {
            uint64_t rank = inner << 1;
            uint64_t file = 0;
            for (int i = 0; i < 8; i++)
                file |= (rank >> i & 1) << 8 * i;
            game->rank_attacks[place][chess_rank_index(rank)] =
                both_ways(place, 1, 0, rank) * CHESS_FILE_A;
            game->file_attacks[place][chess_file_index(file)] = both_ways(8 * place, 0, 1, file);
        }
    }
    uint64_t seed = 0;
    for (int side = 0; side < 2; side++)
        for (int kind = CHESS_PAWN; kind < CHESS_KINDS; kind++)
            for (int square = 0; square < 64; square++)
                game->zobrist[side][kind][square] = random_next(&seed);
}
