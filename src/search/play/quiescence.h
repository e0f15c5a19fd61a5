/* Quiescence search (Shannon, 1950): past the depth limit only tactical moves are searched, so that
 * no position is evaluated in the middle of an exchange. */
#ifndef SADDLE_SEARCH_PLAY_QUIESCENCE_H
#define SADDLE_SEARCH_PLAY_QUIESCENCE_H

#include "search/play/cutoffs.h"

enum { PLAY_MAX_QUIESCENCE_PLIES = 16 };

/* Begins a quiescence node. Its moves then go through the loop of alpha_beta.h. */
SADDLE_INLINE play_step play_quiesce(play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    bool is_leaf = frame->depth <= -PLAY_MAX_QUIESCENCE_PLIES || frame->ply >= PLAY_MAX_PLIES - 1;
    frame->depth = int_min(frame->depth, 0);
    frame->heuristic = true;

    /* Q1. Evasions. A threatened mover cannot stand pat, and may need any move. */
    if (frame->threatened && !is_leaf)
        return PLAY_GENERATE;

    /* Q2. Stand pat: any other may take the static evaluation instead of moving. */
    frame->best = play_clamp_to_known(frame, play_evaluate(stack, frame));
    frame->next = 0;
    if (!rules->tactical || is_leaf || frame->turn == SADDLE_CHANCE)
        return PLAY_RETURN;

    /* Q3. Generate the tactical moves, unless standing pat already fails high. */
    if (frame->best >= frame->beta || play_generate(stack, frame, rules->tactical) <= 0)
        return play_is_selective(rules) ? PLAY_STORE : PLAY_RETURN;
    play_put_tt_move_first(frame);
    return PLAY_NEXT_MOVE;
}

#endif
