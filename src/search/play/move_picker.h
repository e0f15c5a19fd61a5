/* The move picker. The order is: the transposition table's move; moves that gain, by their gain;
 * the killer move (Akl and Newborn, 1977); quiet moves, by history; gains that lose the exchange.
 */
#ifndef SADDLE_SEARCH_PLAY_MOVE_PICKER_H
#define SADDLE_SEARCH_PLAY_MOVE_PICKER_H

#include "game/rules_of.h"
#include "search/play/search_stack.h"

enum { PLAY_KILLER_MERIT = 1 << 22, PLAY_GAINING_MERIT = 1 << 24 };

/* What the mover is after, on the scale of saddle_bounds. */
SADDLE_INLINE int play_goal(const play_stack *stack, const play_frame *frame) {
    if (rules_score_distance(rules_of(stack->game)))
        return frame->beta > 0;
    return (int)(play_clamp(frame->beta, 1 - stack->top, stack->top) / stack->unit);
}

/* The table's move is looked for among the legal ones, since hashes can collide. */
SADDLE_INLINE void play_put_tt_move_first(play_frame *frame) {
    uint32_t tag = frame->entry.tag;
    for (int i = 0; tag && i < frame->count; i++) {
        saddle_move move = frame->moves[i];
        if (play_move_tag(move) == tag) {
            frame->moves[i] = frame->moves[0];
            frame->moves[0] = move;
            frame->ordered_from = 1;
            return;
        }
    }
}

SADDLE_INLINE int play_merit(play_stack *stack, const play_frame *frame, saddle_move move) {
    const saddle_rules *rules = rules_of(stack->game);
    int gain = play_gain(stack, rules, frame, move);
    bool uses_history = play_uses(stack, rules, TECHNIQUE_HISTORY);
    if (gain > 0)
        return PLAY_GAINING_MERIT + TUNED(MERIT_PER_GAIN) * gain +
               (uses_history ? *play_main_history(stack->history, frame->side, move) : 0);
    if (uses_history)
        return play_quiet_history(stack->history, frame->previous, frame->side, move) +
               (move == frame->killer) * PLAY_KILLER_MERIT;
    return *history_merit(&stack->plain_history, frame->side, move) +
           (move == frame->killer) * HISTORY_LIMIT;
}

/* What the search has learned is added, since it knows this position. */
SADDLE_INLINE void play_score_moves_by_network(play_stack *stack, play_frame *frame) {
    enum { PLAIN_HISTORY_A_UNIT = 16 };
    bool is_plain = !play_uses(stack, rules_of(stack->game), TECHNIQUE_HISTORY);
    stack->evaluator->rank(stack->evaluator, frame->state, frame->turn, frame->moves + frame->next,
                           frame->count - frame->next, frame->merits + frame->next);
    for (int i = frame->next; i < frame->count; i++)
        frame->merits[i] +=
            play_merit(stack, frame, frame->moves[i]) / (is_plain ? PLAIN_HISTORY_A_UNIT : 1);
}

/* The game's `rank` needs every move played, which pays only with a subtree below each. */
SADDLE_INLINE void play_score_moves(play_stack *stack, play_frame *frame) {
    const saddle_game *game = stack->game;
    const saddle_rules *rules = rules_of(game);
    frame->scored = true;
    if (stack->evaluator && rules_take_network_order(rules) && frame->depth > 0) {
        play_score_moves_by_network(stack, frame);
        return;
    }
    if (rules->rank && !rules->gain && rules_are_combinatorial(rules) && frame->depth > 2) {
        int goal = play_goal(stack, frame);
        for (int i = frame->next; i < frame->count; i++) {
            rules->play(game, frame->state, frame->moves[i], frame[1].state);
            frame->merits[i] =
                rules->rank(game, frame->state, frame->moves[i], frame[1].state, goal);
        }
        stack->fuel -= frame->count;
        return;
    }
    for (int i = frame->next, count = frame->count; i < count; i++)
        frame->merits[i] = play_merit(stack, frame, frame->moves[i]);
}

SADDLE_INLINE void play_swap_in(play_frame *frame, int index) {
    saddle_move move = frame->moves[index];
    int merit = frame->merits[index];
    frame->moves[index] = frame->moves[frame->next];
    frame->merits[index] = frame->merits[frame->next];
    frame->moves[frame->next] = move;
    frame->merits[frame->next] = merit;
}

