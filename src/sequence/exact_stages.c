#include "sequence/exact_stages.h"

#include "linear/exact/program.h"
#include "search/stages/stages.h"

typedef struct exact_stage {
    slong counts[2];
    fmpq *entries; /* row by row, for the first player */
    mix found[2];
} exact_stage;

void saddle_stage_value(const turn_graph *graph, const fmpq *values, uint32_t node, uint32_t edge,
                        fmpq *value) {
    uint32_t child = graph_child(graph, node, edge);
    if (child & GRAPH_ENDING)
        fmpq_set_si(value, *graph_payoffs(graph, child), (ulong)graph->game->payoff_denominator);
    else
        fmpq_set(value, values + child);
}

static const fmpq *entry_for(const exact_stage *stage, int player, slong own, slong other) {
    return stage->entries +
           (player ? other * stage->counts[1] + own : own * stage->counts[1] + other);
}

/* Whether the first is better for the player. */
static bool is_better(int player, const fmpq *a, const fmpq *b) {
    return player ? fmpq_cmp(a, b) < 0 : fmpq_cmp(a, b) > 0;
}

/* The pure strategy that guarantees most, and what that is. */
static const fmpq *safest(const exact_stage *stage, int player, slong *chosen) {
    const fmpq *best = NULL;
    for (slong own = 0; own < stage->counts[player]; own++) {
        const fmpq *worst = entry_for(stage, player, own, 0);
        for (slong other = 1; other < stage->counts[!player]; other++)
            if (is_better(player, worst, entry_for(stage, player, own, other)))
                worst = entry_for(stage, player, own, other);
        if (!best || is_better(player, worst, best)) {
            best = worst;
            *chosen = own;
        }
    }
    return best;
}

/* What the player's mix guarantees. */
static void find_guarantee(const exact_stage *stage, int player, fmpq *worst) {
    const mix *own = stage->found + player;
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(term);
    for (slong other = 0; other < stage->counts[!player]; other++) {
        fmpq_zero(sum);
        for (slong i = 0; i < own->count; i++) {
            fmpq_mul_fmpz(term, entry_for(stage, player, i, other), own->weights + i);
            fmpq_add(sum, sum, term);
        }
        if (other == 0 || is_better(player, worst, sum))
            fmpq_set(worst, sum);
    }
    fmpq_div_fmpz(worst, worst, &own->total);
}

/* As for any zero-sum table: the second player's weights maximise their sum, where no row earns
 * more than 1. The shift makes the value positive. */
static bool solve_by_program(exact_stage *stage, const fmpq *shift, saddle_watch *watch) {
    slong rows = stage->counts[0];
    slong columns = stage->counts[1];
    linear_program program;
    program_solution solution;
    fmpq *row = rationals_new(columns + 1);
    saddle_program_init(&program, rows, columns);
    for (slong i = 0; i <= rows; i++) {
        for (slong j = 0; j <= columns; j++) {
            if (i < rows && j < columns)
                fmpq_add(row + j, entry_for(stage, 0, i, j), shift);
            else
                fmpq_one(row + j);
        }
        saddle_program_set_row(&program, i, row);
    }
    saddle_program_solve(&program, METHOD_NONE, watch, &solution);
    stage->found[0] = saddle_mix_of(solution.dual, rows);
    stage->found[1] = saddle_mix_of(solution.primal, columns);
    bool is_solved = is_exact_solution(&solution);
    saddle_program_solution_release(&program, &solution);
    saddle_program_release(&program);
    rationals_free(row, columns + 1);
    return is_solved;
}

/* Both players' mixes must guarantee the value. */
static bool solve_stage(exact_stage *stage, fmpq *value, saddle_watch *watch) {
    slong chosen[2] = {0, 0};
    const fmpq *maximin = safest(stage, 0, chosen);
    const fmpq *minimax = safest(stage, 1, chosen + 1);
    if (fmpq_equal(maximin, minimax)) {
        for (int player = 0; player < 2; player++)
            stage->found[player] = saddle_mix_pure(stage->counts[player], chosen[player]);
        fmpq_set(value, maximin);
        return true;
    }
    LOCAL_RATIONAL(other);
    saddle_positive_shift(other, maximin, minimax);
    if (!solve_by_program(stage, other, watch))
        return false;
    find_guarantee(stage, 0, value);
    find_guarantee(stage, 1, other);
    return fmpq_equal(value, other);
}

static void average_outcomes(move_list list, const fmpq *entries, fmpq *value) {
    LOCAL_RATIONAL(probability);
    for (uint32_t edge = 0; edge < list.count; edge++) {
        fmpq_set_si(probability, list.weights[edge], list.weights[list.count]);
        fmpq_addmul(value, probability, entries + edge);
    }
}

static bool solve_node(exact_profile *solved, const unrolled_game *rules, fmpq *values,
                       uint32_t node, saddle_watch *watch) {
    const turn_graph *graph = &rules->graph;
    uint32_t width = graph->nodes.items[node].width;
    stage_shape shape = saddle_stage_shape(rules, node);
    exact_stage stage = {{shape.counts[0], shape.counts[1]}, .entries = rationals_new(width)};
    uint64_t words = 0;
    for (uint32_t edge = 0; edge < width; edge++) {
        saddle_stage_value(graph, values, node, edge, stage.entries + edge);
        words += 1 + fmpq_height_bits(stage.entries + edge) / FLINT_BITS;
    }
    /* Fractions grow from stage to stage, and the work with their square. */
    bool is_solved = watch_spend(watch, 100 * words + words * words / 8);
    if (is_solved && !graph->nodes.items[node].movers)
        average_outcomes(graph_list(graph, node, 0), stage.entries, values + node);
    else if (is_solved)
        is_solved = solve_stage(&stage, values + node, watch);
    for (int player = 0; player < 2; player++) {
        if (shape.sets[player])
            solved->behaviours[player]
                .items[shape.sets[player] - rules->form.own[player].sets.items] =
                stage.found[player];
        else
            saddle_mix_release(stage.found + player);
    }
    rationals_free(stage.entries, width);
    return is_solved;
}

bool saddle_solve_stages_exactly(exact_profile *solved, const posed_game *game, fmpq *values,
                                 saddle_watch *watch) {
    const turn_graph *graph = &game->rules->graph;
    watch->stage = "solving each position";
    saddle_exact_profile_clear(solved);
    for (int player = 0; player < solved->players; player++)
        while (solved->behaviours[player].count < game->rules->form.own[player].sets.count)
            array_xpush(solved->behaviours[player], (mix){0});
    for (size_t i = 0; i < graph->closed.count; i++)
        if (!solve_node(solved, game->rules, values, graph->closed.items[i], watch))
            return false;
    fmpq_set(solved->payoffs, values);
    if (solved->players == 2)
        fmpq_sub(solved->payoffs + 1, &game->sum, values);
    return true;
}
