/* From bitboards to a network's cells, eight at a time. */
#ifndef SADDLE_GAMES_BOARD_BIT_CELLS_H
#define SADDLE_GAMES_BOARD_BIT_CELLS_H

#include "base/compiler.h"
#include <stdint.h>
#include <string.h>

/* A byte's bits, from the lowest, each in a byte of its own. */
extern const unsigned char saddle_spread_bits[256][8];

/* Eight cells, from the word's byte of that number. */
SADDLE_INLINE uint64_t cells_of_byte(uint64_t bits, int byte) {
    uint64_t cells = 0;
    memcpy(&cells, saddle_spread_bits[bits >> 8 * byte & 0xff], sizeof cells);
    return cells;
}

/* Writes 64 cells: 1 for each bit of `first`, and 2 for each of `second`. */
SADDLE_INLINE void cells_from_bits(uint64_t first, uint64_t second, unsigned char *room) {
    for (int byte = 0; byte < 8; byte++, room += 8) {
        uint64_t cells = cells_of_byte(first, byte) + 2 * cells_of_byte(second, byte);
        memcpy(room, &cells, sizeof cells);
    }
}

#endif
