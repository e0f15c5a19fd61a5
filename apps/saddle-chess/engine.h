/* What the engine keeps between commands. Each part is made when it is first needed. */
#ifndef SADDLE_CHESS_ENGINE_H
#define SADDLE_CHESS_ENGINE_H

#include "search.h"
#include <stdatomic.h>

typedef struct engine {
    option_values options;
    char *board, *moves; /* of the last `position` */
    saddle_game *game;
    saddle_position *position;
    saddle_opponent *opponent;
} engine;

/* `text` is what follows the name of the command. None but `draw` may come during a search. */
void engine_get_ready(engine *state);
void engine_set_option(engine *state, char *text);
void engine_new_game(engine *state);
void engine_set_position(engine *state, char *text);
/* A search that is ready to run, or NULL after saying why there is none. */
search *engine_go(engine *state, char *text);
void engine_draw(engine *state);
void engine_release(engine *state);

/* Searches a fixed list of positions, and prints the nodes, which any change to the search or the
 * evaluation alters (bench.c). Returns whether it got to the end. */
bool run_bench(const char *depth, const atomic_bool *stopped);

#endif
