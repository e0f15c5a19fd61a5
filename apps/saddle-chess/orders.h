/* What a `go` command asks for. */
#ifndef SADDLE_CHESS_ORDERS_H
#define SADDLE_CHESS_ORDERS_H

#include "settings.h"
#include <saddle/play.h>

enum { DEEPEST = 200 };

typedef struct orders {
    saddle_budget budget;
    int mate; /* in so many moves; 0 for none */
    bool infinite, ponder;
    bool unlimited; /* nothing but `stop` is sure to end it */
    char *moves;    /* which the budget points to; the caller frees it */
} orders;

/* Takes what follows `go`. Words that it does not know are passed over, as UCI asks. */
orders orders_read(char *text, const saddle_position *position, const settings *chosen);

#endif
