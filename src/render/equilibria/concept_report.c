#include "render/equilibria/concept_report.h"

#include "render/document/chart.h"
#include "render/matrix/json_parts.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"
#include <math.h>

static void report_lottery(const equilibria_page *at) {
    const mix *lottery = &at->solved->table.lottery;
    LOCAL_RATIONAL(share);
    saddle_say(at->page, "The correlated equilibrium with the greatest total payoff pays ");
    saddle_add_payoffs(at, 0);
    saddle_add(at->page, ". A mediator draws a cell by these odds, and tells each player only "
                         "their own part of it, from which none gains by straying:");
    size_t named = 0;
    for (slong cell = 0; cell < lottery->count && named < most_named(at->solved); cell++) {
        if (!mix_uses(lottery, cell))
            continue;
        mix_probability(lottery, cell, share);
        saddle_document_item(at->page, saddle_cell_words(at->solved->table.matrix, cell));
        saddle_add(at->page, "%s", saddle_rational_show(share, false).text);
        named++;
    }
    if (named < (size_t)lottery->support)
        saddle_say(at->page, "It draws %zu more cells, which %s lists.",
                   (size_t)lottery->support - named, SETTING("json"));
}

void saddle_report_incentives(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    if (solved->table.lottery.count > 0) {
        report_lottery(at);
        return;
    }
    phrase leader = saddle_player_of(solved, ROW_PLAYER);
    saddle_say(at->page,
               "%s commits to a mix, and %s responds best, breaking ties in favour of %s. The best "
               "commitment pays ",
               leader.text, saddle_player_of(solved, COLUMN_PLAYER).text, leader.text);
    saddle_add_payoffs(at, 0);
    saddle_add(at->page, ".");
    for (int player = 0; player < 2; player++)
        saddle_report_strategy(at, 0, player);
}

