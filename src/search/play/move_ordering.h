/* The order in which the play kernel tries a node's moves. */
#ifndef SADDLE_SEARCH_PLAY_MOVE_ORDERING_H
#define SADDLE_SEARCH_PLAY_MOVE_ORDERING_H

#include "game/rules_of.h"
#include "search/play/search_stack.h"

/* Moves that gain come first, unless they lose the exchange: then they come last. */
enum { PLAY_KILLER_MERIT = 1 << 22, PLAY_GAINING_MERIT = 1 << 24, PLAY_MERIT_OF_GAIN = 64 };

/* What the mover is after, on the scale of saddle_bounds. */
SADDLE_INLINE int play_goal(const saddle_thinker *thinker, const play_frame *frame) {
    if (rules_are_timed(rules_of(thinker->game)))
        return frame->beta > 0;
    return (int)(play_max(1 - thinker->top, play_min(frame->beta, thinker->top)) / thinker->unit);
}

/* The table's move is tried only if it is among the legal ones, since a hash can mislead. */
SADDLE_INLINE void play_put_first(play_frame *frame, play_entry entry) {
    for (int i = 0; entry.tag && i < frame->count; i++) {
        saddle_move move = frame->moves[i];
        if (play_tag(move) == entry.tag) {
            frame->moves[i] = frame->moves[0];
            frame->moves[0] = move;
            frame->ordered_from = 1;
            return;
        }
    }
}

SADDLE_INLINE int play_merit(saddle_thinker *thinker, const play_frame *frame, saddle_move move) {
    const saddle_rules *rules = rules_of(thinker->game);
    int gain = play_gain(thinker, rules, frame, move);
    bool remembers = play_uses(thinker, rules, TECHNIQUE_HISTORY);
    if (gain > 0)
        return PLAY_GAINING_MERIT + PLAY_MERIT_OF_GAIN * gain +
               (remembers ? *memory_alone(thinker->memory, frame->side, move) : 0);
    if (remembers)
        return memory_merit(thinker->memory, frame->after, frame->side, move) +
               (move == frame->killer) * PLAY_KILLER_MERIT;
    return *history_merit(&thinker->history, frame->side, move) +
           (move == frame->killer) * HISTORY_LIMIT;
}

/* Ranking plays every move, which pays only with a subtree below each. */
SADDLE_INLINE void play_weigh_moves(saddle_thinker *thinker, play_frame *frame) {
    const saddle_game *game = thinker->game;
    const saddle_rules *rules = rules_of(game);
    frame->weighed = true;
    if (rules->rank && !rules->gain && rules_are_plain(rules) && frame->depth > 2) {
        int goal = play_goal(thinker, frame);
        for (int i = frame->next; i < frame->count; i++) {
            rules->play(game, frame->state, frame->moves[i], frame[1].state);
            frame->merits[i] =
                rules->rank(game, frame->state, frame->moves[i], frame[1].state, goal);
        }
        thinker->fuel -= frame->count;
        return;
    }
    for (int i = frame->next, count = frame->count; i < count; i++)
        frame->merits[i] = play_merit(thinker, frame, frame->moves[i]);
}

SADDLE_INLINE void play_swap_in(play_frame *frame, int index) {
    saddle_move move = frame->moves[index];
    int merit = frame->merits[index];
    frame->moves[index] = frame->moves[frame->next];
    frame->merits[index] = frame->merits[frame->next];
    frame->moves[frame->next] = move;
    frame->merits[frame->next] = merit;
}

/* Most nodes stop after a move or two, so picking the best each time beats sorting. */
SADDLE_INLINE void play_bring_best(saddle_thinker *thinker, play_frame *frame) {
    enum { MOST_ORDERED = 64 };
    int first = frame->next;
    int end = frame->count - frame->put_off;
    if (first < frame->ordered_from || first + 1 >= end || first >= MOST_ORDERED)
        return;
    if (!frame->weighed)
        play_weigh_moves(thinker, frame);
    int best = first;
    for (int i = first + 1, most = frame->merits[first]; i < end; i++) {
        best = frame->merits[i] > most ? i : best;
        most = int_max(most, frame->merits[i]);
    }
    play_swap_in(frame, best);
    thinker->fuel -= frame->count >> 5;
}

