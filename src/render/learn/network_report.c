#include "render/learn/network_report.h"

#include "base/error.h"
#include "render/document/chart.h"
#include <math.h>

static const char *origin_of(const network_report *report) {
    return saddle_weights_are_network(report->start) ? "the network that it went on from"
           : report->start                           ? "the weights that were given"
                                                     : "play without a network";
}

static phrase games_of(uint64_t games) {
    return saddle_phrase_count(games, "game", "games");
}

phrase saddle_network_report_progress(const saddle_network_training *so_far) {
    double score = so_far->step_count ? so_far->steps[so_far->step_count - 1]->score : NAN;
    return isnan(score) ? games_of(so_far->games)
                        : saddle_phrase("%s, scoring %.0f%% against the start",
                                        games_of(so_far->games).text, 100 * score);
}

static void print_curve(FILE *out, const network_report *report) {
    enum { BAR = 20 };
    const saddle_network_training *training = report->training;
    fprintf(out, "\nAlong the way, against %s, at %d nodes a move:\n  %8s %11s %8s %6s\n",
            origin_of(report), SADDLE_CURVE_NODES, "seconds", "games", "error", "score");
    for (size_t i = 0; i < training->step_count; i++) {
        const saddle_network_step *step = training->steps[i];
        fprintf(out, "  %8.1f %11s %8s", step->seconds, saddle_phrase_number(step->games).text,
                isnan(step->error) ? "-" : saddle_phrase("%.3f", step->error).text);
        if (step->match_games > 0)
            fprintf(out, " %5.0f%% %-*.*s of %d\n", 100 * step->score, BAR,
                    (int)lround(BAR * step->score), "####################", step->match_games);
        else
            fprintf(out, " %6s\n", "-");
    }
}

static void print_advice(FILE *out, const saddle_standing *trial) {
    if (trial->elo < -trial->elo_error)
        fputs("So far it plays worse. Learn for longer before you use it.\n", out);
    else if (trial->elo <= trial->elo_error)
        fputs("This shows no clear gain. Learn for longer, or try it in a longer match.\n", out);
}

void saddle_network_report_text(FILE *out, const network_report *report) {
    const saddle_network_training *training = report->training;
    fprintf(out, "%s\nA network of %s learned from %s of self-play in %.1f s%s.",
            phrase_label(saddle_game_name(report->game)).text,
            saddle_phrase_count((uint64_t)training->input_count, "input", "inputs").text,
            games_of(training->games).text, training->seconds,
            training->complete ? "" : ", until it was stopped");
    if (training->total_games > training->games)
        fprintf(out, " That makes %s in all.", saddle_phrase_number(training->total_games).text);
    fputc('\n', out);
    if (training->step_count > 0)
        print_curve(out, report);
    fprintf(out, "\nSaved in %s. The same command goes on from there.\n", report->path);
    if (report->trial && games_played(report->trial) > 0) {
        fprintf(out, "Against %s, both at %g ms a move:\n", origin_of(report),
                1000 * report->trial_seconds);
        saddle_print_match_score(out, "The network", report->game, report->trial);
        print_advice(out, report->trial);
    }
}

void saddle_network_report_json(json_writer *json, const network_report *report) {
    const saddle_network_training *training = report->training;
    saddle_json_string(json, "game", saddle_game_name(report->game));
    saddle_json_integer(json, "inputs", training->input_count);
    saddle_json_integer(json, "games", (int64_t)training->games);
    saddle_json_integer(json, "total_games", (int64_t)training->total_games);
    saddle_json_integer(json, "positions", (int64_t)training->positions);
    saddle_json_real(json, "error", training->error);
    saddle_json_array(json, "steps");
    for (size_t i = 0; i < training->step_count; i++) {
        const saddle_network_step *step = training->steps[i];
        saddle_json_object(json, NULL);
        saddle_json_integer(json, "games", (int64_t)step->games);
        saddle_json_real(json, "error", step->error);
        saddle_json_real(json, "score", step->score);
        saddle_json_integer(json, "match_games", step->match_games);
        saddle_json_real(json, "seconds", step->seconds);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    saddle_write_trial(json, "match", report->trial);
    saddle_json_bool(json, "complete", training->complete);
    saddle_json_real(json, "seconds", training->seconds);
}

saddle_status saddle_network_report_curve(FILE *out, const network_report *report,
                                          saddle_error *error) {
    GUARDED(error);
    const saddle_network_training *training = report->training;
    document page = {.title = phrase_label(saddle_game_name(report->game))};
    saddle_say(&page, "The network's score against %s, at %d nodes a move.", origin_of(report),
               SADDLE_CURVE_NODES);
    chart drawn = {.titles = {"games of self-play", "score, in percent"},
                   .labels = {"level", "the network"},
                   .styles = {STROKE_DASHED, STROKE_BOLD},
                   .from_zero = true};
    for (size_t i = 0; i < training->step_count; i++)
        array_xpush(drawn.samples, (chart_sample){(double)training->steps[i]->games,
                                                  {50, 100 * training->steps[i]->score}});
    saddle_chart_add(&page, &drawn);
    document_finish(&page, SADDLE_FORMAT_SVG, out);
    return SADDLE_OK;
}
