/* Equilibria as JSON. */
#ifndef SADDLE_RENDER_EQUILIBRIA_EQUILIBRIA_JSON_H
#define SADDLE_RENDER_EQUILIBRIA_EQUILIBRIA_JSON_H

#include "analysis/solved_game.h"
#include "text/json.h"

/* The members of an object that the caller opens and closes. */
void saddle_json_equilibria(json_writer *json, const solved_game *solved);

#endif
