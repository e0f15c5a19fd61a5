/* A payoff or a probability that was worked out for a tree or a table. */
#ifndef SADDLE_NUMBER_H
#define SADDLE_NUMBER_H

typedef struct saddle_number {
    const char *text; /* a whole number or a fraction; a decimal in a result that is not exact */
    double value;
} saddle_number;

#endif
