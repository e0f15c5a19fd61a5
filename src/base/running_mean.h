/* The mean and spread of numbers that come one at a time, by Welford's method. */
#ifndef SADDLE_BASE_RUNNING_MEAN_H
#define SADDLE_BASE_RUNNING_MEAN_H

#include <math.h>
#include <stdint.h>

typedef struct running_mean {
    uint64_t count;
    double mean;
    double squares; /* of the distances from the mean */
} running_mean;

static inline void running_add(running_mean *seen, double number) {
    double delta = number - seen->mean;
    seen->mean += delta / (double)++seen->count;
    seen->squares += delta * (number - seen->mean);
}

static inline double running_variance(const running_mean *seen) {
    return seen->count > 1 ? seen->squares / (double)(seen->count - 1) : 0;
}

/* Half the width of the mean's 95% interval. Past three degrees of freedom, Student's t comes from
 * its series in their inverse. */
static inline double running_margin(const running_mean *seen) {
    static const double first_quantiles[] = {INFINITY, 12.706, 4.303, 3.182};
    if (seen->count < 2)
        return first_quantiles[0];
    double inverse = 1 / (double)(seen->count - 1);
    double quantile = seen->count <= 4
                          ? first_quantiles[seen->count - 1]
                          : 1.96 + inverse * (2.372 + inverse * (2.823 + inverse * 2.556));
    return quantile * sqrt(running_variance(seen) / (double)seen->count);
}

#endif
