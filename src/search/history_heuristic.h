/* The history heuristic (Schaeffer, 1983): moves that have caused cutoffs are tried first. A move
 * may be any 32 bits, so the table is indexed by its hash. */
#ifndef SADDLE_SEARCH_HISTORY_HEURISTIC_H
#define SADDLE_SEARCH_HISTORY_HEURISTIC_H

#include "base/bits.h"
#include "base/random.h"
#include "game/rules.h"

enum { HISTORY_BITS = 12, HISTORY_LIMIT = 1 << 20 };

typedef struct move_history {
    int merit[2][1 << HISTORY_BITS];
} move_history;

SADDLE_INLINE int *history_merit(move_history *history, int player, saddle_move move) {
    return &history->merit[player][move * SADDLE_GOLDEN_RATIO >> (64 - HISTORY_BITS)];
}

/* The self-limiting update that chess engines call history gravity: merit decays as it nears the
 * limit, so it follows the search and never overflows. */
SADDLE_INLINE void history_reward(move_history *history, int player, saddle_move move, int reward) {
    int *merit = history_merit(history, player, move);
    int64_t size = reward < 0 ? -reward : reward;
    *merit += reward - (int)(*merit * size / HISTORY_LIMIT);
}

#endif
