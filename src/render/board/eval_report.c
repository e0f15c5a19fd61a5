#include "render/board/eval_report.h"

#include "game/game.h"
#include "render/board/cells_report.h"
#include "text/setting.h"
#include <math.h>

/* Throughout, adding 0.0 turns -0 into 0. */

static const char estimate_label[] = "estimated payoff";

static void write_reals(json_writer *json, const char *key, const double *reals, int count,
                        double factor) {
    saddle_json_array(json, key);
    for (int i = 0; i < count; i++)
        saddle_json_real(json, NULL, reals[i] * factor + 0.0);
    saddle_json_end_array(json);
}

void saddle_eval_report_json(json_writer *json, const eval_report *report) {
    const saddle_assessment *assessment = report->assessment;
    int players = saddle_game_player_count(report->at.game);
    int mover = saddle_position_player(report->at.position);
    saddle_position_report_json(json, report->at);
    saddle_json_real(json, "score", assessment->estimates[mover < 0 ? 0 : mover] + 0.0);
    write_reals(json, "estimates", assessment->estimates, players, 1);
    write_reals(json, "sums", assessment->sums, players, 1);
    saddle_json_array(json, "groups");
    for (size_t i = 0; i < assessment->group_count; i++) {
        saddle_json_object(json, NULL);
        saddle_json_string(json, "name", assessment->groups[i]->name);
        write_reals(json, "contributions", assessment->groups[i]->sums, players, 1);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    saddle_json_array(json, "features");
    for (size_t i = 0; i < assessment->term_count; i++) {
        const saddle_term *term = assessment->terms[i];
        saddle_json_object(json, NULL);
        saddle_json_string(json, "name", term->name);
        saddle_json_real(json, "weight", term->weight);
        write_reals(json, "amounts", term->amounts, players, 1);
        write_reals(json, "contributions", term->amounts, players, term->weight);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    if (!assessment->by_network)
        return;
    saddle_json_array(json, "cells");
    for (size_t i = 0; i < assessment->cell_count; i++) {
        saddle_json_object(json, NULL);
        saddle_json_string(json, "name", assessment->cells[i]->name);
        saddle_json_string(json, "content", assessment->cells[i]->content);
        write_reals(json, "contributions", assessment->cells[i]->worths, players, 1);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
}

/* Ends the line before, and begins a row. */
static void begin_row(FILE *out, const char *label, int width) {
    fputs("\n  ", out);
    saddle_print_padded(out, label, width);
}

static void print_cells(FILE *out, const double *cells, int count, int width) {
    for (int i = 0; i < count; i++)
        fprintf(out, " %*.3f", width, cells[i] + 0.0);
}

static void print_sums(FILE *out, const char *label, int width, const double *sums, int players) {
    begin_row(out, label, width);
    print_cells(out, sums, players, 9);
    if (players == 2)
        fprintf(out, " %+11.3f", round(1000 * (sums[0] - sums[1])) / 1000 + 0.0);
}

static void print_groups(FILE *out, const saddle_game *game, const saddle_assessment *assessment) {
    int players = saddle_game_player_count(game);
    int width = columns_of(estimate_label);
    for (size_t i = 0; i < assessment->group_count; i++)
        width = int_max(width, columns_of(assessment->groups[i]->name));
    begin_row(out, "group", width);
    for (int player = 0; player < players; player++)
        fprintf(out, " %9s", saddle_game_player_name(game, player));
    fputs(players == 2 ? "  difference" : "", out);
    for (size_t i = 0; i < assessment->group_count; i++)
        print_sums(out, assessment->groups[i]->name, width, assessment->groups[i]->sums, players);
    fputc('\n', out);
    print_sums(out, "sum", width, assessment->sums, players);
    begin_row(out, estimate_label, width);
    print_cells(out, assessment->estimates, players, 9);
    fprintf(out, "\n\n%s lists the features in each group.\n", SETTING("all"));
}

static bool is_present(const saddle_term *term, int players) {
    for (int player = 0; player < players; player++)
        if (term->amounts[player] != 0)
            return true;
    return false;
}

/* Features that come in groups are many, so those that nobody has are left out. */
static void print_features(FILE *out, const saddle_game *game,
                           const saddle_assessment *assessment) {
    int players = saddle_game_player_count(game);
    int width = columns_of(estimate_label);
    for (size_t i = 0; i < assessment->term_count; i++)
        width = int_max(width, columns_of(assessment->terms[i]->name));
    begin_row(out, "feature", width);
    fprintf(out, " %8s", "weight");
    for (int player = 0; player < players; player++)
        fprintf(out, " %10s %8s", saddle_game_player_name(game, player), "worth");
    for (size_t i = 0; i < assessment->term_count; i++) {
        const saddle_term *term = assessment->terms[i];
        if (assessment->group_count && !is_present(term, players))
            continue;
        begin_row(out, term->name, width);
        fprintf(out, " %8.4g", term->weight);
        for (int player = 0; player < players; player++)
            fprintf(out, " %10.4g %8.3f", term->amounts[player],
                    term->weight * term->amounts[player] + 0.0);
    }
    fputc('\n', out);
    begin_row(out, "sum", width + 9);
    print_cells(out, assessment->sums, players, 19);
    begin_row(out, estimate_label, width + 9);
    print_cells(out, assessment->estimates, players, 19);
    fputc('\n', out);
}

static void print_network(FILE *out, const eval_report *report) {
    const saddle_game *game = report->at.game;
    int player = saddle_position_player(report->at.position);
    player = player < 0 ? 0 : player;
    fprintf(out, "\nWhat each cell adds to %s's %s, over its usual content:\n",
            saddle_game_player_name(game, player),
            saddle_game_is_win_draw_loss(game) ? "log odds" : "payoff");
    saddle_print_cell_worths(out, report->assessment, player);
    fprintf(out, "\nThe network's %s:", estimate_label);
    for (int i = 0; i < saddle_game_player_count(game); i++)
        fprintf(out, "%s %s %.3f", i ? "," : "", saddle_game_player_name(game, i),
                round(1000 * report->assessment->estimates[i]) / 1000 + 0.0);
    fputc('\n', out);
}

static void print_scales(FILE *out, const eval_report *report) {
    double lead = round(1000 * (report->assessment->sums[0] - report->assessment->sums[1])) / 1000;
    paragraph words;
    saddle_text text = paragraph_start(&words);
    saddle_text_add(&text,
                    "The lead of %s is %+.3f, and the estimated payoff is tanh(lead / 2). The "
                    "command best shows both; explain shows the "
                    "lead, over a power of ten if it might outrank a win.",
                    saddle_game_player_name(report->at.game, 0), lead + 0.0);
    fputc('\n', out);
    saddle_print_wrapped(out, words.text, 0);
}

saddle_status saddle_eval_report_text(FILE *out, const eval_report *report, saddle_error *error) {
    saddle_status status = saddle_position_report_text(out, report->at, true, error);
    if (status != SADDLE_OK || saddle_position_is_over(report->at.position))
        return status;
    fprintf(out, "%s to move.\n", saddle_mover_name(report->at));
    if (report->assessment->by_network)
        print_network(out, report);
    else if (report->assessment->term_count == 0)
        fprintf(out,
                "\nThis game has no features, so it estimates 0, and %s goes by random games.\n",
                COMMAND("best"));
    else if (report->assessment->group_count && !report->all_features)
        print_groups(out, report->at.game, report->assessment);
    else
        print_features(out, report->at.game, report->assessment);
    if (report->assessment->term_count > 0 && rules_score_distance(report->at.game->rules))
        print_scales(out, report);
    if (report->has_network)
        fprintf(out, "\nThe computer plays by a network, which %s shows.\n",
                SETTING_TO("weights", "network"));
    return SADDLE_OK;
}
