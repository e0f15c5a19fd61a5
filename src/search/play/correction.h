/* Correction history (an idea from Caissa): the evaluation errs alike in positions that are alike,
 * so it is moved towards what searches of those have found. */
#ifndef SADDLE_SEARCH_PLAY_CORRECTION_H
#define SADDLE_SEARCH_PLAY_CORRECTION_H

#include "search/play/move_picker.h"

SADDLE_INLINE bool play_corrects(const play_stack *stack) {
    const saddle_rules *rules = rules_of(stack->game);
    return rules->structure && play_uses(stack, rules, TECHNIQUE_HISTORY) && stack->margin > 0;
}

/* Positions are alike if they share a part of their structure, or the last two moves. This is done
 * ahead of the evaluation, which hides the wait for memory. */
SADDLE_INLINE void play_find_corrections(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    for (int part = 0; part < PLAY_CORRECTIONS; part++) {
        uint64_t key = part < SADDLE_STRUCTURE_PARTS
                           ? rules->structure(stack->game, frame->state, part)
                           : (uint64_t)frame->previous[0] << 32 | (uint64_t)frame->previous[1];
        frame->corrections[part] =
            &stack->history
                 ->correction[part][random_mix(key) >> (64 - PLAY_HISTORY_BITS)][frame->side];
        __builtin_prefetch(frame->corrections[part]);
    }
}

/* Each likeness has a moving average of the error, worth CORRECTION_MOST at its limit. */
SADDLE_INLINE void play_correct_eval(const play_stack *stack, play_frame *frame) {
    int sum = 0;
    for (int part = 0; part < PLAY_CORRECTIONS; part++)
        sum += *frame->corrections[part];
    play_score most = play_min(PLAY_MAX_EVAL, stack->top - 1);
    play_score shift = play_margins(stack, sum * TUNED(CORRECTION_MOST) / PLAY_HISTORY_LIMIT);
    frame->static_eval = play_clamp(frame->static_eval + shift, -most, most);
}

/* A bound shows an error only in its own direction, and a gain is no error of the evaluation. */
SADDLE_INLINE void play_learn_correction(const play_stack *stack, const play_frame *frame,
                                         play_bound bound) {
    enum { HEAVIEST = 256 };
    if (frame->depth <= 0 || frame->threatened || frame->kind == PLAY_EXCLUSION)
        return;
    play_score error = frame->best - frame->static_eval;
    if (!(bound & (error > 0 ? PLAY_LOWER : PLAY_UPPER)) ||
        (bound != PLAY_UPPER && frame->best_gains))
        return;
    play_score weight = error * frame->depth * TUNED(CORRECTION_RATE) / stack->margin;
    for (int part = 0; part < PLAY_CORRECTIONS; part++)
        play_update_history(frame->corrections[part], (int)play_clamp(weight, -HEAVIEST, HEAVIEST));
}

#endif
