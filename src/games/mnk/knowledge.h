/* The m,n,k game's bounds, dominated moves, transposition key and move ordering. */
#ifndef SADDLE_GAMES_MNK_KNOWLEDGE_H
#define SADDLE_GAMES_MNK_KNOWLEDGE_H

#include "games/mnk/rules.h"

/* The cells of the lines that lie wholly within `open`. */
SADDLE_INLINE mnk_cells mnk_lines_within(const mnk_game *game, mnk_cells open) {
    mnk_cells covered = {0};
    for (int direction = 0; direction < MNK_DIRECTIONS; direction++) {
        int step = game->steps[direction];
        mnk_cells run = open;
        for (int i = 1; i < game->length; i++)
            run = cells_both(open, cells_down(run, step));
        run = cells_both(run, cells_from(game->starts[direction]));
        for (int i = 0; i < game->length; i++, run = cells_up(run, step))
            covered = cells_either(covered, run);
    }
    return covered;
}

/* A cell on no live line is dead, whoever holds it: to play there is to pass, which never helps.
 * So the key keeps each player's live lines and nothing else. Symmetric positions
 * hardly ever meet after the opening. */
SADDLE_INLINE void mnk_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    enum { OPENING_STONES = 4 };
    const mnk_game *mnk = mnk_of(game);
    mnk_state now = *(const mnk_state *)state;
    if (now.stones <= OPENING_STONES)
        mnk_canonical(game, state, &now);
    mnk_cells empty = mnk_empty(mnk, &now);
    mnk_cells own = mnk_lines_within(mnk, cells_either(now.own.stones, empty));
    mnk_cells other = mnk_lines_within(mnk, cells_either(now.other.stones, empty));
    mnk_cells live_empty = cells_both(empty, cells_either(own, other));
    mnk_write_key(mnk, cells_either(own, live_empty), cells_either(other, live_empty), key);
}

/* The empty cells that all the live lines through `cell` share. */
SADDLE_INLINE mnk_cells mnk_dominators(const mnk_game *game, const mnk_state *now, int cell) {
    mnk_cells shared = mnk_empty(game, now);
    for (int i = 0; i < game->through_count[cell]; i++) {
        mnk_cells line = cells_from(game->lines[game->through[cell][i]]);
        bool has_own = cells_any(cells_both(line, now->own.stones));
        bool has_other = cells_any(cells_both(line, now->other.stones));
        shared = cells_both(shared, has_own && has_other ? shared : line);
    }
    return shared;
}

/* Win, or else block. Otherwise drop each cell that is dominated: another lies on all its live
 * lines. */
SADDLE_INLINE int mnk_candidates(const saddle_game *game, const void *state, saddle_move *moves) {
    const mnk_state *now = state;
    if (cells_any(now->own.threats))
        return mnk_list(now->own.threats, moves);
    if (cells_any(now->other.threats))
        return mnk_list(now->other.threats, moves);
    mnk_cells kept = mnk_empty(mnk_of(game), now);
    mnk_cells unseen = kept;
    for (int cell = cells_take(&unseen); cell >= 0; cell = cells_take(&unseen)) {
        mnk_cells others = cells_without(kept, cells_only(cell));
        if (cells_any(cells_both(others, mnk_dominators(mnk_of(game), now, cell))))
            kept = others;
    }
    return mnk_list(kept, moves);
}

/* The quickest win that is left to a player who moves `first` plies from now and needs at least two
 * more stones, or 0. Erdős and Selfridge showed that greedy blocking stops every line if the
 * potential, as the blocker moves, is below that of one complete line. */
SADDLE_INLINE int mnk_quickest_win(const saddle_game *game, const mnk_side *side, int first,
                                   int empty) {
    int complete = 1 << mnk_of(game)->length;
    if (side->potential * (first == 1 ? 2 : 1) < complete || first + 2 > empty)
        return 0;
    return game->shape.score_limit - (first + 2);
}

SADDLE_INLINE saddle_bounds mnk_bounds(const saddle_game *game, const void *state, int goal) {
    (void)goal;
    const mnk_state *now = state;
    int limit = game->shape.score_limit;
    if (cells_any(now->own.threats))
        return (saddle_bounds){limit - 1, limit - 1};
    if (cells_count(now->other.threats) > 1)
        return (saddle_bounds){2 - limit, 2 - limit};
    int empty = mnk_of(game)->cells - now->stones;
    return (saddle_bounds){-mnk_quickest_win(game, &now->other, 2, empty),
                           mnk_quickest_win(game, &now->own, 1, empty)};
}

/* Move ordering: the side that is trying to win builds up its lines; the other blocks more, and
 * gains time with threats. */
SADDLE_INLINE int mnk_rank(const saddle_game *game, const void *state, saddle_move move,
                           const void *next, int goal) {
    (void)game;
    (void)move;
    const mnk_state *now = state;
    const mnk_state *after = next;
    int built = after->other.potential - now->own.potential;
    int blocked = now->other.potential - after->own.potential;
    return goal > 0 ? 7 * built + blocked
                    : 3 * built + 2 * blocked + 16 * cells_any(after->other.threats);
}

#endif
