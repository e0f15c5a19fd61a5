/* What can be proven about a Connect Four position without searching it. */
#ifndef SADDLE_GAMES_CONNECT4_KNOWLEDGE_H
#define SADDLE_GAMES_CONNECT4_KNOWLEDGE_H

#include "games/connect4/rules.h"

/* The moves after which the opponent cannot win at once; to search only these is Pascal Pons's
 * idea. Such a move leaves no playable threat to its left, to its right or just above it. There is
 * no branch, as none would be predicted well. */
SADDLE_INLINE c4_bits c4_non_losing_moves(c4_bits playable, c4_bits threats) {
    c4_bits urgent = playable & threats;
    c4_bits none_to_the_left = urgent ^ (urgent - 1);
    c4_bits none_to_the_right = ~(c4_bits)0 << c4_last(urgent | 1);
    return playable & none_to_the_left & none_to_the_right & ~(threats >> 1);
}

SADDLE_INLINE int c4_candidates(const saddle_game *game, const void *state, saddle_move *moves) {
    const c4_state *now = state;
    c4_bits playable = c4_playable(c4_board_of(game), now->taken);
    c4_bits winning = playable & now->own_threats;
    c4_bits safe = c4_non_losing_moves(playable, now->other_threats);
    return c4_list(winning ? winning : safe ? safe : playable, moves);
}

/* The score of a win in so many plies, or of a draw if the board is full before then. */
SADDLE_INLINE int c4_win_in(c4_board board, const c4_state *now, int plies) {
    return plies <= c4_empty(board, now) ? board.width * board.height + 1 - plies : 0;
}

/* An upper bound from pairing off the empty cells, or `bound` if that proves nothing.
 *
 * Cut each column at the opponent's lowest threat, and pair its cells from there, or from the top,
 * downwards. Whenever the mover plays the lower cell of a pair, the opponent takes the upper. A
 * column may leave its playable cell unpaired; if an even number do, the opponent answers one such
 * cell with another. The mover so gets at most the lower cells and the unpaired ones. If those make
 * no four, the mover cannot win, and loses on reaching a threat. These are Allis's claimeven,
 * baseinverse and aftereven rules, for all the columns at once; Christophe Steininger's solver
 * also prunes by them. */
SADDLE_INLINE int c4_pairing_bound(c4_board board, const c4_state *now, c4_bits playable,
                                   int bound) {
    c4_bits threats = now->other_threats & ~playable;
    int empty = c4_empty(board, now);
    if (!threats && empty % 2)
        return bound;

    /* A threat on a lower row shifts its column's pairs by one. Do without one such threat if that
     * makes the number of unpaired cells even. */
    c4_bits upper = c4_upper_rows(board);
    c4_bits open = c4_beneath(board, threats);
    c4_bits shifting = (open + board.bottom) & board.cells & ~upper;
    if ((c4_count(shifting) + empty) % 2) {
        if (!shifting)
            return bound;
        threats &= ~c4_whole_columns(board, shifting & -shifting) | upper;
        shifting &= shifting - 1;
        open = c4_beneath(board, threats);
    }

    c4_bits answers = (upper ^ c4_whole_columns(board, shifting)) & ~now->taken & ~playable;
    open &= ~now->taken;
    if (c4_has_four(board, now->own | (open & ~answers)))
        return bound;
    if (threats) {
        /* The mover can put the loss off by filling all but the cell under each threat. */
        int spare = c4_count(open & ~(threats >> 1));
        return -c4_win_in(board, now, spare + 2);
    }
    return c4_has_four(board, (now->own ^ now->taken) | answers) ? -c4_win_in(board, now, empty)
                                                                 : 0;
}

SADDLE_INLINE saddle_bounds c4_bounds(const saddle_game *game, const void *state, int goal) {
    const c4_state *now = state;
    c4_board board = c4_board_of(game);
    int limit = board.width * board.height + 1;
    c4_bits playable = c4_playable(board, now->taken);
    if (playable & now->own_threats)
        return (saddle_bounds){limit - 1, limit - 1};
    if (!c4_non_losing_moves(playable, now->other_threats))
        return (saddle_bounds){2 - limit, 2 - limit};

    saddle_bounds bounds = {-c4_win_in(board, now, 4), c4_win_in(board, now, 3)};
    bool open = bounds.lower < goal && goal <= bounds.upper;
    /* Without a threat, the most that pairing can show is a loss on the very last cell. */
    if (open && (now->other_threats || goal > c4_empty(board, now) - limit))
        bounds.upper = c4_pairing_bound(board, now, playable, bounds.upper);
    return bounds;
}

/* The size of a search goes by the plies left until the board is full, or a win would be too late
 * to meet the goal. */
SADDLE_INLINE saddle_effort c4_effort(const saddle_game *game, const void *state, int goal) {
    enum { TINY_PLIES = 5, SMALL_PLIES = 12 };
    c4_board board = c4_board_of(game);
    int deadline = board.width * board.height + 1 - (goal > 0 ? goal : 1 - goal);
    int plies = int_min(deadline, c4_empty(board, state));
    return (saddle_effort)((plies > TINY_PLIES) + (plies > SMALL_PLIES));
}

/* Mirror images hardly ever meet after the opening. */
SADDLE_INLINE void c4_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    c4_board board = c4_board_of(game);
    c4_bits code = c4_code(board, state);
    if (SADDLE_UNLIKELY(((const c4_state *)state)->stones <= board.width * board.height / 3)) {
        c4_bits mirrored = c4_mirror(board, code);
        code = mirrored < code ? mirrored : code;
    }
    c4_write_key(code, key);
}

#endif
