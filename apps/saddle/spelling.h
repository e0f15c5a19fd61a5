/* Guessing which word a mistyped one was meant to be. */
#ifndef SADDLE_APP_SPELLING_H
#define SADDLE_APP_SPELLING_H

#include <stddef.h>

typedef struct spelling {
    const char *typed;
    size_t length;
    const char *nearest; /* NULL while none is near enough */
    int slips;
} spelling;

spelling spelling_of(const char *typed, size_t length);
void spelling_consider(spelling *guess, const char *word);
/* Prints the guess on standard error, if there is one, with `prefix` before it. */
void spelling_suggest(const spelling *guess, const char *prefix);

#endif
