/* What the engine keeps between commands. Each part is made when it is first needed. */
#ifndef SADDLE_CHESS_ENGINE_H
#define SADDLE_CHESS_ENGINE_H

#include "search.h"

typedef struct engine {
    settings chosen;
    char *board, *moves; /* of the last `position` */
    saddle_game *game;
    saddle_position *position;
    saddle_opponent *opponent;
    search *running;
} engine;

/* `text` is what follows the name of the command. Any that would disturb a search waits for it. */
void engine_get_ready(engine *state);
void engine_set_option(engine *state, char *text);
void engine_new_game(engine *state);
void engine_set_position(engine *state, char *text);
void engine_go(engine *state, char *text);
void engine_draw(engine *state);
void engine_release(engine *state);

/* Searches a fixed list of positions, and prints the nodes, which any change to the search or the
 * evaluation alters (bench.c). Returns whether it could. */
bool run_bench(const char *depth);

#endif
