/* What the play kernel knows of a node without searching it: from the game's bounds, and from the
 * table. */
#ifndef SADDLE_SEARCH_PLAY_CUTOFFS_H
#define SADDLE_SEARCH_PLAY_CUTOFFS_H

#include "search/play/move_ordering.h"

/* From the scale of saddle_bounds. */
SADDLE_INLINE play_score play_score_of_bound(const saddle_thinker *thinker, const play_frame *frame,
                                             int bound) {
    if (!rules_are_timed(rules_of(thinker->game)))
        return bound * thinker->unit;
    return bound + int_sign(bound) * (PLAY_WIN - frame->ply - thinker->game->shape.score_limit);
}

/* What is certain without searching: no win comes sooner than the next ply, and the game may know
 * more. On the line, its shortcuts would leave out the moves. */
SADDLE_INLINE play_range play_known(const saddle_thinker *thinker, const play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    play_score top = rules_are_timed(rules) ? PLAY_WIN - frame->ply - 1 : thinker->top;
    if (!rules->bounds || !rules_are_plain(rules) || !thinker->informed ||
        (frame->on_line && frame->depth > 0))
        return (play_range){-top, top};
    saddle_bounds bounds = rules->bounds(thinker->game, frame->state, play_goal(thinker, frame));
    return (play_range){play_max(-top, play_score_of_bound(thinker, frame, bounds.lower)),
                        play_min(top, play_score_of_bound(thinker, frame, bounds.upper))};
}

SADDLE_INLINE play_score play_within_known(const play_frame *frame, play_score score) {
    return play_max(frame->known.lower, play_min(frame->known.upper, score));
}

/* The table counts a win's plies from its own position. */
SADDLE_INLINE play_score play_shift_win(const saddle_rules *rules, play_score score, int plies) {
    return rules_are_timed(rules) && play_is_decisive(score) ? score + (score > 0 ? plies : -plies)
                                                             : score;
}

/* Selective play keeps its tactical searches too. */
SADDLE_INLINE bool play_uses_table(const saddle_rules *rules, const play_frame *frame) {
    return rules_have_hash(rules) &&
           (frame->depth > 0 || (rules_are_selective(rules) && rules->tactical));
}

/* Its depths vary so much that a result must not take the place of a much deeper one. */
SADDLE_INLINE bool play_is_worth_storing(const saddle_thinker *thinker, const play_frame *frame,
                                         play_entry entry) {
    enum { SLACK = 4 };
    const saddle_rules *rules = rules_of(thinker->game);
    if (!play_uses(thinker, rules, TECHNIQUE_SELECTIVE) || !play_uses_table(rules, frame))
        return play_uses_table(rules, frame);
    return frame->origin != PLAY_OTHERS &&
           (frame->entry.depth < entry.depth + SLACK || frame->entry.depth == PLAY_TO_THE_END ||
            (entry.bound == PLAY_EXACT && entry.depth > 0));
}

SADDLE_INLINE play_step play_close(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    frame->best = play_within_known(frame, frame->best);
    play_entry entry = {.bound = frame->best >= frame->beta    ? PLAY_LOWER
                                 : frame->best <= frame->alpha ? PLAY_UPPER
                                                               : PLAY_EXACT,
                        .depth = play_depth_to_store(thinker, rules, frame),
                        .score = play_shift_win(rules, frame->best, frame->ply),
                        .tag = frame->tag};
    if (play_is_worth_storing(thinker, frame, entry)) {
        play_store(thinker->table, frame->address, entry);
        thinker->stores++;
    }
    return PLAY_ANSWERED;
}

/* Once a draw by the count of plies is within sight, the count is part of the position. */
SADDLE_INLINE void play_locate(const saddle_thinker *thinker, play_frame *frame) {
    enum { IN_SIGHT = 30 };
    const saddle_rules *rules = rules_of(thinker->game);
    int left = rules->plies_left ? rules->plies_left(thinker->game, frame->state) : IN_SIGHT;
    frame->hash = game_hash(thinker->game, rules, frame->state);
    frame->address =
        frame->hash ^ thinker->salt ^ (left < IN_SIGHT ? (uint64_t)left * SADDLE_GOLDEN_RATIO : 0);
    __builtin_prefetch(play_bucket(thinker->table, frame->address));
}

/* Looks the position up, and returns whether that answers the question. */
SADDLE_INLINE bool play_recall(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    play_entry entry = {.bound = PLAY_NO_BOUND};
    if (play_uses_table(rules, frame))
        entry = play_probe(thinker->table, frame->address);
    entry.score = play_shift_win(rules, entry.score, -frame->ply);
    frame->entry = entry;
    frame->tag = entry.tag;
    play_bound needed = entry.score >= frame->beta    ? PLAY_LOWER
                        : entry.score <= frame->alpha ? PLAY_UPPER
                                                      : PLAY_EXACT;
    return !frame->on_line && (entry.bound & needed) == needed &&
           play_depth_serves(thinker, rules, frame, entry.depth);
}

#endif