void saddle_json_distribution(json_writer *json, const solved_game *solved) {
    const mix *lottery = &solved->table.lottery;
    LOCAL_RATIONAL(share);
    saddle_json_array(json, "distribution");
    for (slong cell = 0; cell < lottery->count; cell++) {
        if (!mix_uses(lottery, cell))
            continue;
        mix_probability(lottery, cell, share);
        saddle_json_object(json, NULL);
        saddle_json_cell(json, "cell", solved->table.matrix, cell);
        saddle_json_amount(json, "probability", share, solved->public.exact);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
}

/* The path has a probability for each action at each set, and a table one set for each player. */
static size_t set_count(const solved_game *solved, int player) {
    return solved->method ? saddle_posed_sets(&solved->game, player).sets.count : 1;
}

static size_t action_count(const solved_game *solved, int player, size_t set) {
    return solved->method ? saddle_posed_sets(&solved->game, player).sets.items[set].action_count
                          : (size_t)solved->table.matrix->players[player].count;
}

static size_t point_length(const solved_game *solved) {
    size_t length = 1;
    for (int player = 0; player < solved->player_count; player++)
        for (size_t set = 0; set < set_count(solved, player); set++)
            length += action_count(solved, player, set);
    return length;
}

void saddle_json_logit_path(json_writer *json, const solved_game *solved) {
    enum { DIGITS = 8 };
    const logit_limit *limit = solved_logit_path(solved);
    saddle_json_array(json, "logit_path");
    for (const double *at = limit->path.items; at < limit->path.items + limit->path.count;) {
        saddle_json_object(json, NULL);
        saddle_json_real(json, "lambda", *at++);
        saddle_json_array(json, solved->method ? "behaviour" : "strategies");
        for (int player = 0; player < solved->player_count; player++) {
            saddle_json_array(json, NULL);
            for (size_t set = 0; set < set_count(solved, player); set++) {
                if (solved->method)
                    saddle_json_array(json, NULL);
                for (size_t action = 0; action < action_count(solved, player, set); action++)
                    saddle_json_decimal(json, NULL, *at++, DIGITS);
                if (solved->method)
                    saddle_json_end_array(json);
            }
            saddle_json_end_array(json);
        }
        saddle_json_end_array(json);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
}

typedef struct path_curve {
    size_t place; /* in a point */
    double reach; /* how far its probability ranges */
    phrase label;
} path_curve;

static path_curve curve_of(const equilibria_page *at, int player, size_t set, size_t action,
                           size_t place) {
    const solved_game *solved = at->solved;
    phrase name = solved->method
                      ? saddle_action_title(solved, player, set, (uint32_t)action)
                      : saddle_strategy_words(solved->table.matrix, player, (slong)action);
    phrase where = set_count(solved, player) > 1
                       ? saddle_phrase(" at %s", saddle_set_title(at, player, set).text)
                       : (phrase){""};
    return (path_curve){
        place, 0,
        saddle_phrase_clipped(
            saddle_phrase("%s: %s%s", saddle_player_of(solved, player).text, name.text, where.text)
                .text,
            32)};
}

/* Those that move most. Of a set's two actions, the first tells the second. */
static size_t choose_curves(const equilibria_page *at, path_curve *curves) {
    const solved_game *solved = at->solved;
    const logit_limit *limit = solved_logit_path(solved);
    size_t length = point_length(solved);
    size_t count = 0;
    size_t place = 1;
    for (int player = 0; player < solved->player_count; player++) {
        for (size_t set = 0; set < set_count(solved, player); set++) {
            size_t actions = action_count(solved, player, set);
            for (size_t action = 0; action < actions; action++, place++) {
                double reach = 0;
                for (size_t i = place; i < limit->path.count; i += length)
                    reach = fmax(reach, fabs(limit->path.items[i] - limit->path.items[place]));
                size_t least = 0;
                for (size_t i = 0; i < count; i++)
                    least = curves[i].reach < curves[least].reach ? i : least;
                if ((actions <= 2 && action + 1 == actions) ||
                    (count == CHART_MOST_CURVES && reach <= curves[least].reach))
                    continue;
                path_curve *kept = curves + (count < CHART_MOST_CURVES ? count++ : least);
                *kept = curve_of(at, player, set, action, place);
                kept->reach = reach;
            }
        }
    }
    return count;
}

/* It ends where the rest would be flat. */
static void add_graph(const equilibria_page *at) {
    const double unseen = 2e-3;
    const logit_limit *limit = solved_logit_path(at->solved);
    size_t length = point_length(at->solved);
    path_curve curves[CHART_MOST_CURVES];
    size_t count = choose_curves(at, curves);
    chart drawn = {.titles = {"λ", "probability"}, .logarithmic = true, .from_zero = true};
    for (size_t i = 0; i < count; i++) {
        drawn.labels[i] = curves[i].label.text;
        drawn.styles[i] = i % 2 ? STROKE_DASHED : STROKE_THIN;
    }
    const double *last = limit->path.items + limit->path.count - length;
    size_t needed = 8;
    for (const double *sample = limit->path.items + length; sample <= last; sample += length) {
        array_xpush(drawn.samples, (chart_sample){.place = *sample});
        for (size_t i = 0; i < count; i++) {
            array_last(drawn.samples).heights[i] = sample[curves[i].place];
            needed = fabs(sample[curves[i].place] - last[curves[i].place]) > unseen
                         ? drawn.samples.count + 8
                         : needed;
        }
    }
    drawn.samples.count = FLINT_MIN(drawn.samples.count, needed);
    saddle_chart_add(at->page, &drawn);
}

#define ABOUT_PATH                                                                                 \
    "On the logit path, the odds of each choice go as e to λ times what it pays. As λ grows, "   \
    "errors die out."

/* The most that any probability has changed since the point before. */
static double step_to(const double *sample, size_t length) {
    double most = 0;
    for (size_t i = 1; i < length; i++)
        most = fmax(most, fabs(sample[i] - (sample - length)[i]));
    return most;
}

/* Its rows are evenly spaced along the path, since where that moves depends on the payoffs' scale.
 */
void saddle_report_logit_path(const equilibria_page *at, bool has_graph) {
    enum { MOST_COLUMNS = 4, MOST_ROWS = 8 };
    const logit_limit *limit = solved_logit_path(at->solved);
    size_t length = point_length(at->solved);
    saddle_say(at->page, ABOUT_PATH);
    if (limit->is_biased)
        saddle_add(at->page,
                   " The path from even odds was lost, so this one began a little aside.");
    path_curve curves[CHART_MOST_CURVES];
    size_t count = choose_curves(at, curves);
    const double *first = limit->path.items;
    const double *end = first + limit->path.count;
    double whole = 0;
    for (const double *sample = first + length; sample < end; sample += length)
        whole += step_to(sample, length);
    double gone = 0;
    for (const double *sample = first; !has_graph && sample < end; sample += length) {
        gone += sample > first ? step_to(sample, length) : 0;
        if (sample > first && sample + length < end && gone < fmax(0.001, whole / (MOST_ROWS - 1)))
            continue;
        gone = 0;
        saddle_document_item(at->page, saddle_phrase("λ = %.3g", *sample));
        for (size_t i = 0; i < count && i < MOST_COLUMNS; i++)
            saddle_add(at->page, "%s%s %.3f", i ? "; " : "", curves[i].label.text,
                       sample[curves[i].place]);
    }
    if (has_graph)
        add_graph(at);
    document_gap(at->page);
}

void saddle_write_logit_graph(const solved_game *solved, FILE *out) {
    document page = {0};
    equilibria_page at = saddle_equilibria_page(&page, solved);
    document_title(&page, solved->method ? saddle_posed_title(&solved->game)
                                         : solved->table.matrix->title);
    saddle_report_logit_path(&at, true);
    saddle_titles_release(&at.titles);
    document_finish(&page, SADDLE_FORMAT_SVG, out);
}
