#include "matrix/multiplayer/boxes.h"

#include "linear/dense/factors.h"
#include "linear/dense/product.h"
#include <float.h>
#include <math.h>

static double rounding_of(const corner_box *box) {
    return box->bits < DBL_MANT_DIG ? 0 : (box->bits - DBL_MANT_DIG + 2) * DBL_EPSILON;
}

/* Whether the function has that sign all over the box. It may be zero on the cube's own faces, so
 * only the least faces of the box that reach inside the cube need a corner that is not. */
static bool keeps_sign(const corner_box *box, const double *values, double sign) {
    double error = rounding_of(box);
    unsigned corners = 1U << box->sides;
    for (unsigned corner = 0; corner < corners; corner++)
        if (sign * values[corner] < error)
            return false;
    unsigned low_edges = 0;
    unsigned high_edges = 0;
    for (int side = 0; side < box->sides; side++) {
        low_edges |= (unsigned)(box->lows[side] == 0) << side;
        high_edges |= (unsigned)(box->lows[side] + box->widths[side] == 1) << side;
    }
    unsigned whole = low_edges & high_edges;
    for (unsigned face = 0; face < corners; face++) {
        if (face & high_edges || ~face & low_edges & ~whole)
            continue;
        unsigned corner = whole;
        while (corner && sign * values[face | corner] <= error)
            corner = (corner - 1) & whole;
        if (sign * values[face | corner] <= error)
            return false;
    }
    return true;
}

/* The least and the greatest rise along one side. */
static void find_rises(const double *values, int sides, int side, double rises[2]) {
    slong step = 1L << side;
    rises[0] = rises[1] = values[step] - values[0];
    for (slong block = 0; block < 1L << sides; block += 2 * step) {
        for (slong at = block; at < block + step; at++) {
            double rise = values[at + step] - values[at];
            rises[0] = rise < rises[0] ? rise : rises[0];
            rises[1] = rise > rises[1] ? rise : rises[1];
        }
    }
}

/* Combines the equations so that each follows one side, by the inverse of the slopes at the middle.
 * Any combination is as true as they are. `errors` gets the rounding of each. */
static bool precondition(const corner_box *box, double *combined, double *errors) {
    int sides = box->sides;
    slong corners = 1L << sides;
    double transposed[BOX_MOST_SIDES * BOX_MOST_SIDES] = {0};
    long pivots[BOX_MOST_SIDES];
    for (int i = 0; i < sides; i++) {
        const double *values = box->values + i * corners;
        memcpy(combined, values, (size_t)corners * sizeof *values);
        for (int side = sides - 1; side >= 0; side--) {
            for (slong at = 0, half = 1L << side; at < half; at++) {
                transposed[side * sides + i] += combined[at + half] - combined[at];
                combined[at] += combined[at + half];
            }
        }
    }
    if (!saddle_lu_factor(transposed, sides, pivots, 1))
        return false;
    memset(combined, 0, (size_t)(sides * corners) * sizeof *combined);
    for (int i = 0; i < sides; i++) {
        double factors[BOX_MOST_SIDES] = {0};
        factors[i] = 1;
        saddle_lu_solve(transposed, sides, pivots, factors);
        saddle_add_product(combined + i * corners, 1, box->values, sides, corners, true, factors);
        errors[i] = 0;
        for (int j = 0; j < sides; j++)
            errors[i] += fabs(factors[j]) * (rounding_of(box) + (sides + 2) * DBL_EPSILON);
        if (!isfinite(errors[i]))
            return false;
    }
    return true;
}

/* If each combined equation rises along its own side by more than it can change along all the
 * others, no two points have the same values. */
box_verdict saddle_box_judge(const corner_box *box, double *room) {
    int sides = box->sides;
    slong corners = 1L << sides;
    for (slong i = 0; i < box->functions; i++)
        if (keeps_sign(box, box->values + i * corners, 1) ||
            (i < sides && keeps_sign(box, box->values + i * corners, -1)))
            return BOX_EMPTY;
    double errors[BOX_MOST_SIDES];
    if (!precondition(box, room, errors))
        return BOX_UNKNOWN;
    for (int i = 0; i < sides; i++) {
        const double *values = room + i * corners;
        double sign = copysign(1, values[0]);
        slong corner = 0;
        while (corner < corners && sign * values[corner] > errors[i])
            corner++;
        if (corner == corners)
            return BOX_EMPTY;
    }
    for (int i = 0; i < sides; i++) {
        double margin = -4 * sides * errors[i];
        for (int side = 0; side < sides; side++) {
            double rises[2];
            find_rises(room + i * corners, sides, side, rises);
            margin += side == i ? 0.99 * rises[0] : -fmax(-rises[0], rises[1]);
        }
        if (!(margin > 0))
            return BOX_UNKNOWN;
    }
    return BOX_AT_MOST_ONE;
}

void saddle_box_halve(const corner_box *box, int side, bool is_upper, corner_box *half) {
    double *values = half->values;
    slong step = 1L << side;
    *half = *box;
    half->values = values;
    half->bits++;
    half->widths[side] /= 2;
    half->lows[side] += is_upper ? half->widths[side] : 0;
    for (slong block = 0; block < box->functions << box->sides; block += 2 * step) {
        for (slong at = block; at < block + step; at++) {
            double middle = (box->values[at] + box->values[at + step]) / 2;
            values[at] = is_upper ? middle : box->values[at];
            values[at + step] = is_upper ? box->values[at + step] : middle;
        }
    }
}
