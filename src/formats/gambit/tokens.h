/* The tokens of Gambit's .efg and .nfg formats. Line breaks mean nothing in them, so each function
 * also skips the white space after what it reads. */
#ifndef SADDLE_FORMATS_GAMBIT_TOKENS_H
#define SADDLE_FORMATS_GAMBIT_TOKENS_H

#include "formats/text/scanner.h"
#include <stdint.h>

bool saddle_gambit_accept(saddle_scanner *in, const char *symbol);
/* `what` names the thing in a message if it is not there. */
bool saddle_gambit_symbol(saddle_scanner *in, const char *symbol, const char *what);
bool saddle_gambit_string(saddle_scanner *in, const char *what);
/* A string of any length, or an empty one if none comes next. */
bool saddle_gambit_comment(saddle_scanner *in);
bool saddle_gambit_whole_number(saddle_scanner *in, const char *what, uint32_t *number);
bool saddle_gambit_number(saddle_scanner *in, const char *what, fmpq *number);

/* Whether the text begins with those three letters, a version, and R or D. */
bool saddle_gambit_starts(const char *text, const char *letters);
/* Reads the format's three letters, its version and its R or D. */
bool saddle_gambit_signature(saddle_scanner *in, uint32_t version);

/* Reads a payoff for each player, with or without commas, and the closing brace. */
bool saddle_gambit_payoffs(saddle_scanner *in, int players, fmpq *payoffs);

#endif
