#include "render/board/best_report.h"

#include "eval/evaluation.h"
#include "game/payoff.h"
#include <inttypes.h>
#include <math.h>

/* Of the probabilities in a text. */
static const double LEAST_SHOWN = 0.0005;

/* Whether the score is a payoff that the game can pay, and not a guess or a mean between two. */
static bool is_payoff(const saddle_game *game, const saddle_advice *advice, int64_t *numerator) {
    *numerator = llround(advice->score * game->payoff_denominator);
    return !advice->estimated && advice->score == payoff_real(game, (double)*numerator);
}

static phrase score_of(const saddle_game *game, const saddle_advice *advice) {
    int64_t numerator = 0;
    if (is_payoff(game, advice, &numerator))
        return saddle_payoff_words(game, numerator);
    return saddle_phrase("%+.3f", advice->score + 0.0);
}

phrase saddle_phrase_outlook(const saddle_game *game, const saddle_advice *advice) {
    if (advice->plies >= 0)
        return saddle_phrase("a forced %s in %s", advice->score > 0 ? "win" : "loss",
                             phrase_plies(advice->plies).text);
    return saddle_phrase(advice->estimated ? "an estimate of %s" : "%s, seen to the end",
                         score_of(game, advice).text);
}

phrase saddle_best_report_progress(const saddle_game *game, const saddle_advice *so_far) {
    if (so_far->probabilities)
        return saddle_phrase("thinking");
    phrase status = saddle_phrase("depth %d: %s, %s", so_far->depth,
                                  so_far->move_name ? so_far->move_name : "-",
                                  saddle_phrase_outlook(game, so_far).text);
    return saddle_phrase_search_progress(so_far->seconds, so_far->nodes, status);
}

void saddle_best_report_brief(FILE *out, const best_report *report) {
    const saddle_advice *advice = report->advice;
    fprintf(out, " %s %s\n", advice->move_name ? advice->move_name : "-",
            score_of(report->at.game, advice).text);
}

phrase saddle_phrase_mix(const saddle_advice *advice) {
    phrase mixed = {""};
    for (size_t i = 0; i < advice->choices.count; i++)
        if (advice->probabilities[i] >= LEAST_SHOWN)
            mixed = saddle_phrase("%s%s%s (%.1f%%)", mixed.text, *mixed.text ? ", " : "",
                                  advice->choices.names[i], 100 * advice->probabilities[i]);
    return mixed;
}

static void print_mix(FILE *out, const best_report *report) {
    const saddle_advice *advice = report->advice;
    const char *mover = saddle_mover_name(report->at);
    int columns = 0;
    for (size_t i = 0; i < advice->choices.count; i++)
        columns = int_max(columns, columns_of(advice->choices.names[i]));
    fprintf(out, "%s to move, with this strategy:\n", mover);
    for (size_t i = 0; i < advice->choices.count; i++) {
        if (advice->probabilities[i] < LEAST_SHOWN && advice->choices.names[i] != advice->move_name)
            continue;
        fputs("  ", out);
        saddle_print_padded(out, advice->choices.names[i], columns);
        fprintf(out, " %6.1f%%\n", 100 * advice->probabilities[i]);
    }
    fprintf(out, "Best move: %s, drawn with the seed %" PRIu64 "\n", advice->move_name,
            report->seed);
    phrase effort = saddle_phrase_duration(advice->seconds);
    if (strcmp(advice->method, "random") == 0) {
        fprintf(
            out,
            "In %s, no line of play was found that fits what %s knows, so any move is as likely.\n",
            effort.text, mover);
        return;
    }
    fprintf(out, "Outlook for %s: %+.3f on average\n", mover,
            round(1000 * advice->score) / 1000 + 0.0);
    if (isnan(advice->gap))
        fprintf(out, "Searched by sampling in %s. That gives no guarantee.\n",
                saddle_phrase_effort(advice->seconds, advice->nodes).text);
    else if (strcmp(advice->method, "strategy") == 0)
        fprintf(out, "Read from a strategy with a gap of %.2g.\n", advice->gap);
    else
        fprintf(out, "Solved %s in %s, to a gap of %.2g.\n",
                strcmp(advice->method, "cfr") == 0 ? "by regret minimisation"
                                                   : "position by position",
                effort.text, advice->gap);
}

