/* The perft kernel, compiled once for each game. */
#ifndef SADDLE_GAME_COUNT_COUNT_KERNEL_H
#define SADDLE_GAME_COUNT_COUNT_KERNEL_H

#include "game/count/counter.h"
#include "game/rules_of.h"

static void count_from(saddle_counter *counter, const void *state, int ply) {
    const saddle_game *game = counter->game;
    const saddle_rules *rules = rules_of(game);
    bool distinct = counter->options.unit != SADDLE_COUNT_SEQUENCES;
    if (distinct && !counter->is_new(counter, state, ply))
        return;
    counter->by_ply[ply]++;
    if (ply == counter->depth)
        return;
    if (rules->turn(game, state) == SADDLE_GAME_OVER && !game_may_go_on(game, rules, state)) {
        counter->by_result[1 + int_sign(rules->payoff(game, state, 0))]++;
        return;
    }

    const counter_frame *frame = &counter->frames[ply];
    if (SADDLE_UNLIKELY(!frame->next))
        counter->add_frame(counter, ply);
    if (counter->stop)
        return;
    int count = game_check_count(game, rules->moves(game, state, frame->moves));
    counter->until_poll -= count;
    if (SADDLE_UNLIKELY(counter->until_poll <= 0) || rules_are_slow(game))
        counter->poll(counter);

    /* Bulk counting: the last ply's moves are counted without being played. */
    if (!distinct && ply + 1 == counter->depth) {
        counter->by_ply[ply + 1] += (uint64_t)count;
        return;
    }
    bool by_number = rules->count_moves && !distinct && ply + 2 == counter->depth;
    for (int i = 0; i < count && !counter->stop; i++) {
        rules->play(game, state, frame->moves[i], frame->next);
        int leaves = by_number ? rules->count_moves(game, frame->next) : 0;
        if (leaves > 0) {
            counter->by_ply[ply + 1]++;
            counter->by_ply[ply + 2] += (uint64_t)leaves;
        } else {
            count_from(counter, frame->next, ply + 1);
        }
        if (rules_are_slow(game) && i + 1 < count && !counter->stop)
            counter->poll(counter);
    }
}

static void count_root(saddle_counter *counter, const void *state) {
    count_from(counter, state, 0);
}

#endif
