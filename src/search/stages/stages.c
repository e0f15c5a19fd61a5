#include "search/stages/stages.h"

#include "game/payoff.h"
#include <float.h>
#include <math.h>

enum { MOST_SWEEPS = 10 * 1000 };

stage_shape saddle_stage_shape(const unrolled_game *game, uint32_t node) {
    stage_shape shape = {.counts = {1, 1}};
    FOR_MOVERS (player, game->graph.nodes.items[node].movers & 3U) {
        shape.sets[player] =
            game->form.own[player].sets.items + saddle_unrolled_stage_set(game, node, player);
        shape.counts[player] = shape.sets[player]->action_count;
    }
    return shape;
}

static double child_value(const turn_graph *graph, const double *values, uint32_t node,
                          uint32_t edge) {
    uint32_t child = graph_child(graph, node, edge);
    return child & GRAPH_ENDING ? payoff_real(graph->game, *graph_payoffs(graph, child))
                                : values[child];
}

static double chance_value(const turn_graph *graph, const double *values, uint32_t node) {
    move_list list = graph_list(graph, node, 0);
    double value = 0;
    for (uint32_t edge = 0; edge < list.count; edge++)
        value += list_probability(list, edge) * child_value(graph, values, node, edge);
    return value;
}

static const double *behaviour_at(const stage_solver *solver, stage_shape shape, int player) {
    static const double certain = 1;
    return shape.sets[player]
               ? solver->profile->behaviour[player] + shape.sets[player]->first_sequence
               : &certain;
}

/* What the first player gets against the other's behaviour, or the other gives against the first's,
 * when `player` chooses best; or with `follows`, goes by their own behaviour. */
static double respond(const stage_solver *solver, const double *values, uint32_t node,
                      stage_shape shape, int player, bool follows) {
    const double *own = behaviour_at(solver, shape, player);
    const double *other = behaviour_at(solver, shape, !player);
    double best = player ? INFINITY : -INFINITY;
    double mean = 0;
    for (uint32_t i = 0; i < shape.counts[player]; i++) {
        double value = 0;
        for (uint32_t k = 0; k < shape.counts[!player]; k++)
            value +=
                other[k] * child_value(&solver->game->graph, values, node,
                                       player ? k * shape.counts[1] + i : i * shape.counts[1] + k);
        best = player ? fmin(best, value) : fmax(best, value);
        mean += own[i] * value;
    }
    return follows ? mean : best;
}

static double tolerance_of(const sequence_form *form) {
    return 1e-13 * (form->greatest - form->least);
}

/* A strategy that is still as good is kept. It was found when the position's value was, so it leads
 * somewhere, and another might only go round. */
static bool solve_stage(stage_solver *solver, uint32_t node, uint64_t *work, double *value) {
    const unrolled_game *game = solver->game;
    stage_shape shape = saddle_stage_shape(game, node);
    size_t rows = shape.counts[0];
    size_t columns = shape.counts[1];
    if (!saddle_stage_table_resize(&solver->table, rows, columns) ||
        !array_reserve(solver->found, rows + columns))
        return false;
    for (uint32_t edge = 0; edge < rows * columns; edge++)
        *stage_entry(&solver->table, edge / columns, edge % columns) =
            child_value(&game->graph, solver->values, node, edge);
    double *found[] = {solver->found.items, solver->found.items + rows};
    *value = saddle_stage_table_solve(&solver->table, found[0], found[1], work);
    for (int player = 0; player < 2; player++) {
        bool is_as_good = game->graph.has_cycle &&
                          fabs(respond(solver, solver->values, node, shape, !player, false) -
                               *value) <= tolerance_of(&game->form);
        if (shape.sets[player] && !is_as_good)
            memcpy(solver->profile->behaviour[player] + shape.sets[player]->first_sequence,
                   found[player], shape.counts[player] * sizeof(double));
    }
    return true;
}

static bool has_values(stage_solver *solver) {
    return solver->values ||
           (solver->values = calloc(2 * solver->game->graph.nodes.count, sizeof(double)));
}

bool saddle_stages_solve(stage_solver *solver, saddle_watch *watch) {
    const turn_graph *graph = &solver->game->graph;
    if (!has_values(solver))
        return false;
    for (uint64_t work = 0; !solver->is_settled && watch_spend(watch, work);) {
        uint32_t node = graph->closed.items[solver->next];
        double value = 0;
        work = 100 + 10 * (uint64_t)graph->nodes.items[node].width;
        if (!graph->nodes.items[node].movers)
            value = chance_value(graph, solver->values, node);
        else if (!solve_stage(solver, node, &work, &value))
            return false;
        solver->change = fmax(solver->change, fabs(value - solver->values[node]));
        solver->values[node] = value;
        if (++solver->next < graph->closed.count)
            continue;
        solver->is_settled = !graph->has_cycle || ++solver->profile->iterations == MOST_SWEEPS ||
                             solver->change <= tolerance_of(&solver->game->form);
        solver->next = 0;
        solver->change = 0;
    }
    return true;
}

/* From the payoff that is best for the responder, each sweep leaves a true bound on what they can
 * get. Returns how many there were. */
static int sweep(const stage_solver *solver, double *values, int player, bool follows) {
    const double most_work = 1e8;
    const turn_graph *graph = &solver->game->graph;
    const sequence_form *form = &solver->game->form;
    for (size_t node = 0; node < graph->nodes.count; node++)
        values[node] = follows ? 0 : player ? form->least : form->greatest;
    for (int sweeps = 1;; sweeps++) {
        double change = 0;
        for (size_t i = 0; i < graph->closed.count; i++) {
            uint32_t node = graph->closed.items[i];
            double value = graph->nodes.items[node].movers
                               ? respond(solver, values, node,
                                         saddle_stage_shape(solver->game, node), player, follows)
                               : chance_value(graph, values, node);
            change = fmax(change, fabs(value - values[node]));
            values[node] = value;
        }
        if (!graph->has_cycle || change <= tolerance_of(form) || sweeps == MOST_SWEEPS ||
            sweeps * (double)graph->words.count > most_work)
            return sweeps;
    }
}

bool saddle_stages_evaluate(stage_solver *solver) {
    const sequence_form *form = &solver->game->form;
    const turn_graph *graph = &solver->game->graph;
    float_profile *profile = solver->profile;
    if (!has_values(solver))
        return false;
    double *values = solver->values + graph->nodes.count;
    int sweeps = sweep(solver, values, 0, false);
    double upper = values[0];
    sweeps = int_max(sweeps, sweep(solver, values, 1, false));
    double lower = values[0];
    sweep(solver, values, 0, true);
    double payoff = fmin(upper, fmax(lower, values[0]));
    profile->payoffs[0] = payoff;
    profile->gains[0] = upper - payoff;
    if (form->players == 2) {
        profile->payoffs[1] = form->sum - payoff;
        profile->gains[1] = fmax(0, payoff - lower);
    }
    profile->slack = 2 * sweeps * (double)graph->words.count * DBL_EPSILON *
                     fmax(fabs(form->least), fabs(form->greatest));
    return true;
}

void saddle_stages_release(stage_solver *solver) {
    free(solver->values);
    free(solver->found.items);
    saddle_stage_table_release(&solver->table);
    *solver = (stage_solver){0};
}
