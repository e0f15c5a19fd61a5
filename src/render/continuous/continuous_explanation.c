#include "render/continuous/continuous_explanation.h"

/* The part of each interval to show. */
typedef struct window {
    point low, high;
} window;

/* Zooms in where an interval is far wider than the actions found. */
static window choose_window(const continuous_solution *solved) {
    window shown = {0};
    for (int player = 0; player < 2; player++) {
        const matrix_player *owner = solved->matrix->players + player;
        double size = 0;
        for (size_t i = 0; i < solved->count + solved->other_count; i++) {
            const mixture *strategy = saddle_finding_at(solved, i, NULL)->strategies + player;
            size = fmax(size,
                        fmax(fabs(strategy->items[0].action), fabs(array_last(*strategy).action)));
        }
        double reach = size > 0 && owner->to - owner->from > 20 * size ? 4 * size : INFINITY;
        shown.low.at[player] = owner->has_interval ? fmax(owner->from, -reach) : 0;
        shown.high.at[player] =
            owner->has_interval ? fmin(owner->to, reach) : (double)(owner->count - 1);
    }
    return shown;
}

static double action_in(const window *shown, int player, double share) {
    return fmin(shown->high.at[player],
                shown->low.at[player] + share * (shown->high.at[player] - shown->low.at[player]));
}

static double share_of(const window *shown, int player, double action) {
    return (action - shown->low.at[player]) / (shown->high.at[player] - shown->low.at[player]);
}

/* Of equally good responses, it takes the nearest to the least action. */
static response respond_to(payoff_oracle *game, const window *shown, int player, double other,
                           search_effort care) {
    strategy_profile play = {.pure = shown->low};
    play.pure.at[!player] = other;
    return saddle_best_response(game, &play, player, care);
}

static void list_responses(document *page, payoff_oracle *game, const window *shown, int player) {
    enum { MOST_STEPS = 6 };
    const saddle_matrix *matrix = game->matrix;
    const matrix_player *other = oracle_player(game, !player);
    slong steps = other->has_interval ? MOST_STEPS : FLINT_MIN(MOST_STEPS, other->count - 1);
    saddle_say(page, "%s does best:", saddle_player_words(matrix, player).text);
    for (slong i = 0; i <= steps; i++) {
        double against =
            other->has_interval ? action_in(shown, !player, (double)i / (double)steps) : (double)i;
        response best = respond_to(game, shown, player, against, THOROUGH);
        saddle_document_item(
            page, saddle_phrase("against %s", saddle_action_words(matrix, !player, against).text));
        saddle_add(page, "with %s, for %.7g",
                   saddle_deviation_words(matrix, player, best.action).text, best.payoff + 0.0);
    }
}

static bool is_in_view(plot_point place) {
    return place.x >= 0 && place.x <= 1 && place.y >= 0 && place.y <= 1;
}

static void draw_responses(plot *graph, payoff_oracle *game, const window *shown, int player) {
    enum { STEPS = 96 };
    const double longest = 0.15; /* more is taken for a jump */
    plot_point before = {NAN, NAN};
    for (int i = 0; i <= STEPS; i++) {
        double other = (double)i / STEPS;
        response best = respond_to(game, shown, player, action_in(shown, !player, other), QUICK);
        double own = isfinite(best.payoff) ? share_of(shown, player, best.action) : NAN;
        plot_point place =
            player == ROW_PLAYER ? (plot_point){own, other} : (plot_point){other, own};
        if (is_in_view(before) && is_in_view(place) &&
            hypot(place.x - before.x, place.y - before.y) < longest)
            array_xpush(graph->strokes,
                        (plot_stroke){
                            before, place, player == ROW_PLAYER ? STROKE_BOLD : STROKE_THIN, {""}});
        before = place;
    }
}

static void draw_graph(document *page, payoff_oracle *game, const continuous_solution *solved,
                       const window *shown) {
    enum { TICKS = 4 };
    const saddle_matrix *matrix = game->matrix;
    plot *graph = saddle_document_plot(page);
    for (int player = 0; player < 2; player++) {
        graph->titles[player] =
            saddle_phrase("%s (best responses: %s)", saddle_player_words(matrix, player).text,
                          player == ROW_PLAYER ? "bold" : "thin");
        for (int i = 0; i <= TICKS; i++) {
            double share = (double)i / TICKS;
            array_xpush(graph->ticks[player],
                        (plot_tick){share, saddle_action_words(matrix, player,
                                                               action_in(shown, player, share))});
        }
        draw_responses(graph, game, shown, player);
    }
    for (size_t i = 0; i < solved->count; i++) {
        const finding *found = saddle_finding_at(solved, i, NULL);
        if (!found->is_mixed)
            array_xpush(graph->dots, (plot_point){share_of(shown, 0, found->pure.shown.at[0]),
                                                  share_of(shown, 1, found->pure.shown.at[1])});
    }
}

saddle_status saddle_continuous_explain(document *page, const continuous_solution *solved,
                                        saddle_error *error) {
    enum { MOST_NAMED = 24 };
    const saddle_matrix *matrix = solved->matrix;
    saddle_watch unwatched = {0};
    payoff_oracle game = oracle_of(matrix, &unwatched, error);
    saddle_continuous_introduce(page, solved);
    if (game.players == 2 && !solved->stopped) {
        window shown = choose_window(solved);
        saddle_document_heading(page, "Best responses");
        list_responses(page, &game, &shown, ROW_PLAYER);
        list_responses(page, &game, &shown, COLUMN_PLAYER);
        saddle_say(page, "Other actions may do as well as these. In a pure equilibrium, each "
                         "action is a best response to the other.");
        if (matrix->players[0].has_interval && matrix->players[1].has_interval)
            draw_graph(page, &game, solved, &shown);
    }
    saddle_document_heading(page, "Solution");
    saddle_continuous_report(page, solved, MOST_NAMED);
    return game.status;
}
