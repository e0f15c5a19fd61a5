/* Selective search for rules that do not ask for it. A network brings what it needs: a good order
 * of moves, and the scale of its evaluations. */
#ifndef SADDLE_SEARCH_PLAY_SELECTIVE_H
#define SADDLE_SEARCH_PLAY_SELECTIVE_H

#include "search/play/search_stack.h"

/* As an engine's `search`. */
bool saddle_play_search_selectively(play_stack *stack);

#endif
