#include "render/matrix/graphical_solution.h"

#include <math.h>

typedef struct mixing {
    document *page;
    const solved_game *solved;
    const saddle_matrix *matrix;
    int mixer;
    ARRAY(slong) strategies[2];
    int shown; /* whose payoff is drawn */
    const fmpq *least, *greatest;
} mixing;

/* At p = 0 or 1. */
static const fmpq *end_of(const mixing *graph, size_t line, int p, int player) {
    slong cell =
        matrix_meeting(graph->matrix, graph->mixer, graph->strategies[graph->mixer].items[!p],
                       graph->strategies[!graph->mixer].items[line]);
    return matrix_cell(graph->matrix, cell) + player;
}

static void slope_of(const mixing *graph, size_t line, int player, fmpq *slope) {
    fmpq_sub(slope, end_of(graph, line, 1, player), end_of(graph, line, 0, player));
}

static void value_at(const mixing *graph, size_t line, const fmpq *p, int player, fmpq *value) {
    slope_of(graph, line, player, value);
    fmpq_mul(value, value, p);
    fmpq_add(value, value, end_of(graph, line, 0, player));
}

static double height_of(const mixing *graph, const fmpq *payoff) {
    static const double margin = 0.06;
    LOCAL_RATIONAL(share);
    LOCAL_RATIONAL(range);
    fmpq_sub(share, payoff, graph->least);
    fmpq_sub(range, graph->greatest, graph->least);
    if (!fmpq_is_zero(range))
        fmpq_div(share, share, range);
    return margin + (fmpq_is_zero(range) ? 0.5 : fmpq_get_d(share)) * (1 - 2 * margin);
}

static plot_point point_on(const mixing *graph, size_t line, const fmpq *p) {
    LOCAL_RATIONAL(value);
    value_at(graph, line, p, graph->shown, value);
    return (plot_point){fmpq_get_d(p), height_of(graph, value)};
}

static void add_tick(plot *picture, int axis, double at, const char *label) {
    static const double nearest[] = {0.12, 0.06};
    for (size_t i = 0; i < picture->ticks[axis].count; i++)
        if (fabs(picture->ticks[axis].items[i].at - at) < nearest[axis])
            return;
    array_xpush(picture->ticks[axis], (plot_tick){at, saddle_phrase("%s", label)});
}

static phrase line_title(const mixing *graph, size_t line) {
    return saddle_strategy_words(graph->matrix, !graph->mixer,
                                 graph->strategies[!graph->mixer].items[line]);
}

static phrase chance_title(const mixing *graph, int player, char letter) {
    return saddle_phrase(
        "%c, the probability that %s plays %s", letter,
        saddle_player_words(graph->matrix, player).text,
        saddle_strategy_words(graph->matrix, player, graph->strategies[player].items[0]).text);
}

/* The other player's best response just to the right of p. */
static size_t best_line(const mixing *graph, const fmpq *p) {
    LOCAL_RATIONAL(own);
    LOCAL_RATIONAL(best_so_far);
    size_t best = 0;
    for (size_t line = 1; line < graph->strategies[!graph->mixer].count; line++) {
        value_at(graph, line, p, !graph->mixer, own);
        value_at(graph, best, p, !graph->mixer, best_so_far);
        if (fmpq_equal(own, best_so_far)) {
            slope_of(graph, line, !graph->mixer, own);
            slope_of(graph, best, !graph->mixer, best_so_far);
        }
        best = fmpq_cmp(own, best_so_far) > 0 ? line : best;
    }
    return best;
}

/* Where a steeper line first overtakes this one, or else 1. */
static void overtaken_at(const mixing *graph, size_t best, fmpq *p) {
    int other = !graph->mixer;
    LOCAL_RATIONAL(crossing);
    LOCAL_RATIONAL(steeper_by);
    LOCAL_RATIONAL(slope);
    slope_of(graph, best, other, slope);
    fmpq_one(p);
    for (size_t line = 0; line < graph->strategies[other].count; line++) {
        slope_of(graph, line, other, steeper_by);
        fmpq_sub(steeper_by, steeper_by, slope);
        if (fmpq_sgn(steeper_by) <= 0)
            continue;
        fmpq_sub(crossing, end_of(graph, best, 0, other), end_of(graph, line, 0, other));
        fmpq_div(crossing, crossing, steeper_by);
        if (fmpq_cmp(crossing, p) < 0)
            fmpq_set(p, crossing);
    }
}

/* The upper envelope of the other player's payoffs, a piece at a time. */
static void trace_envelope(const mixing *graph, plot *picture) {
    saddle_say(graph->page, "The %s is what %s's best response gives: ",
               graph->page->for_terminal ? "line of #" : "bold line",
               saddle_player_words(graph->matrix, !graph->mixer).text);
    LOCAL_RATIONAL(from);
    LOCAL_RATIONAL(to);
    do {
        size_t line = best_line(graph, from);
        overtaken_at(graph, line, to);
        array_xpush(picture->strokes,
                    (plot_stroke){
                        point_on(graph, line, from), point_on(graph, line, to), STROKE_BOLD, {""}});
        saddle_add(graph->page, "%s%s from p = %s to %s", fmpq_is_zero(from) ? "" : ", then ",
                   line_title(graph, line).text, saddle_rational_show(from, false).text,
                   saddle_rational_show(to, false).text);
        fmpq_swap(from, to);
    } while (!fmpq_is_one(from));
    saddle_add(graph->page, ".");
}

