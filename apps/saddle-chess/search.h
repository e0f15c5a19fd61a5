/* One `go`, on a thread of its own, so that the GUI is still heard. */
#ifndef SADDLE_CHESS_SEARCH_H
#define SADDLE_CHESS_SEARCH_H

#include "orders.h"

typedef struct search search;

/* It takes over the orders, and answers with `bestmove` whatever happens. The opponent and the
 * position must be left alone until it is finished. NULL if it has already answered. */
search *search_start(saddle_opponent *opponent, const saddle_position *position, orders given);

/* These accept NULL. */
void search_stop(search *running);
void search_ponder_hit(search *running);
/* Waits for the answer, after stopping a search that would never give one, and frees it. */
void search_finish(search *running);

#endif
