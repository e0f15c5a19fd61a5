/* Bitboards of MNK_WORDS words. An engine unit defines that before including this. */
#ifndef SADDLE_GAMES_MNK_BITBOARD_H
#define SADDLE_GAMES_MNK_BITBOARD_H

#include "game/key.h"
#include "games/mnk/mnk.h"

typedef struct mnk_cells {
    uint64_t words[MNK_WORDS];
} mnk_cells;

SADDLE_INLINE mnk_cells cells_from(const uint64_t *words) {
    mnk_cells set;
    for (int i = 0; i < MNK_WORDS; i++)
        set.words[i] = words[i];
    return set;
}

SADDLE_INLINE mnk_cells cells_both(mnk_cells a, mnk_cells b) {
    for (int i = 0; i < MNK_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

SADDLE_INLINE mnk_cells cells_either(mnk_cells a, mnk_cells b) {
    for (int i = 0; i < MNK_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

SADDLE_INLINE mnk_cells cells_without(mnk_cells a, mnk_cells b) {
    for (int i = 0; i < MNK_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

SADDLE_INLINE mnk_cells cells_only(int cell) {
    mnk_cells set = {0};
    set.words[(unsigned)cell / 64 % MNK_WORDS] = UINT64_C(1) << (unsigned)cell % 64;
    return set;
}

SADDLE_INLINE int cells_count(mnk_cells set) {
    int count = 0;
    for (int i = 0; i < MNK_WORDS; i++)
        count += bits_count(set.words[i]);
    return count;
}

SADDLE_INLINE bool cells_any(mnk_cells set) {
    uint64_t any = 0;
    for (int i = 0; i < MNK_WORDS; i++)
        any |= set.words[i];
    return any != 0;
}

SADDLE_INLINE bool cells_has(mnk_cells set, int cell) {
    return cells_any(cells_both(set, cells_only(cell)));
}

/* Removes and returns the lowest cell, or -1. */
SADDLE_INLINE int cells_take(mnk_cells *set) {
    for (int i = 0; i < MNK_WORDS; i++) {
        uint64_t word = set->words[i];
        if (word) {
            set->words[i] = word & (word - 1);
            return 64 * i + bits_first(word);
        }
    }
    return -1;
}

/* The shifts take a step from 0 to 63. */
SADDLE_INLINE mnk_cells cells_down(mnk_cells set, int step) {
    for (int i = 0; i < MNK_WORDS; i++)
        set.words[i] =
            set.words[i] >> step | (i + 1 < MNK_WORDS ? set.words[i + 1] << 1 << (63 - step) : 0);
    return set;
}

SADDLE_INLINE mnk_cells cells_up(mnk_cells set, int step) {
    for (int i = MNK_WORDS - 1; i >= 0; i--)
        set.words[i] = set.words[i] << step | (i > 0 ? set.words[i - 1] >> 1 >> (63 - step) : 0);
    return set;
}

SADDLE_INLINE void cells_put(key_writer *key, mnk_cells set, int cells) {
    for (int i = 0; i < MNK_WORDS && 64 * i < cells; i++)
        key_put(key, set.words[i], int_min(64, cells - 64 * i));
}

#endif
