/* How weights were learned, in words and as a curve. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "eval/evaluation.h"
#include "render/document/chart.h"
#include <saddle/learn.h>

static const char *loss_name(const saddle_game *game) {
    return game->rules->win_draw_loss ? "log loss" : "root mean squared error";
}

static void introduce(document *page, const saddle_training *training) {
    const saddle_game *game = training->weights->game;
    page->title = phrase_label(game->name);
    phrase positions = saddle_phrase_count(training->positions, "position", "positions");
    if (training->games)
        saddle_say(page, "Learned from %s of self-play (%s)",
                   saddle_phrase_count(training->games, "game", "games").text, positions.text);
    else
        saddle_say(page, "Learned from %s", positions.text);
    saddle_add(page, " in %.1f s%s.", training->seconds,
               training->complete ? "" : ", until it was stopped");
    if (training->skipped_lines)
        saddle_add(page, " %s skipped.",
                   saddle_phrase_count(training->skipped_lines, "line was", "lines were").text);
    const saddle_training_step *last =
        training->step_count ? training->steps[training->step_count - 1] : NULL;
    if (!last)
        saddle_add(page, " Nothing was fitted yet, so the weights are those that it started with.");
    else if (last->held_out_positions == 0)
        saddle_add(page, " The %s is %.4g. There were too few to hold any out.", loss_name(game),
                   last->loss);
    else
        saddle_add(
            page, " On %s, the %s is %.4g, against %.4g with the starting weights.",
            saddle_phrase_count(last->held_out_positions, "held-out position", "held-out positions")
                .text,
            loss_name(game), last->held_out_loss, last->starting_loss);
}

static void draw_curve(document *page, const saddle_training *training) {
    chart drawn = {
        .titles = {training->games ? "games" : "steps", loss_name(training->weights->game)},
        .labels = {"starting weights, held out", "fitted", "held out"},
        .styles = {STROKE_DASHED, STROKE_THIN, STROKE_BOLD},
        .logarithmic = training->games > 0};
    for (size_t i = 0; i < training->step_count; i++) {
        const saddle_training_step *step = training->steps[i];
        array_xpush(drawn.samples,
                    (chart_sample){(double)(training->games ? step->games : i),
                                   {step->starting_loss, step->loss, step->held_out_loss}});
    }
    saddle_chart_add(page, &drawn);
}

static void list_steps(const saddle_training *training, FILE *out) {
    enum { MOST_SHOWN = 8 };
    size_t count = training->step_count;
    size_t stride = count / MOST_SHOWN + 1;
    if (count > 0)
        fprintf(out, "\n  %10s %10s %10s\n", training->games ? "games" : "step", "fitted",
                "held out");
    for (size_t i = count ? (count - 1) % stride : 0; i < count; i += stride) {
        const saddle_training_step *step = training->steps[i];
        fprintf(out, "  %10s %10.4f %10s\n",
                saddle_phrase_number(training->games ? step->games : i).text, step->loss,
                step->held_out_positions ? saddle_phrase("%.4f", step->held_out_loss).text : "-");
    }
}

static void list_weights(const saddle_weights *weights, FILE *out) {
    enum { MOST_SHOWN = 30 };
    int count = weights->game->evaluation.count;
    fprintf(out, "\n  %10s  feature\n", "weight");
    for (int i = 0; i < count && i < MOST_SHOWN; i++)
        fprintf(out, "  %10.4g  %s\n", weights->features[i].weight,
                phrase_label(weights->features[i].name).text);
    if (count > MOST_SHOWN)
        fprintf(out, "  %10s  and %d more\n", "", count - MOST_SHOWN);
}

saddle_status saddle_training_write(const saddle_training *training, saddle_format format,
                                    FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    GUARDED(error);
    if (format != SADDLE_FORMAT_TEXT && format != SADDLE_FORMAT_SVG)
        return SADDLE_REFUSE(error, "training is written as text or svg");
    document page = {0};
    introduce(&page, training);
    if (format == SADDLE_FORMAT_SVG)
        draw_curve(&page, training);
    document_finish(&page, format, out);
    if (format == SADDLE_FORMAT_TEXT) {
        list_steps(training, out);
        list_weights(training->weights, out);
    }
    return SADDLE_OK;
}
