/* Guessing which word a mistyped one was meant to be. Letter case is ignored. */
#ifndef SADDLE_TEXT_SPELLING_H
#define SADDLE_TEXT_SPELLING_H

#include "text/phrase.h"
#include <saddle/base.h>

/* Whether so many edits, which should be few, turn one into the other. An edit drops, adds or
 * changes a letter, or swaps two (Damerau, 1964). */
bool saddle_within_edits(const char *a, const char *b, int edits);

typedef struct guess {
    char typed[32];      /* empty if it was longer */
    const char *nearest; /* NULL while none is near enough */
    int edits;
} guess;

guess saddle_guess_at(const char *typed, size_t length);
void saddle_guess_consider(guess *so_far, const char *word);
/* In quotes, unless a front end has spelled it so. */
phrase saddle_quoted(const char *name);
/* Ends a message with a guess, and returns SADDLE_BAD_INPUT. */
saddle_status saddle_suggest(saddle_error *error, const char *guessed);

#endif
