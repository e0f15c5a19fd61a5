/* What one thread of selective play learns as it goes: which moves cut, alone and as follow-ups to
 * the last two. */
#ifndef SADDLE_SEARCH_PLAY_HISTORY_H
#define SADDLE_SEARCH_PLAY_HISTORY_H

#include "base/bits.h"
#include "base/random.h"
#include "game/rules.h"
#include <math.h>
#include <stdlib.h>

enum {
    MEMORY_PLACES = 1 << 10, /* a side, and the low bits of a move */
    MEMORY_NO_MOVE = MEMORY_PLACES,
    MEMORY_MOVE_BITS = 14,
    MEMORY_LIMIT = 1 << 14,
    MEMORY_LOGARITHMS = 64,
    MEMORY_PLY = 1024, /* reductions count in these parts of a ply */
};

typedef struct play_memory {
    uint8_t logarithms[MEMORY_LOGARITHMS];
    int16_t alone[2][1 << MEMORY_MOVE_BITS];
    int16_t follow_ups[MEMORY_PLACES + 1][MEMORY_PLACES];
} play_memory;

/* Release it with free. */
static inline play_memory *saddle_play_memory_new(void) {
    play_memory *memory = calloc(1, sizeof *memory);
    for (int i = 1; memory && i < MEMORY_LOGARITHMS; i++)
        memory->logarithms[i] = (uint8_t)(21.3 * log(i));
    return memory;
}

/* The usual reduction of the move that comes in that place, counted from 1. */
SADDLE_INLINE int memory_lateness(const play_memory *memory, int depth, int place) {
    return 800 + memory->logarithms[int_min(depth, MEMORY_LOGARITHMS - 1)] *
                     memory->logarithms[int_min(place, MEMORY_LOGARITHMS - 1)];
}

SADDLE_INLINE int memory_place(int side, saddle_move move) {
    return side * (MEMORY_PLACES / 2) + (int)(move % (MEMORY_PLACES / 2));
}

SADDLE_INLINE int16_t *memory_alone(play_memory *memory, int side, saddle_move move) {
    return &memory->alone[side][move * SADDLE_GOLDEN_RATIO >> (64 - MEMORY_MOVE_BITS)];
}

SADDLE_INLINE int memory_merit(play_memory *memory, const int *after, int side, saddle_move move) {
    int place = memory_place(side, move);
    return *memory_alone(memory, side, move) + memory->follow_ups[after[0]][place] +
           memory->follow_ups[after[1]][place];
}

/* It drifts back as it nears the limit, so it follows the search and never overflows. */
SADDLE_INLINE void memory_reward(int16_t *merit, int reward) {
    *merit = (int16_t)(*merit + reward - *merit * abs(reward) / MEMORY_LIMIT);
}

SADDLE_INLINE void memory_reward_quiet(play_memory *memory, const int *after, int side,
                                       saddle_move move, int reward) {
    memory_reward(memory_alone(memory, side, move), reward);
    for (int back = 0; back < 2; back++)
        if (after[back] != MEMORY_NO_MOVE)
            memory_reward(&memory->follow_ups[after[back]][memory_place(side, move)], reward);
}

#endif
