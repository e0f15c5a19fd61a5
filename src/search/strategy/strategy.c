#include "search/strategy/strategy.h"

#include "base/options.h"
#include "search/hidden/wording.h"

saddle_strategy *saddle_strategy_begin(const saddle_game *game, const void *state, size_t memory,
                                       int threads) {
    saddle_strategy *made = calloc(1, sizeof *made);
    void *start = state ? NULL : calloc(1, saddle_state_stride(game));
    if (!made || !(state || start)) {
        free(made);
        free(start);
        return NULL;
    }
    if (start)
        game->rules->start(game, start);
    mutex_init(&made->lock);
    made->threads = threads;
    made->is_from_start = !state;
    made->progress = saddle_unroll_begin(&made->unrolled, game, state ? state : start, memory);
    made->progress = made->progress == UNROLL_DONE ? UNROLL_PAUSED : made->progress;
    free(start);
    return made;
}

unroll_result saddle_strategy_unroll(saddle_strategy *strategy, saddle_watch *watch) {
    if (strategy->progress != UNROLL_PAUSED)
        return strategy->progress;
    unrolled_game *unrolled = &strategy->unrolled;
    strategy->progress = saddle_unroll(unrolled, watch);
    if (strategy->progress == UNROLL_DONE &&
        !saddle_float_solver_init(&strategy->solver, &unrolled->form, unrolled, strategy->threads))
        strategy->progress = UNROLL_NO_MEMORY;
    return strategy->progress;
}

static void forget_values(saddle_strategy *strategy) {
    strategy->is_evaluated = false;
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++) {
        free(strategy->expected[player]);
        strategy->expected[player] = NULL;
    }
}

unroll_result saddle_strategy_improve(saddle_strategy *strategy, double gap, saddle_watch *watch) {
    float_solver *solver = &strategy->solver;
    if (saddle_strategy_unroll(strategy, watch) != UNROLL_DONE || solver->has_arrived)
        return strategy->progress;
    forget_values(strategy);
    if (!saddle_float_solver_run(solver,
                                 gap > 0 ? goal_of(gap)
                                         : saddle_usual_goal(solver->form, strategy->is_for_a_move),
                                 watch))
        return UNROLL_NO_MEMORY;
    if (solver->has_arrived)
        saddle_float_solver_retire(solver);
    return solver->has_arrived ? UNROLL_DONE : UNROLL_PAUSED;
}

static bool report_progress(const saddle_watch *watch) {
    const saddle_strategy_options *options = watch->context;
    return options->on_progress(options->context, watch->timer.elapsed);
}

static saddle_status make(const saddle_game *game, const saddle_strategy_options *given,
                          bool solves, saddle_strategy **strategy, saddle_error *error) {
    *strategy = NULL;
    saddle_strategy_options options;
    saddle_status status = saddle_options_read(&options, sizeof options, given, error);
    if (status == SADDLE_OK)
        status = saddle_threads_check(options.threads, error);
    if (status != SADDLE_OK)
        return status;
    if (game_has_perfect_information(game))
        return SADDLE_REFUSE(error,
                             "%s has neither hidden information nor simultaneous moves, so "
                             "it needs no strategy of this kind",
                             game->name);
    if (!(options.gap >= 0 && options.seconds >= 0))
        return SADDLE_REFUSE(error, "the gap and the time limit cannot be negative");
    saddle_watch watch = {.timer = saddle_timer_start(options.seconds),
                          .report = options.on_progress ? report_progress : NULL,
                          .context = &options};
    saddle_strategy *made = saddle_strategy_begin(game, NULL, options.memory, options.threads);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    status = saddle_unroll_status(&made->unrolled, saddle_strategy_unroll(made, &watch), error);
    watch_set_budget(&watch, options.gap > 0 || options.seconds > 0 ? 0 : USUAL_SOLVING_WORK);
    if (status == SADDLE_OK && solves) {
        bool has_room = saddle_strategy_improve(made, options.gap, &watch) != UNROLL_NO_MEMORY;
        saddle_float_solver_retire(&made->solver);
        made->is_evaluated = has_room && saddle_float_solver_evaluate(&made->solver);
        status = made->is_evaluated ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    }
    if (status == SADDLE_OK)
        *strategy = made;
    else
        saddle_strategy_free(made);
    return status;
}

