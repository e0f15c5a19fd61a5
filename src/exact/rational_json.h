/* Exact numbers in JSON. They go in strings, so that no reader rounds them: "1/3", "2", "-inf". */
#ifndef SADDLE_EXACT_RATIONAL_JSON_H
#define SADDLE_EXACT_RATIONAL_JSON_H

#include "exact/rational.h"
#include "text/json.h"

/* Null for NULL. */
void saddle_json_rational(json_writer *json, const char *key, const fmpq *number);
void saddle_json_rationals(json_writer *json, const char *key, const fmpq *numbers, size_t count);
/* What is not `exact` is rounded, since its fraction would claim digits that it does not have. */
void saddle_json_amount(json_writer *json, const char *key, const fmpq *number, bool exact);
void saddle_json_amounts(json_writer *json, const char *key, const fmpq *numbers, size_t count,
                         bool exact);

/* For a game's own file, which people edit: a whole number that fits a double has no quotes, and
 * with `decimal` a number that has a short decimal form takes it. */
void saddle_json_payoff(json_writer *json, const char *key, const fmpq *number, bool decimal);

#endif
