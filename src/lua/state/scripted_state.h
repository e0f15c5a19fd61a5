/* A script's state, as the search holds it. */
#ifndef SADDLE_LUA_STATE_SCRIPTED_STATE_H
#define SADDLE_LUA_STATE_SCRIPTED_STATE_H

#include "base/random.h"
#include "lua/state/packing.h"

enum { SCRIPTED_TRAIL_SIZE = 1024 };

/* After its packed bytes or its cells comes the trail: the moves from the start, for messages. */
typedef struct scripted_state {
    union {
        int32_t payoffs[SADDLE_MAX_PLAYERS];
        /* Before the end, in a simultaneous turn. The last player's move is never waiting. */
        struct {
            saddle_move chosen[SADDLE_MAX_PLAYERS - 1];
            uint32_t movers;
        };
    };
    uint32_t length;
    uint16_t trail_length;
    int8_t turn;
    bool trail_is_cut : 1; /* if it is also empty, the state follows from a board, not the start */
    bool is_flat : 1;      /* the interpreter is never given such a one */
    unsigned char bytes[];
} scripted_state;

/* A bit for each player of a simultaneous turn; 0 in any other. */
static inline unsigned scripted_movers(const scripted_state *state) {
    return state->turn >= 0 ? state->movers : 0;
}

static inline bool scripted_is_mid_turn(const scripted_state *state) {
    return state->turn > 0 && state->movers & ((1U << state->turn) - 1);
}

/* Unless the move is the last of its turn, makes the state in which it waits for the others. */
static inline bool scripted_defer(const scripted_state *state, saddle_move move,
                                  scripted_state *next) {
    unsigned later = state->turn >= 0 ? state->movers & ~1U << state->turn : 0;
    if (!later)
        return false;
    memcpy(next, state, sizeof *state + state->length);
    next->chosen[state->turn] = move;
    next->turn = (int8_t)__builtin_ctz(later);
    return true;
}

static inline void copy_trail(const scripted_state *from, scripted_state *to) {
    memcpy(to->bytes + to->length, from->bytes + from->length, from->trail_length);
    to->trail_length = from->trail_length;
}

static inline void extend_trail(const scripted_state *before, saddle_move move,
                                scripted_state *after) {
    enum { LONGEST_MOVE = 5 };
    copy_trail(before, after);
    after->trail_is_cut =
        before->trail_is_cut || before->trail_length + LONGEST_MOVE > SCRIPTED_TRAIL_SIZE;
    unsigned char *trail = after->bytes + after->length;
    if (!after->trail_is_cut)
        after->trail_length =
            (uint16_t)(saddle_pack_number(trail + before->trail_length, move) - trail);
}

#endif
