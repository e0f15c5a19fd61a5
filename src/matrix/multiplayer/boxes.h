/* Multilinear functions over a box, by their values at its corners. Those bound them all over it
 * (they are its Bernstein coefficients), so their signs can prove that it holds no solution, or at
 * most one. Rounding is accounted for. */
#ifndef SADDLE_MATRIX_MULTIPLAYER_BOXES_H
#define SADDLE_MATRIX_MULTIPLAYER_BOXES_H

#include "exact/xalloc.h"

enum { BOX_MOST_SIDES = 14 };

/* A part of the open unit cube. The first `sides` functions are to be zero, and the rest not
 * positive. */
typedef struct corner_box {
    int sides;
    slong functions;
    double *values; /* each function's, with a bit of the corner's number for each side */
    double lows[BOX_MOST_SIDES], widths[BOX_MOST_SIDES];
    /* The values are below 1, and have so many bits. Past a double's, they are rounded. */
    int bits;
} corner_box;

typedef enum box_verdict { BOX_EMPTY, BOX_UNKNOWN, BOX_AT_MOST_ONE } box_verdict;

/* `room` is for as many values as its equations have. */
box_verdict saddle_box_judge(const corner_box *box, double *room);
/* `half` must have room for the values. */
void saddle_box_halve(const corner_box *box, int side, bool is_upper, corner_box *half);

#endif
