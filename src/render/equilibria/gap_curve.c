#include "render/equilibria/gap_curve.h"

#include "render/document/chart.h"
#include <math.h>

static rational_text gap_at(const solved_game *solved, const gap_sample *sample) {
    LOCAL_RATIONAL(gap);
    saddle_true_amount(&solved->game, sample->gap, gap);
    return saddle_rational_round(gap, 2);
}

void saddle_report_gap_curve(document *page, const solved_game *solved) {
    enum { GROWTH = 4 };
    const float_profile *profile = &solved->sequence.floats.profile;
    if (profile->curve.count < 2)
        return;
    saddle_say(page, "The gap as it fell:");
    uint64_t next = 0;
    for (const gap_sample *at = profile->curve.items; at <= &array_last(profile->curve); at++) {
        if (at->iterations < next && at < &array_last(profile->curve))
            continue;
        saddle_document_item(page, saddle_phrase_count(at->iterations, "iteration", "iterations"));
        saddle_add(page, "%s", gap_at(solved, at).text);
        next = 1 + GROWTH * at->iterations;
    }
}

void saddle_write_gap_curve(const solved_game *solved, FILE *out) {
    const float_profile *profile = &solved->sequence.floats.profile;
    document page = {0};
    document_title(&page, saddle_posed_title(&solved->game));
    saddle_say(&page, "What the players together could gain by deviating, as regret is minimised.");
    chart drawn = {.titles = {"iterations", "gap"},
                   .labels = {"gap"},
                   .styles = {STROKE_BOLD},
                   .logarithmic = true,
                   .logarithmic_heights = true};
    for (size_t i = 0; i < profile->curve.count; i++) {
        const gap_sample *at = profile->curve.items + i;
        array_xpush(drawn.samples, (chart_sample){fmax(1, (double)at->iterations),
                                                  {ldexp(at->gap, (int)solved->game.exponent)}});
    }
    saddle_chart_add(&page, &drawn);
    document_finish(&page, SADDLE_FORMAT_SVG, out);
}