/* Most nodes cut off after a move or two, so selecting the best each time beats sorting. */
SADDLE_INLINE void play_select_best(play_stack *stack, play_frame *frame) {
    enum { MOST_ORDERED = 64 };
    int first = frame->next;
    int end = frame->count - frame->deferred;
    if (first < frame->ordered_from || first + 1 >= end || first >= MOST_ORDERED)
        return;
    if (!frame->scored)
        play_score_moves(stack, frame);
    int best = first;
    for (int i = first + 1, most = frame->merits[first]; i < end; i++) {
        best = frame->merits[i] > most ? i : best;
        most = int_max(most, frame->merits[i]);
    }
    play_swap_in(frame, best);
    stack->fuel -= frame->count >> 5;
}

/* Static exchange evaluation is slow, so it waits until the move's turn has come. */
SADDLE_INLINE bool play_demote_losing_exchange(const play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    int *merit = &frame->merits[frame->next];
    if (!rules->gain || !rules->exchange || !play_uses(stack, rules, TECHNIQUE_EXCHANGE) ||
        frame->depth <= 0 || !frame->scored || *merit < PLAY_GAINING_MERIT / 2 ||
        rules->exchange(stack->game, frame->state, frame->moves[frame->next], 0))
        return false;
    *merit -= 2 * PLAY_GAINING_MERIT;
    return true;
}

/* Threads search a node's first move together, since it usually cuts off. After that, each marks
 * its move as busy, and the others defer that one (ABDADA: Weill, 1996). */
SADDLE_INLINE bool play_defer_busy_move(const play_stack *stack, play_frame *frame) {
    enum { SHALLOWEST_SHARED = 4 };
    int last = frame->count - frame->deferred - 1;
    frame->busy_mark = NULL;
    if (!stack->busy_moves || frame->next == 0 || frame->next > last ||
        frame->depth < SHALLOWEST_SHARED)
        return false;
    uint64_t mark = random_mix(frame->hash + frame->moves[frame->next]) | 1;
    table_word *busy_mark = stack->busy_moves + (mark >> 32) % PLAY_BUSY_SLOTS;
    if (table_load(busy_mark) == mark) {
        play_swap_in(frame, last);
        frame->deferred++;
        return true;
    }
    table_save(busy_mark, mark);
    frame->busy_mark = busy_mark;
    return false;
}

/* Brings the likeliest of the moves that are left to `next`. */
SADDLE_INLINE saddle_move play_pick_move(play_stack *stack, play_frame *frame) {
    do
        play_select_best(stack, frame);
    while (play_demote_losing_exchange(stack, frame));
    return frame->moves[frame->next];
}

/* Takes a pruned move out of the list. Any that were deferred join the rest again. */
SADDLE_INLINE void play_remove_next_move(play_frame *frame) {
    frame->count--;
    frame->moves[frame->next] = frame->moves[frame->count];
    frame->merits[frame->next] = frame->merits[frame->count];
    frame->pruned++;
    frame->deferred = 0;
    frame->heuristic = true;
    frame->ordered_from = int_min(frame->ordered_from, frame->next);
}

SADDLE_INLINE void play_remove_quiet_moves(const play_stack *stack, play_frame *frame) {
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

/* A deeper search weighs more. A cutoff by a gain says nothing against the quiet moves. */
SADDLE_INLINE void play_update_histories(play_stack *stack, play_frame *frame, saddle_move move) {
    const saddle_rules *rules = rules_of(stack->game);
    int weight = 1024 * frame->depth / (frame->depth + TUNED(HISTORY_SPAN));
    bool quiet_cut = play_gain(stack, rules, frame, move) == 0;
    for (int i = 0; i < frame->next; i++) {
        saddle_move tried = frame->moves[i];
        int change = tried == move ? weight : -weight;
        if (play_gain(stack, rules, frame, tried) > 0)
            play_update_history(play_main_history(stack->history, frame->side, tried), change);
        else if (quiet_cut)
            play_update_quiet_history(stack->history, frame->previous, frame->side, tried, change);
    }
}

/* Rewards the move that cut off, and penalises those that were tried before it. */
SADDLE_INLINE void play_note_cutoff(play_stack *stack, play_frame *frame, saddle_move move) {
    enum { DEEPEST_COUNTED = 16, REWARD = 128 };
    int depth = int_max(1, int_min(frame->depth, DEEPEST_COUNTED));
    const saddle_rules *rules = rules_of(stack->game);
    if (play_gain(stack, rules, frame, move) == 0)
        frame->killer = move;
    if (play_uses(stack, rules, TECHNIQUE_HISTORY)) {
        if (frame->depth > 0)
            play_update_histories(stack, frame, move);
        return;
    }
    if (frame->next == 1)
        return;
    history_reward(&stack->plain_history, frame->side, move, REWARD * depth * depth);
    for (int i = 0; i < frame->next - 1; i++)
        history_reward(&stack->plain_history, frame->side, frame->moves[i],
                       -REWARD * depth * depth);
}

#endif
