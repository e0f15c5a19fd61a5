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
        saddle_document_say(page, "Learned from %s of self-play (%s)",
                            saddle_phrase_count(training->games, "game", "games").text,
                            positions.text);
    else
        saddle_document_say(page, "Learned from %s", positions.text);
    saddle_document_add(page, " in %.1f s%s.", training->seconds,
                        training->complete ? "" : ", until it was stopped");
    if (training->skipped_lines)
        saddle_document_add(
            page, " %s skipped.",
            saddle_phrase_count(training->skipped_lines, "line was", "lines were").text);
    const saddle_training_step *last =
        training->step_count ? training->steps[training->step_count - 1] : NULL;
    if (!last)
        saddle_document_add(
            page, " Nothing was fitted yet, so the weights are those that it started with.");
    else if (last->held_out_positions == 0)
        saddle_document_add(page, " The %s is %.4g. There were too few to hold any out.",
                            loss_name(game), last->loss);
    else
        saddle_document_add(
            page, " On %s, the %s is %.4g, against %.4g with the starting weights.",
            saddle_phrase_count(last->held_out_positions, "held-out position", "held-out positions")
                .text,
            loss_name(game), last->held_out_loss, last->starting_loss);
}

static void draw_curve(document *page, const saddle_training *training) {
    size_t count = training->step_count;
    double *numbers = saddle_room_for(4 * (slong)count + 1, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        const saddle_training_step *step = training->steps[i];
        numbers[i] = (double)(training->games ? step->games : i);
        numbers[count + i] = step->starting_loss;
        numbers[2 * count + i] = step->loss;
        numbers[3 * count + i] = step->held_out_loss;
    }
    const chart_curve curves[] = {{{"starting weights, held out"}, STROKE_DASHED, numbers + count},
                                  {{"fitted"}, STROKE_THIN, numbers + 2 * count},
                                  {{"held out"}, STROKE_BOLD, numbers + 3 * count}};
    saddle_chart_add(page, &(chart){.titles = {training->games ? "games" : "steps",
                                               loss_name(training->weights->game)},
                                    .logarithmic = training->games > 0,
                                    .places = numbers,
                                    .count = count,
                                    .curves = curves,
                                    .curve_count = SADDLE_LENGTH(curves)});
    free(numbers);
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
    if (format == SADDLE_FORMAT_SVG) {
        draw_curve(&page, training);
        saddle_document_svg(&page, out);
    } else {
        saddle_document_text(&page, out);
        list_steps(training, out);
        list_weights(training->weights, out);
    }
    saddle_document_release(&page);
    return SADDLE_OK;
}