static void chance_of_first(const mixing *graph, size_t index, int player, fmpq *chance) {
    mix_probability(solved_strategy(graph->solved, index, player),
                    graph->strategies[player].items[0], chance);
}

static void mark_equilibria(const mixing *graph, plot *picture) {
    LOCAL_RATIONAL(chance);
    for (size_t i = 0; i < graph->solved->public.count; i++) {
        const fmpq *payoff = solved_payoffs(graph->solved, i) + graph->shown;
        chance_of_first(graph, i, graph->mixer, chance);
        plot_point dot = {fmpq_get_d(chance), height_of(graph, payoff)};
        array_xpush(picture->dots, dot);
        add_tick(picture, 0, dot.x, saddle_rational_show(chance, false).text);
        add_tick(picture, 1, dot.y, payoff_words(graph->matrix, payoff).text);
    }
    const char *dot = graph->page->for_terminal ? "O" : "A ring";
    chance_of_first(graph, 0, graph->mixer, chance);
    if (matrix_is_strictly_competitive(graph->matrix))
        saddle_say(graph->page,
                   "%s picks its %s point. %s marks it: p = %s, where the value is %s.",
                   saddle_player_words(graph->matrix, graph->mixer).text,
                   graph->mixer == ROW_PLAYER ? "highest" : "lowest", dot,
                   saddle_rational_show(chance, false).text,
                   payoff_words(graph->matrix, solved_payoffs(graph->solved, 0)).text);
    else
        saddle_say(graph->page,
                   "%s can mix only where lines meet on it. %s marks each extreme equilibrium.",
                   saddle_player_words(graph->matrix, !graph->mixer).text, dot);
}

static void report_lines(mixing *graph) {
    const saddle_matrix *matrix = graph->matrix;
    size_t lines = graph->strategies[!graph->mixer].count;
    saddle_say(
        graph->page, "Let p be the probability that %s plays %s, and not %s. Then %s expects:",
        saddle_player_words(matrix, graph->mixer).text,
        saddle_strategy_words(matrix, graph->mixer, graph->strategies[graph->mixer].items[0]).text,
        saddle_strategy_words(matrix, graph->mixer, graph->strategies[graph->mixer].items[1]).text,
        saddle_player_words(matrix, graph->shown).text);
    graph->least = graph->greatest = end_of(graph, 0, 0, graph->shown);
    LOCAL_RATIONAL(slope);
    for (size_t line = 0; line < lines; line++) {
        for (int p = 0; p < 2; p++)
            widen_range(end_of(graph, line, p, graph->shown), &graph->least, &graph->greatest);
        slope_of(graph, line, graph->shown, slope);
        int sign = fmpq_sgn(slope);
        fmpq_abs(slope, slope);
        saddle_document_item(
            graph->page, saddle_phrase("%s %s", graph->shown == graph->mixer ? "against" : "with",
                                       line_title(graph, line).text));
        const fmpq *start = end_of(graph, line, 0, graph->shown);
        bool bare = fmpq_is_zero(start) && sign != 0;
        const char *joint = sign > 0 ? (bare ? "" : " + ") : (bare ? "-" : " - ");
        saddle_add(graph->page, "%s", bare ? "" : payoff_words(matrix, start).text);
        if (sign != 0)
            saddle_add(graph->page, "%s%s%sp", joint,
                       fmpq_is_one(slope) ? "" : payoff_words(matrix, slope).text,
                       fmpz_is_one(fmpq_denref(slope)) ? "" : " ");
    }
}

static void draw_lines(mixing *graph) {
    report_lines(graph);
    plot *picture = saddle_document_plot(graph->page);
    picture->titles[0] = chance_title(graph, graph->mixer, 'p');
    picture->titles[1] = saddle_phrase("Expected payoff of %s",
                                       saddle_player_words(graph->matrix, graph->shown).text);
    for (size_t line = 0; line < graph->strategies[!graph->mixer].count; line++)
        array_xpush(picture->strokes,
                    (plot_stroke){{0, height_of(graph, end_of(graph, line, 0, graph->shown))},
                                  {1, height_of(graph, end_of(graph, line, 1, graph->shown))},
                                  STROKE_THIN,
                                  line_title(graph, line)});
    add_tick(picture, 0, 0, "0");
    add_tick(picture, 0, 1, "1");
    trace_envelope(graph, picture);
    mark_equilibria(graph, picture);
    add_tick(picture, 1, height_of(graph, graph->least),
             payoff_words(graph->matrix, graph->least).text);
    add_tick(picture, 1, height_of(graph, graph->greatest),
             payoff_words(graph->matrix, graph->greatest).text);
}

