/* What is known of a node without searching it: the distance to a win, the game's bounds, the
 * transposition table and the static evaluation. */
#ifndef SADDLE_SEARCH_PLAY_CUTOFFS_H
#define SADDLE_SEARCH_PLAY_CUTOFFS_H

#include "search/play/correction.h"

/* No node is cut off with more plies than this unsearched, so that depth uncovers what pruning hid.
 */
enum { PLAY_MAX_SKIPPED_PLIES = 7 };

/* From the scale of saddle_bounds. */
SADDLE_INLINE play_score play_score_of_bound(const play_stack *stack, const play_frame *frame,
                                             int bound) {
    if (!rules_score_distance(rules_of(stack->game)))
        return bound * stack->unit;
    return bound + int_sign(bound) * (PLAY_WIN - frame->ply - stack->game->shape.score_limit);
}

/* No win comes sooner than the next ply, and the game may know more. PV nodes do without its
 * bounds, since a cutoff there would cut the principal variation short. */
SADDLE_INLINE play_range play_known_bounds(const play_stack *stack, const play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    play_score top = rules_score_distance(rules) ? PLAY_WIN - frame->ply - 1 : stack->top;
    if (!rules->bounds || !rules_are_combinatorial(rules) || !stack->uses_knowledge ||
        (frame->is_pv && frame->depth > 0))
        return (play_range){-top, top};
    saddle_bounds bounds = rules->bounds(stack->game, frame->state, play_goal(stack, frame));
    play_score lower = play_score_of_bound(stack, frame, bounds.lower);
    play_score upper = play_score_of_bound(stack, frame, bounds.upper);
    return (play_range){play_max(-top, lower), play_clamp(upper, -top, top)};
}

SADDLE_INLINE play_score play_clamp_to_known(const play_frame *frame, play_score score) {
    return play_clamp(score, frame->known.lower, frame->known.upper);
}

/* The table counts a win's plies from its own position, and the search from the root. */
SADDLE_INLINE play_score play_adjust_win(const saddle_rules *rules, play_score score, int plies) {
    return rules_score_distance(rules) && play_is_decisive(score)
               ? score + (score > 0 ? plies : -plies)
               : score;
}

/* Selective search stores its quiescence nodes too. */
SADDLE_INLINE bool play_uses_tt(const saddle_rules *rules, const play_frame *frame) {
    return rules_have_hash(rules) &&
           (frame->depth > 0 || (play_is_selective(rules) && rules->tactical));
}

/* Its depths vary so much that a bound must not replace an entry of several times its depth. */
SADDLE_INLINE bool play_is_worth_storing(const play_stack *stack, const play_frame *frame,
                                         play_tt_entry entry) {
    const saddle_rules *rules = rules_of(stack->game);
    if (!play_uses(stack, rules, TECHNIQUE_SELECTIVE) || !play_uses_tt(rules, frame))
        return play_uses_tt(rules, frame);
    int deepest_replaced = TUNED(REPLACEMENT_PERCENT) * (entry.depth + 1) / 100;
    return frame->kind != PLAY_EXCLUSION &&
           (frame->entry.depth <= deepest_replaced || frame->entry.depth == PLAY_SOLVED_DEPTH ||
            (entry.bound == PLAY_EXACT && entry.depth > 0));
}

SADDLE_INLINE play_bound play_bound_of(const play_frame *frame, play_score score) {
    return score >= frame->beta ? PLAY_LOWER : score <= frame->alpha ? PLAY_UPPER : PLAY_EXACT;
}

SADDLE_INLINE void play_store_result(play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    frame->best = play_clamp_to_known(frame, frame->best);
    play_tt_entry entry = {.bound = play_bound_of(frame, frame->best),
                           .depth = play_depth_to_store(stack, rules, frame),
                           .score = play_adjust_win(rules, frame->best, frame->ply),
                           .tag = frame->tag};
    if (play_corrects(stack))
        play_learn_correction(stack, frame, entry.bound);
    if (play_is_worth_storing(stack, frame, entry)) {
        play_tt_store(stack->tt, frame->tt_key, entry);
        stack->stores++;
    }
}

