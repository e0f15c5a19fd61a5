/* One `go`, which another thread can interrupt. */
#ifndef SADDLE_CHESS_SEARCH_H
#define SADDLE_CHESS_SEARCH_H

#include "go_limits.h"

typedef struct search search;

/* It takes over the limits. The opponent and the position must be left alone until it is freed. */
search *search_new(saddle_opponent *opponent, const saddle_position *position, go_limits given);
/* Thinks and reports until `bestmove` is due. The advice is NULL after a failure. */
const saddle_advice *search_run(search *running);

/* These accept NULL, and must be called one at a time. */
void search_stop(search *running);
void search_stop_if_endless(search *running);
void search_ponder_hit(search *running);
void search_free(search *running);

#endif
