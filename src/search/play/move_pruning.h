/* Selective play's bets on single moves: that one can be passed over, or searched less deeply. */
#ifndef SADDLE_SEARCH_PLAY_MOVE_PRUNING_H
#define SADDLE_SEARCH_PLAY_MOVE_PRUNING_H

#include "search/play/move_picker.h"
#include "search/play/node_pruning.h"

SADDLE_INLINE int bet_history(const play_stack *stack, const play_frame *frame, saddle_move move) {
    return play_uses(stack, rules_of(stack->game), TECHNIQUE_HISTORY)
               ? play_quiet_history(stack->history, frame->previous, frame->side, move)
               : 0;
}

SADDLE_INLINE bool bet_loses_exchange(const play_stack *stack, const play_frame *frame,
                                      saddle_move move, int least) {
    const saddle_rules *rules = rules_of(stack->game);
    return rules->exchange && play_uses(stack, rules, TECHNIQUE_EXCHANGE) &&
           !rules->exchange(stack->game, frame->state, move, least);
}

/* Even with so many hundredths of a margin more, the estimate would not matter. */
SADDLE_INLINE bool bet_is_futile(const play_stack *stack, const play_frame *frame, int more) {
    return bet_has_margin(stack, TECHNIQUE_FUTILITY) && !frame->threatened &&
           frame->static_eval + bet_margin(stack, more) <= play_max(frame->alpha, frame->best);
}

SADDLE_INLINE void bet_drop_quiet_moves(const play_stack *stack, play_frame *frame) {
    int kept = frame->next;
    for (int i = frame->next; i < frame->count; i++) {
        frame->moves[kept] = frame->moves[i];
        frame->merits[kept] = frame->merits[i];
        kept += play_gain(stack, rules_of(stack->game), frame, frame->moves[i]) > 0;
    }
    frame->pruned += frame->count - kept;
    frame->count = kept;
    frame->deferred = 0;
    frame->heuristic = true;
}

/* Past the depth limit, once a threat has some answer, only gains that can matter are tried. */
SADDLE_INLINE bool bet_is_idle_at_limit(const play_stack *stack, const play_frame *frame,
                                        saddle_move move, int gain) {
    if (gain == 0 && frame->threatened)
        return play_uses(stack, rules_of(stack->game), TECHNIQUE_EXCHANGE);
    return (gain > 0 && bet_is_futile(stack, frame, 150 + 3 * gain / 2)) ||
           bet_loses_exchange(stack, frame, move, bet_is_futile(stack, frame, 120) ? 1 : 0);
}

/* A win is known, and any quicker one is so near that every move can be tried for it. */
SADDLE_INLINE bool bet_seeks_quicker_win(const play_frame *frame) {
    enum { NEAR = 9 };
    return frame->depth > 0 && PLAY_WIN - play_max(frame->alpha, frame->best) - frame->ply <= NEAR;
}

/* Returns whether the move, which is the next, has been taken out of the list. Nothing is dropped
 * until some move avoids a loss, so every win that the search reports is real. */
SADDLE_INLINE bool bet_drops(const play_stack *stack, play_frame *frame, saddle_move move) {
    enum { DEEPEST = 8 };
    const saddle_rules *rules = rules_of(stack->game);
    if (frame->best <= -play_min(stack->top, PLAY_SLOWEST_WIN) || bet_seeks_quicker_win(frame))
        return false;
    int depth = frame->depth;
    int gain = play_gain(stack, rules, frame, move);
    bool drops = false;
    if (depth <= 0) {
        drops = bet_is_idle_at_limit(stack, frame, move, gain);
    } else if (gain > 0) {
        drops = depth <= DEEPEST && bet_loses_exchange(stack, frame, move, -90 * depth);
    } else {
        int place = frame->next + frame->pruned + 1;
        int history = bet_history(stack, frame, move);
        int left = int_max(0, depth - memory_lateness(stack->history, depth, place) / MEMORY_PLY);
        bool prunes_late = play_uses(stack, rules, TECHNIQUE_LATE_MOVES);
        if ((prunes_late && place > (4 + depth * depth) / (2 - frame->improving) + 1) ||
            (left <= DEEPEST && bet_is_futile(stack, frame, 90 + 80 * left + history / 256))) {
            bet_drop_quiet_moves(stack, frame);
            return true;
        }
        drops = (prunes_late && left <= 3 && history < -4000 * depth) ||
                (left <= DEEPEST && bet_loses_exchange(stack, frame, move, -25 * left * left));
    }
    if (drops)
        bet_drop_next(frame);
    return drops;
}

/* In parts of a ply. */
SADDLE_INLINE int bet_reduction(const play_stack *stack, const play_frame *frame,
                                saddle_move move) {
    const saddle_rules *rules = rules_of(stack->game);
    int parts = memory_lateness(stack->history, frame->depth, frame->next + frame->pruned);
    if (play_gain(stack, rules, frame, move) > 0)
        parts -= MEMORY_PLY;
    else
        parts -= bet_history(stack, frame, move) / 8 + MEMORY_PLY * (move == frame->killer);
    bool threatens = rules->threatened && rules->threatened(stack->game, frame[1].state);
    return parts + MEMORY_PLY * (frame->is_cut_node - frame->is_pv - threatens) +
           MEMORY_PLY / 2 * !frame->improving;
}

/* Sets the depth of the move that has just been put in the next frame. */
SADDLE_INLINE void bet_on_depth(const play_stack *stack, play_frame *frame, saddle_move move) {
    const saddle_rules *rules = rules_of(stack->game);
    play_frame *child = frame + 1;
    if (frame->next == 1) {
        child->depth += frame->extension;
        child->doubles += frame->extension > 1;
    }
    child->is_cut_node &= !child->is_pv;
    frame->full_depth = child->depth;
    if (!play_uses(stack, rules, TECHNIQUE_REDUCTIONS) || frame->depth < 3 ||
        frame->next < 2 + frame->is_pv || child->is_pv || bet_seeks_quicker_win(frame))
        return;
    int plies = int_min(child->depth - 1, bet_reduction(stack, frame, move) / MEMORY_PLY);
    if (plies > 0) {
        child->depth -= plies;
        child->is_cut_node = true;
        frame->child_kind = PLAY_REDUCED;
    }
}

#endif
