/* Null-move pruning (Beal, 1989; Donninger, 1993): if even a pass holds beta against a shallower
 * search, some move surely would. */
#ifndef SADDLE_SEARCH_PLAY_NULL_MOVE_H
#define SADDLE_SEARCH_PLAY_NULL_MOVE_H

#include "search/play/cutoffs.h"

/* The reduction adapts to the depth (Heinz, 1999): the search keeps a share of what is left after a
 * fixed reduction. A lead over beta takes a deeper threat to undo, so it shrinks that share. */
SADDLE_INLINE int play_null_move_depth(const play_stack *stack, int depth, play_score lead) {
    int64_t kept =
        (int64_t)(depth * PLAY_ONE - TUNED(NULL_MOVE_REDUCTION)) * TUNED(NULL_MOVE_PERCENT) / 100;
    play_score halving = play_margins(stack, TUNED(NULL_MOVE_HALVING_LEAD));
    if (halving > 0)
        kept = kept * halving / (halving + lead);
    return int_max(0, (int)(kept / PLAY_ONE));
}

/* Returns whether it has put a pass in the next frame. */
SADDLE_INLINE bool play_try_null_move(play_stack *stack, play_frame *frame, play_score eval) {
    const saddle_rules *rules = rules_of(stack->game);
    play_frame *child = frame + 1;
    if (!rules->pass || !play_uses(stack, rules, TECHNIQUE_NULL_MOVE) || frame->depth < 2 ||
        eval < frame->beta || frame->kind == PLAY_NULL_MOVE ||
        !rules->pass(stack->game, frame->state, child->state))
        return false;
    play_pass_down(frame, PLAY_NULL_MOVE, PLAY_NO_MOVE);
    child->turn = game_turn(stack->game, rules, child->state);
    child->side = !frame->side;
    child->depth = frame->full_depth =
        play_null_move_depth(stack, frame->depth, eval - frame->beta);
    child->since_chance = 0;
    child->is_pv = false;
    play_set_window(frame, frame->beta - 1, frame->beta);
    frame->child_kind = PLAY_NULL_MOVE;
    return true;
}

/* In zugzwang the pass is better than any move. So a cutoff that would skip too many plies is
 * verified (Tabibi and Netanyahu, 2002): the node's own moves are searched, skipping as many as may
 * be. A win that follows a pass is no real one. */
SADDLE_INLINE play_step play_null_move_resume(play_frame *frame, play_score score) {
    if (score < frame->beta)
        return PLAY_GENERATE;
    if (frame->depth - frame->full_depth <= PLAY_MAX_SKIPPED_PLIES)
        return play_return(frame, play_is_decisive(score) ? frame->beta : score, true);
    frame->depth -= PLAY_MAX_SKIPPED_PLIES;
    return PLAY_GENERATE;
}

#endif
