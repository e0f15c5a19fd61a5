/* Chance nodes: expectiminimax (Michie, 1966) with Star1 pruning (Ballard, 1983). Scores have a
 * known range, so the outcomes so far can put the average outside the window whatever the rest
 * bring. */
#ifndef SADDLE_SEARCH_PLAY_EXPECTIMINIMAX_H
#define SADDLE_SEARCH_PLAY_EXPECTIMINIMAX_H

#include "game/rules_of.h"
#include "search/play/search_stack.h"

SADDLE_INLINE void play_chance_start(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    frame->total_weight = frame->weight_left =
        game_total_weight(stack->game, rules, frame->state, frame->moves, frame->count);
    for (int player = 0; player < rules_players(rules); player++)
        frame->sums[player] = 0;
}

SADDLE_INLINE void play_chance_make_move(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    saddle_move outcome = frame->moves[frame->next++];
    frame->weight = int_max(1, game_weight(stack->game, rules, frame->state, outcome));
    frame->weight_left -= frame->weight;
    play_make_move(stack, rules, frame, outcome);
}

/* The highest score of this outcome that keeps the average, in scores times `sign`, at or below
 * `edge` even if all the later ones are the best there is. */
SADDLE_INLINE play_score play_star1_bound(const play_stack *stack, const play_frame *frame,
                                          play_score edge, int sign) {
    saddle_int128 room = sign * ((saddle_int128)edge * frame->total_weight - frame->sums[0]) -
                         (saddle_int128)stack->top * frame->weight_left;
    saddle_int128 outside = (saddle_int128)(stack->top + 1) * frame->weight;
    if (room <= -outside || room >= outside)
        return sign * (room < 0 ? -stack->top - 1 : stack->top + 1);
    return sign * (play_score)((room - (room < 0 ? frame->weight - 1 : 0)) / frame->weight);
}

SADDLE_INLINE void play_chance_add(play_frame *frame, int player, play_score score) {
    frame->sums[player] += (saddle_int128)frame->weight * score;
}

SADDLE_INLINE play_score play_chance_average(const play_frame *frame, saddle_int128 sum) {
    return (play_score)((sum + (sum < 0 ? -frame->total_weight : frame->total_weight) / 2) /
                        frame->total_weight);
}

SADDLE_INLINE play_step play_chance_next_outcome(const play_stack *stack, play_frame *frame) {
    play_chance_make_move(stack, frame);
    play_set_window(frame, play_star1_bound(stack, frame, frame->alpha, 1),
                    play_star1_bound(stack, frame, frame->beta, -1));
    return PLAY_DESCEND;
}

SADDLE_INLINE play_step play_chance_resume(const play_stack *stack, play_frame *frame,
                                           play_score score) {
    play_chance_add(frame, 0, score);
    frame->heuristic |= frame[1].heuristic;
    saddle_int128 unseen = (saddle_int128)stack->top * frame->weight_left;
    if (frame->sums[0] + unseen <= (saddle_int128)frame->alpha * frame->total_weight)
        frame->best = play_chance_average(frame, frame->sums[0] + unseen);
    else if (frame->next == frame->count ||
             frame->sums[0] - unseen >= (saddle_int128)frame->beta * frame->total_weight)
        frame->best = play_chance_average(frame, frame->sums[0] - unseen);
    else
        return play_chance_next_outcome(stack, frame);
    return PLAY_STORE;
}

#endif