saddle_status saddle_best_report_text(FILE *out, const best_report *report, saddle_error *error) {
    const saddle_advice *advice = report->advice;
    saddle_status status = saddle_position_report_text(out, report->at, true, error);
    if (status != SADDLE_OK || !advice->move_name)
        return status;
    if (advice->probabilities) {
        print_mix(out, report);
        return SADDLE_OK;
    }
    const char *mover = saddle_mover_name(report->at);
    fprintf(out, "%s to move.\nBest move: %s\n", mover, advice->move_name);
    fprintf(out, "Outlook for %s: %s%s\n", mover,
            saddle_phrase_outlook(report->at.game, advice).text,
            advice->estimated && saddle_game_is_win_draw_loss(report->at.game)
                ? ", where a win is +1 and a loss -1"
                : "");
    if (advice->estimated && rules_score_distance(report->at.game->rules) &&
        strcmp(advice->method, "alpha-beta") == 0 && fabs(advice->score) < SADDLE_SHORT_OF_A_WIN)
        fprintf(out,
                "As a lead in the evaluation, that is %+.2f: the estimate is tanh(lead / 2).\n",
                round(200 * atanh(advice->score / SADDLE_SHORT_OF_A_WIN)) / 100 + 0.0);
    if (advice->line_length > 1)
        saddle_print_moves(out, "Line:", advice->line, advice->line_length);
    if (strcmp(advice->method, "book") == 0)
        fprintf(out, "%s by the book", advice->proven ? "Proven" : "Shown to win");
    else
        fprintf(out, "Searched by %s to depth %d", advice->method, advice->depth);
    fprintf(out, " in %s.\n", saddle_phrase_effort(advice->seconds, advice->nodes).text);
    return SADDLE_OK;
}

static void write_score(json_writer *json, const saddle_game *game, const saddle_advice *advice) {
    int64_t numerator = 0;
    if (is_payoff(game, advice, &numerator))
        saddle_payoff_json(json, "score", game, numerator);
    else if (advice->score == nearbyint(advice->score))
        saddle_json_integer(json, "score", (int64_t)advice->score);
    else
        saddle_json_real(json, "score", advice->score);
}

static void write_mix(json_writer *json, const saddle_advice *advice) {
    saddle_json_array(json, "strategy");
    for (size_t i = 0; i < advice->choices.count; i++) {
        saddle_json_object(json, NULL);
        saddle_json_string(json, "move", advice->choices.names[i]);
        saddle_json_string(json, "probability",
                           saddle_phrase("%.9g", round(advice->probabilities[i] * 1e9) / 1e9).text);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    saddle_json_string(json, "gap",
                       isnan(advice->gap) ? NULL : saddle_phrase("%.3g", advice->gap).text);
}

void saddle_best_report_json(json_writer *json, const best_report *report) {
    const saddle_advice *advice = report->advice;
    saddle_position_report_json(json, report->at);
    saddle_json_string(json, "best_move", advice->move_name);
    if (advice->probabilities)
        write_mix(json, advice);
    write_score(json, report->at.game, advice);
    saddle_json_bool(json, "estimated", advice->estimated);
    saddle_json_bool(json, "proven", advice->proven);
    if (advice->plies >= 0)
        saddle_json_integer(json, "plies", advice->plies);
    saddle_json_strings(json, "line", advice->line, advice->line_length);
    saddle_json_integer(json, "depth", advice->depth);
    saddle_json_string(json, "method", advice->method);
    saddle_json_integer(json, "nodes", (int64_t)advice->nodes);
    if (report->seed <= INT64_MAX)
        saddle_json_integer(json, "seed", (int64_t)report->seed);
    saddle_json_real(json, "seconds", advice->seconds);
}
