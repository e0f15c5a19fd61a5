/* What was found in a continuous game, as JSON. The keys are those of a table whose strategies are
 * the actions that were found. */
#ifndef SADDLE_RENDER_CONTINUOUS_CONTINUOUS_JSON_H
#define SADDLE_RENDER_CONTINUOUS_CONTINUOUS_JSON_H

#include "analysis/solved_game.h"
#include "text/json.h"

/* The members of an object that the caller opens and closes. */
void saddle_json_continuous(json_writer *json, const solved_game *game);

#endif
