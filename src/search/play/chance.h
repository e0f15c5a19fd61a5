/* Chance nodes in the play kernel. Scores have a known range, so the outcomes seen so far can put
 * the average outside the window whatever the rest bring (Ballard's Star1). */
#ifndef SADDLE_SEARCH_PLAY_CHANCE_H
#define SADDLE_SEARCH_PLAY_CHANCE_H

#include "game/rules_of.h"
#include "search/play/search_stack.h"

SADDLE_INLINE void chance_start(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    frame->total_weight = frame->weight_left =
        game_total_weight(thinker->game, rules, frame->state, frame->moves, frame->count);
    for (int player = 0; player < rules_players(rules); player++)
        frame->sums[player] = 0;
}

SADDLE_INLINE void chance_make_next(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    saddle_move outcome = frame->moves[frame->next++];
    frame->weight = int_max(1, game_weight(thinker->game, rules, frame->state, outcome));
    frame->weight_left -= frame->weight;
    play_make(thinker, rules, frame, outcome);
}

/* The highest score of this outcome that keeps the average, in scores times `sign`, at or below
 * `edge` even if all the later ones are the best there is. */
SADDLE_INLINE play_score chance_limit(const saddle_thinker *thinker, const play_frame *frame,
                                      play_score edge, int sign) {
    saddle_int128 room = sign * ((saddle_int128)edge * frame->total_weight - frame->sums[0]) -
                         (saddle_int128)thinker->top * frame->weight_left;
    saddle_int128 outside = (saddle_int128)(thinker->top + 1) * frame->weight;
    if (room <= -outside || room >= outside)
        return sign * (room < 0 ? -thinker->top - 1 : thinker->top + 1);
    return sign * (play_score)((room - (room < 0 ? frame->weight - 1 : 0)) / frame->weight);
}

SADDLE_INLINE void chance_add(play_frame *frame, int player, play_score score) {
    frame->sums[player] += (saddle_int128)frame->weight * score;
}

SADDLE_INLINE play_score chance_average(const play_frame *frame, saddle_int128 sum) {
    return (play_score)((sum + (sum < 0 ? -frame->total_weight : frame->total_weight) / 2) /
                        frame->total_weight);
}

SADDLE_INLINE bool chance_try_next(const saddle_thinker *thinker, play_frame *frame) {
    chance_make_next(thinker, frame);
    play_aim(frame, chance_limit(thinker, frame, frame->alpha, 1),
             chance_limit(thinker, frame, frame->beta, -1));
    return false;
}

SADDLE_INLINE bool chance_open(const saddle_thinker *thinker, play_frame *frame) {
    chance_start(thinker, frame);
    return chance_try_next(thinker, frame);
}

SADDLE_INLINE bool chance_take(const saddle_thinker *thinker, play_frame *frame) {
    chance_add(frame, 0, play_answer(rules_of(thinker->game), frame));
    frame->guessed |= frame[1].guessed;
    saddle_int128 open = (saddle_int128)thinker->top * frame->weight_left;
    if (frame->sums[0] + open <= (saddle_int128)frame->alpha * frame->total_weight)
        frame->best = chance_average(frame, frame->sums[0] + open);
    else if (frame->next == frame->count ||
             frame->sums[0] - open >= (saddle_int128)frame->beta * frame->total_weight)
        frame->best = chance_average(frame, frame->sums[0] - open);
    else
        return chance_try_next(thinker, frame);
    return true;
}

#endif
