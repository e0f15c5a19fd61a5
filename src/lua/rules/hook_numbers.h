/* From the numbers that a script's hooks give to those that the search takes. Compiled rules share
 * this arithmetic, so that they search the same nodes. */
#ifndef SADDLE_LUA_RULES_HOOK_NUMBERS_H
#define SADDLE_LUA_RULES_HOOK_NUMBERS_H

#include "text/simple_fraction.h"
#include <float.h>
#include <math.h>
#include <saddle/rules.h>
#include <string.h>

/* Whoever computes 0.1 * 3 means 3/10, so a payoff may be this far from its fraction. */
static inline double hook_rounding_error(double payoff) {
    return fmax(1e-12, 4e-15 * fabs(payoff));
}

static inline bool hook_is_multiple(double payoff, int denominator) {
    return fabs(payoff - nearbyint(payoff * denominator) / denominator) <=
           hook_rounding_error(payoff);
}

/* False unless the payoff is so many parts, and within the search's range. */
static inline bool hook_payoff(double payoff, int denominator, int32_t *numerator) {
    double parts = nearbyint(payoff * denominator);
    if (!(fabs(parts) <= SADDLE_MAX_SCORE) || !hook_is_multiple(payoff, denominator))
        return false;
    *numerator = (int32_t)parts;
    return true;
}

static inline double hook_bound(double bound, int denominator, bool rounds_up) {
    double parts = bound * denominator;
    return hook_is_multiple(bound, denominator) ? nearbyint(parts)
           : rounds_up                          ? ceil(parts)
                                                : floor(parts);
}

/* Narrows `known` by a script's bounds on the mover's payoff, which may be infinite. False if they
 * leave no payoff within the limit. `is_sure` says that no payoff is finer than the denominator;
 * otherwise a bound that is finer is rounded outwards, since such a payoff may lie behind it. */
static inline bool hook_bounds(double lower, double upper, int denominator, bool is_sure, int limit,
                               saddle_bounds *known) {
    double least = hook_bound(lower, denominator, is_sure);
    double most = hook_bound(upper, denominator, !is_sure);
    if (!(lower <= upper || least == most) || !(fmax(-limit, least) <= fmin(limit, most)))
        return false;
    known->lower = least > -limit ? (int)least : known->lower;
    known->upper = most < limit ? (int)most : known->upper;
    return true;
}

/* What makes odds such as 1/6 all whole, with a sum below 2^31; or 0. They are numbered from 1. */
static inline double hook_odds_denominator(double (*odds_of)(void *context, int64_t index),
                                           void *context, int64_t count) {
    double common = 1;
    double total = 0;
    for (int64_t index = 1; index <= count && common > 0 && common < INT32_MAX; index++) {
        double odds = odds_of(context, index);
        total += odds;
        odds *= common;
        if (odds != floor(odds))
            common *= saddle_simple_denominator(odds, 2e-14 * odds, 1e6);
    }
    return common * fmax(total, 1) < INT32_MAX ? common : 0;
}

/* A float's bits keep the order of ranks of any size, to seven digits. `rank` is not NaN. */
static inline int hook_rank(double rank) {
    float size = (float)fmin(fabs(rank), FLT_MAX);
    int32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return rank < 0 ? -bits : bits;
}

/* A script gives gains in the units of its weighted sum. `margin` is the rules', and may be 0. */
static inline double hook_hundredths(double gain, double margin) {
    return 100 * gain / (margin > 0 ? margin : 1);
}

/* `gain` is at least 0, and only 0 makes a move quiet. */
static inline int hook_gain(double gain, double margin) {
    return gain > 0 ? (int)fmax(1, fmin(10000, round(hook_hundredths(gain, margin)))) : 0;
}

static inline bool hook_exchange(double gain, double margin, int least) {
    return round(hook_hundredths(gain, margin)) >= least;
}

#endif
