/* A behaviour strategy as a table in CSV, which can be read back. */
#ifndef SADDLE_RENDER_EQUILIBRIA_STRATEGY_TABLE_H
#define SADDLE_RENDER_EQUILIBRIA_STRATEGY_TABLE_H

#include "analysis/solved_game.h"

void saddle_write_strategy_table(const solved_game *solved, FILE *out);

#endif
