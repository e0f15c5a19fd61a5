/* A graph of a few curves against one quantity, with its axes fitted to them. */
#ifndef SADDLE_RENDER_DOCUMENT_CHART_H
#define SADDLE_RENDER_DOCUMENT_CHART_H

#include "render/document/document.h"

typedef struct chart_curve {
    phrase label;
    stroke_style style;
    const double *heights; /* those that are not finite are left out */
} chart_curve;

typedef struct chart {
    const char *titles[2];
    bool logarithmic; /* along the bottom */
    bool from_zero;   /* up the side */
    const double *places;
    size_t count; /* of the places, which rise, and of each curve's heights */
    const chart_curve *curves;
    size_t curve_count;
} chart;

void saddle_chart_add(document *page, const chart *drawn);

#endif