/* The other player's best responses to the mixer's probability, in the square of both. False if
 * that player is indifferent everywhere. */
static bool draw_responses(const mixing *graph, plot *picture) {
    fmpq *leads = rationals_new(2);
    double replies[2];
    for (int p = 0; p < 2; p++) {
        fmpq_sub(leads + p, end_of(graph, 0, p, !graph->mixer), end_of(graph, 1, p, !graph->mixer));
        replies[p] = fmpq_sgn(leads + p) > 0;
    }
    int signs[2] = {fmpq_sgn(leads), fmpq_sgn(leads + 1)};
    for (int p = 0; p < 2; p++)
        replies[p] = signs[p] == 0 ? signs[!p] < 0 : replies[p];
    double turn = 0;
    if (signs[0] != signs[1]) {
        fmpq_sub(leads + 1, leads, leads + 1);
        fmpq_div(leads, leads, leads + 1);
        turn = fmpq_get_d(leads);
    }
    plot_point corners[4] = {
        {0, replies[0]}, {turn, replies[0]}, {turn, replies[1]}, {1, replies[1]}};
    for (int i = 0; i < 4 && graph->mixer == COLUMN_PLAYER; i++)
        corners[i] = (plot_point){corners[i].y, corners[i].x};
    for (int i = 0; i < 3 && (signs[0] || signs[1]); i++)
        array_xpush(picture->strokes,
                    (plot_stroke){corners[i],
                                  corners[i + 1],
                                  graph->mixer == ROW_PLAYER ? STROKE_DASHED : STROKE_BOLD,
                                  {""}});
    rationals_free(leads, 2);
    return signs[0] || signs[1];
}

static void draw_square(mixing *graph) {
    static const char *const looks[2][2] = {{"bold line", "dashed line"},
                                            {"line of #", "line of +"}};
    plot *picture = saddle_document_plot(graph->page);
    saddle_say(graph->page, "%s", "");
    LOCAL_RATIONAL(chance);
    for (int player = 0; player < 2; player++) {
        graph->mixer = !player;
        phrase name = saddle_player_words(graph->matrix, player);
        if (draw_responses(graph, picture))
            saddle_add(graph->page, "The %s has the best responses of %s. ",
                       looks[graph->page->for_terminal][player], name.text);
        else
            saddle_add(graph->page, "%s is indifferent everywhere. ", name.text);
        picture->titles[player] = chance_title(graph, player, "pq"[player]);
        add_tick(picture, player, 0, "0");
        add_tick(picture, player, 1, "1");
    }
    saddle_add(graph->page, "The equilibria are where both respond best.");
    for (size_t i = 0; i < graph->solved->public.count; i++) {
        double at[2];
        for (int player = 0; player < 2; player++) {
            chance_of_first(graph, i, player, chance);
            at[player] = fmpq_get_d(chance);
            add_tick(picture, player, at[player], saddle_rational_show(chance, false).text);
        }
        array_xpush(picture->dots, (plot_point){at[0], at[1]});
    }
}

/* Strict dominance loses no equilibrium, so the graph may start after its first run of steps. */
static slong strict_steps(const matrix_solution *table) {
    const saddle_matrix *matrix = table->matrix;
    slong left[2] = {matrix->players[0].count, matrix->players[1].count};
    size_t steps = 0;
    for (; left[0] != 2 && left[1] != 2 && steps < table->eliminated.steps.count &&
           table->eliminated.steps.items[steps].strict;
         steps++)
        left[table->eliminated.steps.items[steps].player]--;
    return (slong)steps;
}

void saddle_report_graph(document *page, const solved_game *solved) {
    const saddle_matrix *matrix = solved->table.matrix;
    if (matrix->player_count != 2 || solved->public.count == 0)
        return;
    mixing graph = {.page = page, .solved = solved, .matrix = matrix};
    slong steps = strict_steps(&solved->table);
    for (int player = 0; player < 2; player++) {
        for (slong i = 0; i < matrix->players[player].count; i++) {
            slong removed = solved->table.eliminated.removed_at[player][i];
            if (removed == 0 || removed > steps)
                array_xpush(graph.strategies[player], i);
        }
    }
    graph.mixer = graph.strategies[ROW_PLAYER].count != 2;
    graph.shown = matrix_is_strictly_competitive(matrix) ? ROW_PLAYER : !graph.mixer;
    if (graph.strategies[graph.mixer].count == 2 && graph.strategies[!graph.mixer].count >= 2) {
        saddle_document_heading(page, "Graphical solution");
        if (steps > 0)
            saddle_say(page, "After step %ld, %s has two strategies.", steps,
                       saddle_player_words(matrix, graph.mixer).text);
        draw_lines(&graph);
        if (!matrix_is_strictly_competitive(matrix) && graph.strategies[!graph.mixer].count == 2)
            draw_square(&graph);
    }
    free(graph.strategies[0].items);
    free(graph.strategies[1].items);
}
