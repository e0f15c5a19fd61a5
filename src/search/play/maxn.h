/* The play kernel for a game that is no duel: each mover takes what pays that mover most, as in
 * backward induction (Luckhardt and Irani's max^n). Its steps are those of play_kernel.h. There is
 * no window, and the table keeps each player's score as an entry of its own. */
#ifndef SADDLE_SEARCH_PLAY_MAXN_H
#define SADDLE_SEARCH_PLAY_MAXN_H

#include "search/play/chance.h"

SADDLE_INLINE uint64_t maxn_hash(const saddle_thinker *thinker, const play_frame *frame,
                                 int player) {
    return (frame->hash ^ thinker->salt) + (uint64_t)player * SADDLE_GOLDEN_RATIO;
}

/* An entry's tag is a digest of all the scores, so that those of two searches never mix. */
SADDLE_INLINE uint32_t maxn_digest(const saddle_rules *rules, const play_frame *frame) {
    uint64_t digest = 0;
    for (int player = 0; player < rules_players(rules); player++)
        digest = random_mix(digest + (uint64_t)frame->values[player]);
    return play_tag(digest);
}

SADDLE_INLINE bool maxn_recall(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    play_entry entry = {.bound = PLAY_NO_BOUND};
    frame->guessed = false;
    for (int player = 0; player < rules_players(rules); player++) {
        entry = play_probe(thinker->table, maxn_hash(thinker, frame, player));
        if (entry.bound != PLAY_EXACT || !play_depth_serves(thinker, rules, frame, entry.depth))
            return false;
        frame->values[player] = entry.score;
        frame->guessed |= entry.depth != PLAY_TO_THE_END;
    }
    return entry.tag == maxn_digest(rules, frame);
}

SADDLE_INLINE bool maxn_close(saddle_thinker *thinker, const play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    if (!rules_have_hash(rules) || frame->depth <= 0)
        return true;
    play_entry entry = {.bound = PLAY_EXACT,
                        .depth = play_depth_to_store(thinker, rules, frame),
                        .tag = maxn_digest(rules, frame)};
    for (int player = 0; player < rules_players(rules); player++) {
        entry.score = frame->values[player];
        play_store(thinker->table, maxn_hash(thinker, frame, player), entry);
        thinker->stores++;
    }
    return true;
}

SADDLE_INLINE bool maxn_try_next(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        chance_make_next(thinker, frame);
    else
        play_make(thinker, rules, frame, frame->moves[frame->next++]);
    return false;
}

SADDLE_INLINE bool maxn_settle_as_draw(play_frame *frame) {
    memset(frame->values, 0, sizeof frame->values);
    frame->guessed = true;
    return true;
}

/* With nothing to prune them, tactical moves are followed only a little way. */
SADDLE_INLINE bool maxn_open_at_limit(saddle_thinker *thinker, play_frame *frame) {
    enum { MOST_TACTICAL_PLIES = 2 };
    const saddle_rules *rules = rules_of(thinker->game);
    saddle_measure measure =
        evaluation_measure(thinker->game, rules, thinker->features, frame->state, NULL);
    for (int player = 0; player < rules_players(rules); player++)
        frame->values[player] = play_estimate(thinker, rules, measure.sums, player);
    frame->best = frame->values[frame->side];
    frame->guessed = true;
    return !rules->tactical || frame->turn == SADDLE_CHANCE ||
           frame->depth <= -MOST_TACTICAL_PLIES || frame->ply >= PLAY_MAX_PLIES - 1 ||
           play_list(thinker, frame, rules->tactical) <= 0 || maxn_try_next(thinker, frame);
}

SADDLE_INLINE bool maxn_open(saddle_thinker *thinker, play_frame *frame) {
    const saddle_game *game = thinker->game;
    const saddle_rules *rules = rules_of(game);
    if (frame->turn == SADDLE_GAME_OVER) {
        for (int player = 0; player < rules_players(rules); player++)
            frame->values[player] = play_payoff(thinker, rules, frame, player);
        frame->guessed = false;
        return true;
    }
    if (play_may_repeat(thinker, rules) || frame->depth > 0)
        frame->hash = game_hash(game, rules, frame->state);
    if (play_may_repeat(thinker, rules) && play_repeats(thinker, frame))
        return maxn_settle_as_draw(frame);
    if (frame->depth <= 0 || frame->ply >= PLAY_MAX_PLIES - 1)
        return maxn_open_at_limit(thinker, frame);
    if (rules_have_hash(rules) && maxn_recall(thinker, frame))
        return true;
    if (!game_vet_count(game, play_list(thinker, frame, rules->moves)))
        return maxn_settle_as_draw(frame);
    frame->best = -PLAY_INFINITY;
    frame->guessed = false;
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        chance_start(thinker, frame);
    return maxn_try_next(thinker, frame);
}

SADDLE_INLINE bool maxn_take(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    const play_frame *child = frame + 1;
    frame->guessed |= child->guessed;
    if (rules->chance && frame->turn == SADDLE_CHANCE) {
        for (int player = 0; player < rules_players(rules); player++) {
            chance_add(frame, player, child->values[player]);
            frame->values[player] = chance_average(frame, frame->sums[player]);
        }
    } else if (child->values[frame->side] > frame->best) {
        frame->best = child->values[frame->side];
        memcpy(frame->values, child->values, sizeof frame->values);
        play_extend_line(frame, frame->moves[frame->next - 1]);
    }
    return frame->next == frame->count || frame->best >= thinker->top
               ? maxn_close(thinker, frame)
               : maxn_try_next(thinker, frame);
}

#endif
