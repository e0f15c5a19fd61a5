/* Selective play's bets on a whole node: that it is good enough without a search of its moves, or
 * that one of them is so much the best that it deserves a deeper one. bench/techniques.sh measures
 * the worth of each technique. */
#ifndef SADDLE_SEARCH_PLAY_NODE_PRUNING_H
#define SADDLE_SEARCH_PLAY_NODE_PRUNING_H

#include "search/play/cutoffs.h"

SADDLE_INLINE play_score bet_margin(const play_stack *stack, int hundredths) {
    return stack->margin * hundredths / 100;
}

SADDLE_INLINE bool bet_has_margin(const play_stack *stack, unsigned technique) {
    const saddle_rules *rules = rules_of(stack->game);
    return rules->margin > 0 && play_uses(stack, rules, technique) && stack->margin > 0;
}

/* Null move: if even a pass holds beta, against a shallower search, some move surely would. */
SADDLE_INLINE bool bet_passes(play_stack *stack, play_frame *frame, play_score guess) {
    const saddle_rules *rules = rules_of(stack->game);
    play_frame *child = frame + 1;
    if (!rules->pass || !play_uses(stack, rules, TECHNIQUE_NULL_MOVE) || frame->depth < 2 ||
        guess < frame->beta || frame->kind == PLAY_NULL_MOVE ||
        !rules->pass(stack->game, frame->state, child->state))
        return false;
    play_pass_down(frame, PLAY_NULL_MOVE, PLAY_NO_MOVE);
    play_score surplus = stack->margin > 0 ? (guess - frame->beta) / (2 * stack->margin) : 0;
    child->turn = game_turn(stack->game, rules, child->state);
    child->side = !frame->side;
    child->depth = int_max(0, frame->depth - 4 - frame->depth / 4 - (int)play_min(surplus, 3));
    frame->full_depth = child->depth;
    child->since_chance = 0;
    child->is_pv = false;
    play_set_window(frame, frame->beta - 1, frame->beta);
    frame->child_kind = PLAY_NULL_MOVE;
    return true;
}

SADDLE_INLINE play_step bet_open(play_stack *stack, play_frame *frame) {
    enum { DEEPEST_FUTILE = 8 };
    frame->improving = false;
    if (frame->threatened || !play_uses(stack, rules_of(stack->game), TECHNIQUE_SELECTIVE))
        return PLAY_GENERATE;
    play_score guess = play_evaluate(stack, frame);
    frame->improving = frame->static_eval > frame->last_eval[frame->side];
    if (frame->is_pv || play_is_decisive(frame->beta))
        return PLAY_GENERATE;

    /* Futility: so large a lead will not be lost in so few plies. */
    if (bet_has_margin(stack, TECHNIQUE_FUTILITY) && frame->depth <= DEEPEST_FUTILE &&
        guess - bet_margin(stack, 75 * (frame->depth - frame->improving) + 10) >= frame->beta)
        return play_return(frame, frame->beta + (guess - frame->beta) / 2, true);
    return bet_passes(stack, frame, guess) ? PLAY_DESCEND : PLAY_GENERATE;
}

SADDLE_INLINE play_score bet_singular_score(const play_stack *stack, const play_frame *frame) {
    return frame->entry.score - bet_margin(stack, 3 * frame->depth) / 2;
}

/* Puts the same position in the next frame, to be searched without the table's move. */
SADDLE_INLINE play_step bet_ask_of_others(const play_stack *stack, play_frame *frame) {
    play_frame *twin = frame + 1;
    play_frame own = *twin;
    memcpy(own.state, frame->state, stack->game->shape.state_size);
    *twin = *frame;
    twin->state = own.state;
    twin->moves = own.moves;
    twin->merits = own.merits;
    twin->pv = own.pv;
    twin->ply = own.ply;
    twin->since_chance++;
    twin->kind = frame->child_kind = PLAY_EXCLUSION;
    twin->is_pv = false;
    twin->depth = (frame->depth - 1) / 2;
    play_set_window(frame, bet_singular_score(stack, frame) - 1, bet_singular_score(stack, frame));
    return PLAY_DESCEND;
}

/* Takes the next move out of the list. Any that were put off join the rest again. */
SADDLE_INLINE void bet_drop_next(play_frame *frame) {
    frame->count--;
    frame->moves[frame->next] = frame->moves[frame->count];
    frame->merits[frame->next] = frame->merits[frame->count];
    frame->pruned++;
    frame->deferred = 0;
    frame->heuristic = true;
    frame->ordered_from = int_min(frame->ordered_from, frame->next);
}

/* Extensions stop at twice the depth of the root, so that they cannot feed on each other. */
SADDLE_INLINE bool bet_may_extend(const play_stack *stack, const play_frame *frame) {
    return frame->ply < 2 * stack->frames->depth;
}

SADDLE_INLINE play_step bet_on_first_move(play_stack *stack, play_frame *frame) {
    enum { SHALLOWEST_UNKNOWN = 4, SHALLOWEST_SINGULAR = 6 };
    const saddle_rules *rules = rules_of(stack->game);
    play_tt_entry entry = frame->entry;
    frame->extension = 0;
    if (frame->kind == PLAY_EXCLUSION) {
        if (frame->count > 1)
            bet_drop_next(frame);
        return PLAY_NEXT_MOVE;
    }
    /* A node that should have a best move, but has none in the table, is probably of little use. */
    if (frame->ordered_from == 0 && play_uses(stack, rules, TECHNIQUE_REDUCTIONS) &&
        frame->depth >= SHALLOWEST_UNKNOWN && (frame->is_pv || frame->is_cut_node))
        frame->depth--;
    if (frame->ordered_from == 1 && frame->count > 1 && frame->depth >= SHALLOWEST_SINGULAR &&
        bet_has_margin(stack, TECHNIQUE_EXTENSIONS) && bet_may_extend(stack, frame) &&
        entry.bound & PLAY_LOWER && entry.depth >= frame->depth - 3 &&
        !play_is_decisive(entry.score) && frame->ply < PLAY_MAX_PLIES - 2)
        return bet_ask_of_others(stack, frame);
    return PLAY_NEXT_MOVE;
}

/* Takes the answer to a pass, or to the search of the other moves. If none of those comes near the
 * table's, it is singular; if one also holds beta, the node will surely cut. */
SADDLE_INLINE play_step bet_take(const play_stack *stack, play_frame *frame, play_score score) {
    enum { MOST_DOUBLES = 6, SHALLOWEST_VERIFIED = 12 };
    bool cuts = score >= frame->beta && !play_is_decisive(frame->beta);
    if (frame->child_kind == PLAY_NULL_MOVE && !cuts)
        return PLAY_GENERATE;
    /* Having to move may be what loses, so a deep node is only made shallow. */
    if (frame->child_kind == PLAY_NULL_MOVE && frame->depth >= SHALLOWEST_VERIFIED) {
        frame->depth = int_max(1, frame->full_depth);
        return PLAY_GENERATE;
    }
    play_score singular = bet_singular_score(stack, frame);
    if (frame->child_kind == PLAY_NULL_MOVE || (cuts && score >= singular && !frame->is_pv))
        return play_return(frame, play_is_decisive(score) ? frame->beta : score, true);
    if (score < singular)
        frame->extension = 1 + (!frame->is_pv && frame->doubles < MOST_DOUBLES &&
                                score < singular - bet_margin(stack, 20));
    else if (frame->entry.score >= frame->beta || frame->is_cut_node)
        frame->extension = -1;
    return PLAY_NEXT_MOVE;
}

#endif
