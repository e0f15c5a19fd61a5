#include "render/board/match_report.h"

#include <math.h>

phrase saddle_match_report_progress(const saddle_standing *so_far) {
    return saddle_phrase("+%d =%d -%d  Elo %+.0f +/- %.0f", so_far->wins, so_far->draws,
                         so_far->losses, so_far->elo, so_far->elo_error);
}

static void print_payoffs(FILE *out, const saddle_standing *standing) {
    fprintf(out, ", with a mean payoff of %+.2f", standing->mean_payoff);
    if (standing->by_seat)
        fprintf(out, " against %+.2f", standing->second_mean_payoff);
    if (isnan(standing->payoff_error))
        return;
    if (standing->by_seat)
        fprintf(out, ", a lead of %+.2f", standing->mean_payoff - standing->second_mean_payoff);
    fprintf(out, " +/- %.2f", standing->payoff_error);
}

void saddle_print_match_score(FILE *out, const char *first, const saddle_game *game,
                              const saddle_standing *standing) {
    fprintf(out, "%s won %d, drew %d and lost %d: %.1f%%", first, standing->wins, standing->draws,
            standing->losses, 100 * standing->score);
    if (standing->by_seat || !saddle_game_is_win_draw_loss(game))
        print_payoffs(out, standing);
    if (standing->adjudicated)
        fprintf(out, ". Of the draws, %d would not end", standing->adjudicated);
    if (standing->by_seat)
        fputs(".\nA win is being paid more than the other player was in the same seat, with the "
              "same opening and dice",
              out);
    bool is_sweep = standing->score == 0 || standing->score == 1;
    fprintf(out, ".\nElo: %+.0f +/- %.0f (95%%)%s\n", standing->elo + 0.0, standing->elo_error,
            is_sweep ? "; after a clean sweep, the true gap may be far wider" : "");
}

void saddle_match_report_text(FILE *out, const match_report *report) {
    const saddle_standing *standing = report->standing;
    const saddle_match_options *test = report->options;
    fprintf(out, "%s: %s against %s\n\n", saddle_game_name(report->game), report->first,
            report->second);
    fprintf(out, "%s%s in %s, with seats rotated and openings of %s.\n",
            standing->complete ? "" : "Stopped after ",
            saddle_phrase_count((uint64_t)games_played(standing), "game", "games").text,
            saddle_phrase_duration(standing->seconds).text,
            phrase_plies(standing->opening_plies).text);
    if (games_played(standing) == 0)
        return;
    saddle_print_match_score(out, report->first, report->game, standing);
    if (!test->sequential)
        return;
    fprintf(out, "Sequential test: the log-likelihood ratio is %.2f, against +/- %.2f. ",
            standing->ratio, standing->ratio_bound);
    bool upper = standing->decision == SADDLE_DECISION_UPPER;
    if (standing->decision)
        fprintf(out, "A lead of %g is accepted over one of %g.\n",
                upper ? test->upper_elo : test->lower_elo,
                upper ? test->lower_elo : test->upper_elo);
    else
        fputs("It is undecided.\n", out);
}

static void write_score(json_writer *json, const saddle_standing *standing) {
    saddle_json_integer(json, "games", games_played(standing));
    saddle_json_integer(json, "wins", standing->wins);
    saddle_json_integer(json, "draws", standing->draws);
    saddle_json_integer(json, "losses", standing->losses);
    saddle_json_integer(json, "adjudicated", standing->adjudicated);
    saddle_json_real(json, "score", standing->score);
    saddle_json_real(json, "mean_payoff", standing->mean_payoff);
    saddle_json_real(json, "payoff_error", standing->payoff_error);
    saddle_json_real(json, "elo", standing->elo);
    saddle_json_real(json, "elo_error", standing->elo_error);
    saddle_json_integer(json, "opening_plies", standing->opening_plies);
    saddle_json_bool(json, "complete", standing->complete);
    saddle_json_real(json, "seconds", standing->seconds);
    saddle_json_bool(json, "by_seat", standing->by_seat);
    if (standing->by_seat)
        saddle_json_real(json, "second_mean_payoff", standing->second_mean_payoff);
}

void saddle_match_report_json(json_writer *json, const match_report *report) {
    static const char *const decisions[] = {NULL, "lower", "upper"};
    saddle_json_string(json, "game", saddle_game_name(report->game));
    saddle_json_string(json, "first", report->first);
    saddle_json_string(json, "second", report->second);
    write_score(json, report->standing);
    if (!report->options->sequential)
        return;
    saddle_json_object(json, "sprt");
    saddle_json_real(json, "ratio", report->standing->ratio);
    saddle_json_real(json, "bound", report->standing->ratio_bound);
    saddle_json_string(json, "accepted", decisions[report->standing->decision]);
    saddle_json_end_object(json);
}

void saddle_write_trial(json_writer *json, const char *key, const saddle_standing *trial) {
    if (!trial) {
        saddle_json_null(json, key);
        return;
    }
    saddle_json_object(json, key);
    write_score(json, trial);
    saddle_json_end_object(json);
}
