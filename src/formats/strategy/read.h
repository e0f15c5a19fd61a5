/* Reading a strategy for a game: a table, or the JSON of a solution. */
#ifndef SADDLE_FORMATS_STRATEGY_READ_H
#define SADDLE_FORMATS_STRATEGY_READ_H

#include "sequence/given_strategy.h"

saddle_status saddle_read_strategy(const char *path, given_strategy *given, saddle_error *error);

#endif
