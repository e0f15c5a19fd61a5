/* A graph of a few curves against one quantity, with its axes fitted to them. */
#ifndef SADDLE_RENDER_DOCUMENT_CHART_H
#define SADDLE_RENDER_DOCUMENT_CHART_H

#include "render/document/document.h"

enum { CHART_MOST_CURVES = 10 };

typedef struct chart_sample {
    double place;
    double heights[CHART_MOST_CURVES]; /* those that are not finite are left out */
} chart_sample;

typedef struct chart {
    const char *titles[2];
    const char *labels[CHART_MOST_CURVES]; /* NULL past the last curve */
    stroke_style styles[CHART_MOST_CURVES];
    bool logarithmic; /* along the bottom */
    bool logarithmic_heights;
    bool from_zero;              /* up the side */
    ARRAY(chart_sample) samples; /* from the least place to the greatest */
} chart;

/* Frees the samples. */
void saddle_chart_add(document *page, chart *drawn);

#endif