/* The exchange is played out only once the move's turn has come. */
SADDLE_INLINE bool play_demotes(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    int *merit = &frame->merits[frame->next];
    if (!rules->gain || !rules->exchange || !play_uses(thinker, rules, TECHNIQUE_EXCHANGE) ||
        frame->depth <= 0 || !frame->weighed || *merit < PLAY_GAINING_MERIT / 2 ||
        rules->exchange(thinker->game, frame->state, frame->moves[frame->next], 0))
        return false;
    *merit -= 2 * PLAY_GAINING_MERIT;
    return true;
}

/* Threads take a node's first move together, since it usually settles the node. After that, each
 * claims the move that it searches, and the others put that one off until last (as in ABDADA). */
SADDLE_INLINE bool play_puts_off(const saddle_thinker *thinker, play_frame *frame) {
    enum { SHALLOWEST_DIVIDED = 4 };
    int last = frame->count - frame->put_off - 1;
    frame->claim = NULL;
    if (!thinker->claims || frame->next == 0 || frame->next > last ||
        frame->depth < SHALLOWEST_DIVIDED)
        return false;
    uint64_t mark = random_mix(frame->hash + frame->moves[frame->next]) | 1;
    table_word *claim = thinker->claims + (mark >> 32) % PLAY_CLAIMS;
    if (table_load(claim) == mark) {
        play_swap_in(frame, last);
        frame->put_off++;
        return true;
    }
    table_save(claim, mark);
    frame->claim = claim;
    return false;
}

/* Brings the likeliest of the moves that are left to `next`. */
SADDLE_INLINE saddle_move play_pick(saddle_thinker *thinker, play_frame *frame) {
    do
        play_bring_best(thinker, frame);
    while (play_demotes(thinker, frame));
    return frame->moves[frame->next];
}

/* A gain that cuts says nothing against the quiet moves. */
SADDLE_INLINE void play_remember_cut(saddle_thinker *thinker, play_frame *frame, saddle_move move) {
    const saddle_rules *rules = rules_of(thinker->game);
    int reward = int_min(2400, 250 * frame->depth - 100);
    bool quiet_cut = play_gain(thinker, rules, frame, move) == 0;
    for (int i = 0; i < frame->next; i++) {
        saddle_move tried = frame->moves[i];
        int change = tried == move ? reward : -reward;
        if (play_gain(thinker, rules, frame, tried) > 0)
            memory_reward(memory_alone(thinker->memory, frame->side, tried), change);
        else if (quiet_cut)
            memory_reward_quiet(thinker->memory, frame->after, frame->side, tried, change);
    }
}

/* The moves that were tried in vain give way to the one that cut. */
SADDLE_INLINE void play_learn(saddle_thinker *thinker, play_frame *frame, saddle_move move) {
    enum { DEEPEST_COUNTED = 16, REWARD = 128 };
    int depth = int_max(1, int_min(frame->depth, DEEPEST_COUNTED));
    const saddle_rules *rules = rules_of(thinker->game);
    if (play_gain(thinker, rules, frame, move) == 0)
        frame->killer = move;
    if (play_uses(thinker, rules, TECHNIQUE_HISTORY)) {
        if (frame->depth > 0)
            play_remember_cut(thinker, frame, move);
        return;
    }
    if (frame->next == 1)
        return;
    history_reward(&thinker->history, frame->side, move, REWARD * depth * depth);
    for (int i = 0; i < frame->next - 1; i++)
        history_reward(&thinker->history, frame->side, frame->moves[i], -REWARD * depth * depth);
}

#endif
