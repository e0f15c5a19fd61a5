/* What several reports on tables have in their JSON. */
#ifndef SADDLE_RENDER_MATRIX_JSON_PARTS_H
#define SADDLE_RENDER_MATRIX_JSON_PARTS_H

#include "exact/rational_json.h"
#include "matrix/mix.h"
#include <saddle/equilibria.h>

/* Its probabilities. */
void saddle_json_mix(json_writer *json, const char *key, const mix *strategy, bool exact);
/* Each player's strategy in the cell. */
void saddle_json_cell(json_writer *json, const char *key, const saddle_matrix *matrix, slong cell);
/* In a string, as exact numbers are, so that a key's type does not depend on the game. */
void saddle_json_decimal(json_writer *json, const char *key, double number, int digits);
/* The members "exact", "complete", "stopped" and "method". */
void saddle_json_search(json_writer *json, const saddle_equilibria *found, const char *method);

#endif
