#ifndef SADDLE_TESTS_SNIPPET_GAME_H
#define SADDLE_TESTS_SNIPPET_GAME_H

#include <saddle/rules.h>

/* The manual's rules in C, with its reader of boards. */
saddle_game_spec snippet_spec(void);

#endif
