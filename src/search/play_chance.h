/* Chance nodes in the play kernel. Scores have a known range, so the outcomes seen so far can put
 * the average outside the window whatever the rest bring (Ballard's Star1). */
#ifndef SADDLE_SEARCH_PLAY_CHANCE_H
#define SADDLE_SEARCH_PLAY_CHANCE_H

#include "game/rules_of.h"
#include "search/thinker.h"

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
SADDLE_INLINE int chance_limit(const saddle_thinker *thinker, const play_frame *frame, int edge,
                               int sign) {
    int64_t room =
        sign * (edge * frame->total_weight - frame->sums[0]) - thinker->top * frame->weight_left;
    int64_t score = room / frame->weight - (room % frame->weight < 0);
    int outside = thinker->top + 1;
    return sign * (score < -outside ? -outside : score > outside ? outside : (int)score);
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
    frame->sums[0] += frame->weight * play_answer(rules_of(thinker->game), frame);
    frame->guessed |= frame[1].guessed;
    int64_t most = frame->sums[0] + thinker->top * frame->weight_left;
    int64_t least = frame->sums[0] - thinker->top * frame->weight_left;
    if (most <= frame->alpha * frame->total_weight)
        frame->best = (int)(most / frame->total_weight);
    else if (least >= frame->beta * frame->total_weight || frame->next == frame->count)
        frame->best = (int)(least / frame->total_weight);
    else
        return chance_try_next(thinker, frame);
    return true;
}

#endif