saddle_status saddle_strategy_new(const saddle_game *game, const saddle_strategy_options *options,
                                  saddle_strategy **strategy, saddle_error *error) {
    return make(game, options, true, strategy, error);
}

saddle_status saddle_strategy_new_unsolved(const saddle_game *game,
                                           const saddle_strategy_options *options,
                                           saddle_strategy **strategy, saddle_error *error) {
    return make(game, options, false, strategy, error);
}

void saddle_strategy_free(saddle_strategy *strategy) {
    if (!strategy)
        return;
    forget_values(strategy);
    saddle_float_solver_release(&strategy->solver);
    saddle_unrolled_release(&strategy->unrolled);
    mutex_destroy(&strategy->lock);
    free(strategy);
}

double saddle_strategy_gap(const saddle_strategy *strategy) {
    return profile_gap(&strategy->solver.profile);
}

/* Where the others' strategies never lead, they are taken to have slipped. */
static bool find_expected(saddle_strategy *strategy, int player) {
    const float_solver *solver = &strategy->solver;
    const decision_list *own = solver->form->own + player;
    prospects ahead = {0};
    double *expected = calloc(own->sets.count, sizeof *expected);
    bool has_room =
        expected && (solver->stages.game || saddle_profile_prospects(&solver->profile, solver->form,
                                                                     player, 1e-9, &ahead));
    for (size_t i = 0; has_room && i < own->sets.count; i++) {
        const decision *set = own->sets.items + i;
        if (solver->stages.game) {
            double first = solver->stages.values[strategy->unrolled.graph.nodes.count + set->node];
            expected[i] = player ? solver->form->sum - first : first;
        }
        for (uint32_t at = set->first_sequence;
             ahead.reach && at < set->first_sequence + set->action_count; at++)
            if (ahead.reach[at] > 0)
                expected[i] +=
                    solver->profile.behaviour[player][at] * ahead.worth[at] / ahead.reach[at];
    }
    saddle_prospects_release(&ahead);
    if (has_room)
        strategy->expected[player] = expected;
    else
        free(expected);
    return has_room;
}

static bool find_set(saddle_strategy *strategy, const saddle_position *position,
                     const void *turn_start, uint32_t *set) {
    unrolled_game *unrolled = &strategy->unrolled;
    if (unrolled->by_stages) {
        uint32_t node = saddle_turn_graph_find(&unrolled->graph, turn_start);
        *set = node == STRING_SET_NONE
                   ? RECALL_NONE
                   : saddle_unrolled_stage_set(unrolled, node, position->player);
        return true;
    }
    size_t count = strategy->is_from_start ? position->past.count : 0;
    saddle_move *moves = malloc((count + 1) * sizeof *moves);
    for (size_t i = 0; moves && i < count; i++)
        moves[i] = position->past.items[i].move;
    *set = moves && (position->from_start || !strategy->is_from_start)
               ? saddle_unrolled_set_after(unrolled, moves, count, position->player)
               : RECALL_NONE;
    free(moves);
    return moves != NULL;
}

static bool read_set(saddle_strategy *strategy, int player, uint32_t number, mixed_move *mixed) {
    const decision *set = strategy->unrolled.form.own[player].sets.items + number;
    strategy->is_evaluated =
        strategy->is_evaluated || saddle_float_solver_evaluate(&strategy->solver);
    if (!strategy->is_evaluated || !(strategy->expected[player] || find_expected(strategy, player)))
        return false;
    mixed->expected = strategy->expected[player][number];
    for (uint32_t action = 0; action < set->action_count; action++)
        if (!saddle_mixed_move_add(
                mixed, saddle_unrolled_action_name(&strategy->unrolled, player, number, action),
                strategy->solver.profile.behaviour[player][set->first_sequence + action]))
            return false;
    return true;
}

bool saddle_strategy_look_up(saddle_strategy *strategy, const saddle_position *position,
                             const void *turn_start, mixed_move *mixed) {
    uint32_t set = RECALL_NONE;
    mutex_lock(&strategy->lock);
    bool has_room = find_set(strategy, position, turn_start, &set) &&
                    (set == RECALL_NONE || read_set(strategy, position->player, set, mixed));
    mutex_unlock(&strategy->lock);
    return has_room;
}
