/* What a `go` command asks for. */
#ifndef SADDLE_CHESS_GO_LIMITS_H
#define SADDLE_CHESS_GO_LIMITS_H

#include "options.h"
#include <saddle/play.h>

enum { MAX_DEPTH = 200 };

typedef struct go_limits {
    saddle_budget budget;
    int mate; /* in so many moves; 0 for none */
    bool infinite, ponder;
    bool unlimited; /* nothing but `stop` is sure to end it */
    char *moves;    /* which the budget points to; the caller frees it */
} go_limits;

/* Takes what follows `go`. Words that it does not know are passed over, as UCI asks. */
go_limits go_limits_read(char *text, const saddle_position *position, const option_values *options);

#endif
