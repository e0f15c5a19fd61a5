/* The fraction that a computed number was meant to be. */
#ifndef SADDLE_TEXT_SIMPLE_FRACTION_H
#define SADDLE_TEXT_SIMPLE_FRACTION_H

/* The denominator of the simplest fraction that is within `radius` of the value, and too near it
 * to be so by chance. 0 if there is none up to `largest`. */
double saddle_simple_denominator(double value, double radius, double largest);

#endif
