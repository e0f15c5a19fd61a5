#include "render/document/chart.h"

#include <math.h>

typedef struct axis {
    double low, high, step;
} axis;

/* Widens a range to ticks that are 1, 2 or 5 times a power of ten, and no finer than `finest`. */
static axis fit_axis(double low, double high, double finest) {
    enum { MOST_STEPS = 6 };
    if (!(high > low + 1e-9 * fabs(low))) {
        low = isfinite(low) ? low : 0;
        high = low + fmax(1, fabs(low));
    }
    double least = (high - low) / MOST_STEPS;
    double power = pow(10, floor(log10(least)));
    double step = fmax(finest, power * (least <= power       ? 1
                                        : least <= 2 * power ? 2
                                        : least <= 5 * power ? 5
                                                             : 10));
    return (axis){floor(low / step) * step, ceil(high / step) * step, step};
}

static double share_of(axis along, double value) {
    return (value - along.low) / (along.high - along.low);
}

static void add_ticks(plot *graph, int direction, axis along, bool logarithmic) {
    for (int i = 0; i <= lround((along.high - along.low) / along.step); i++) {
        double value = along.low + i * along.step;
        value = fabs(value) < 1e-9 * along.step ? 0 : value;
        double shown = logarithmic ? pow(10, value) : value;
        phrase label = shown >= 1e6 && direction == 0   ? saddle_phrase("%gM", shown / 1e6)
                       : shown >= 1e4 && direction == 0 ? saddle_phrase("%gk", shown / 1e3)
                                                        : saddle_phrase("%g", shown);
        array_xpush(graph->ticks[direction], ((plot_tick){share_of(along, value), label}));
    }
}

static double place_at(const chart *drawn, size_t index) {
    double place = drawn->samples.items[index].place;
    return drawn->logarithmic ? log10(place) : place;
}

static double height_at(const chart *drawn, size_t index, int curve) {
    double height = drawn->samples.items[index].heights[curve];
    return drawn->logarithmic_heights ? log10(height) : height;
}

static void add_curve(plot *graph, const chart *drawn, int curve, const axis *axes) {
    size_t first = graph->strokes.count;
    for (size_t i = 0; i < drawn->samples.count; i++) {
        double height = height_at(drawn, i, curve);
        if (!isfinite(height))
            continue;
        plot_point to = {share_of(axes[0], place_at(drawn, i)), share_of(axes[1], height)};
        plot_point from = graph->strokes.count > first ? array_last(graph->strokes).to : to;
        array_xpush(graph->strokes, (plot_stroke){from, to, drawn->styles[curve], {""}});
    }
    if (graph->strokes.count > first)
        array_last(graph->strokes).label = saddle_phrase("%s", drawn->labels[curve]);
}

void saddle_chart_add(document *page, chart *drawn) {
    size_t count = drawn->samples.count;
    double low = drawn->from_zero ? 0 : INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (int curve = 0; curve < CHART_MOST_CURVES && drawn->labels[curve]; curve++) {
            double height = height_at(drawn, i, curve);
            low = isfinite(height) ? fmin(low, height) : low;
            high = isfinite(height) ? fmax(high, height) : high;
        }
    }
    axis axes[2] = {
        fit_axis(count ? place_at(drawn, 0) : 0, count ? place_at(drawn, count - 1) : 1, 1),
        fit_axis(low, high, drawn->logarithmic_heights)};
    plot *graph = saddle_document_plot(page);
    for (int direction = 0; direction < 2; direction++) {
        graph->titles[direction] = saddle_phrase("%s", drawn->titles[direction]);
        add_ticks(graph, direction, axes[direction],
                  direction ? drawn->logarithmic_heights : drawn->logarithmic);
    }
    for (int curve = 0; curve < CHART_MOST_CURVES && drawn->labels[curve]; curve++)
        add_curve(graph, drawn, curve, axes);
    free(drawn->samples.items);
}