/* Once a draw by the count of plies is within sight, the count is part of the table's key. */
SADDLE_INLINE void play_hash_node(const play_stack *stack, play_frame *frame) {
    enum { IN_SIGHT = 30 };
    const saddle_rules *rules = rules_of(stack->game);
    int left = rules->plies_left ? rules->plies_left(stack->game, frame->state) : IN_SIGHT;
    frame->hash = game_hash(stack->game, rules, frame->state);
    frame->tt_key =
        frame->hash ^ stack->salt ^ (left < IN_SIGHT ? (uint64_t)left * SADDLE_GOLDEN_RATIO : 0);
    __builtin_prefetch(play_tt_bucket(stack->tt, frame->tt_key));
}

/* Probes the table, and returns whether its entry decides the node. */
SADDLE_INLINE bool play_tt_cutoff(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    play_tt_entry entry = {.bound = PLAY_NO_BOUND};
    if (play_uses_tt(rules, frame))
        entry = play_tt_probe(stack->tt, frame->tt_key);
    entry.score = play_adjust_win(rules, entry.score, -frame->ply);
    frame->entry = entry;
    frame->tag = entry.tag;
    play_bound needed = play_bound_of(frame, entry.score);
    return !frame->is_pv && (entry.bound & needed) == needed &&
           play_depth_suffices(stack, rules, frame, entry.depth);
}

SADDLE_INLINE bool play_uses_margin(const play_stack *stack, unsigned technique) {
    const saddle_rules *rules = rules_of(stack->game);
    return play_uses(stack, rules, technique) && stack->margin > 0;
}

/* Where selective search stores its quiescence nodes, nearly all nodes are evaluated. So that is
 * done first, which hides the wait for the table. */
SADDLE_INLINE bool play_evaluates_first(const play_stack *stack) {
    const saddle_rules *rules = rules_of(stack->game);
    return rules->tactical && play_uses(stack, rules, TECHNIQUE_PRUNING) && rules_have_hash(rules);
}

/* A network does not see the count of plies, so its estimate fades as the draw nears. */
SADDLE_INLINE play_score play_network_eval(const play_stack *stack, const play_frame *frame) {
    enum { NEAR_A_DRAW = 88 };
    const saddle_rules *rules = rules_of(stack->game);
    int left = rules->plies_left ? rules->plies_left(stack->game, frame->state) : NEAR_A_DRAW;
    double sums[SADDLE_MAX_PLAYERS];
    stack->evaluator->measure(stack->evaluator, frame->state, frame->turn, sums);
    play_score score = play_eval_score(stack, rules, sums, frame->side);
    return left < NEAR_A_DRAW ? score * (left + NEAR_A_DRAW / 4) / (NEAR_A_DRAW + NEAR_A_DRAW / 4)
                              : score;
}

/* Features can be dear enough to cache. They may depend on the count of plies long before the
 * table's key does. */
SADDLE_INLINE play_score play_features_eval(const play_stack *stack, const play_frame *frame) {
    const saddle_game *game = stack->game;
    const saddle_rules *rules = rules_of(game);
    play_cached_eval *cached = NULL;
    if (play_evaluates_first(stack)) {
        int left = rules->plies_left ? rules->plies_left(game, frame->state) : 0;
        uint64_t key = frame->tt_key + (uint64_t)left;
        cached = &stack->history->evals[key % PLAY_CACHED_EVALS];
        if (cached->key == key)
            return cached->score;
        cached->key = key;
    }
    saddle_measure measure =
        evaluation_of(game, rules, stack->features, NULL, frame->state, frame->turn);
    play_score score = play_eval_score(stack, rules, measure.sums, frame->side);
    if (cached)
        cached->score = score;
    return score;
}

SADDLE_INLINE void play_find_raw_eval(const play_stack *stack, play_frame *frame) {
    if (play_corrects(stack))
        play_find_corrections(stack, frame);
    frame->raw_eval =
        stack->evaluator ? play_network_eval(stack, frame) : play_features_eval(stack, frame);
}

/* Sets the static evaluation. Returns it, or for pruning, a bound from the table that is closer. */
SADDLE_INLINE play_score play_evaluate(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    if (!play_evaluates_first(stack) || frame->threatened)
        play_find_raw_eval(stack, frame);
    frame->static_eval = frame->raw_eval;
    if (play_corrects(stack))
        play_correct_eval(stack, frame);
    play_tt_entry entry = frame->entry;
    bool is_closer = entry.bound & (entry.score > frame->static_eval ? PLAY_LOWER : PLAY_UPPER);
    return play_uses(stack, rules, TECHNIQUE_PRUNING) && is_closer && !play_is_decisive(entry.score)
               ? entry.score
               : frame->static_eval;
}

#endif
