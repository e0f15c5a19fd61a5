#include "text/simple_fraction.h"

#include <float.h>
#include <math.h>

/* Goes through the convergents of the continued fraction. Every number has some within 1/q^2, so
 * only one that is far nearer than that says anything. */
double saddle_simple_denominator(double value, double radius, double largest) {
    const double chance = 1e-3;
    value = fabs(value);
    double before = 0;
    double denominator = 1;
    for (double rest = value; denominator <= largest;) {
        double error = fabs(value - nearbyint(value * denominator) / denominator);
        if (error <= radius &&
            fmax(error, value * DBL_EPSILON) * denominator * denominator <= chance)
            return denominator;
        rest = 1 / (rest - floor(rest));
        double next = floor(rest) * denominator + before;
        before = denominator;
        denominator = next;
    }
    return 0;
}
