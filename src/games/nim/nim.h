/* Nim. A state is the sticks in each pile and then the player to move, as an array of ints. */
#ifndef SADDLE_GAMES_NIM_H
#define SADDLE_GAMES_NIM_H

#include "games/builtin.h"
#include "games/cpu_dispatch.h"

enum { NIM_MAX_STICKS = 1000000, NIM_TAKEN_BITS = 20 };

enum { NIM_ALL_PAIRED, NIM_EVEN_STICKS, NIM_TO_MOVE, NIM_FEATURES };

typedef struct nim_game {
    saddle_game base;
    saddle_feature features[NIM_FEATURES];
    bool misere;
    int piles;
    int pile_bits;
    int sticks[BUILTIN_MAX_NUMBERS];
} nim_game;

DISPATCH_DECLARE(saddle_engine, saddle_nim_engine);
extern const saddle_notation saddle_nim_notation;

SADDLE_INLINE const nim_game *nim_of(const saddle_game *game) {
    return (const nim_game *)game;
}

SADDLE_INLINE saddle_move nim_move(int pile, int taken) {
    return (saddle_move)(pile << NIM_TAKEN_BITS | taken);
}

SADDLE_INLINE int nim_pile_of(saddle_move move) {
    return (int)(move >> NIM_TAKEN_BITS);
}

SADDLE_INLINE int nim_taken_by(saddle_move move) {
    return (int)(move & ((1U << NIM_TAKEN_BITS) - 1));
}

#endif
