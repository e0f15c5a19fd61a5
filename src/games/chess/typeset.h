/* What a web page or a book puts in place of a space and a hyphen. */
#ifndef SADDLE_GAMES_CHESS_TYPESET_H
#define SADDLE_GAMES_CHESS_TYPESET_H

#include <string.h>

#define HARD_SPACE "\xc2\xa0"
#define HARD_SPACE_LEAD "\xc2"
#define EN_DASH "\xe2\x80\x93"

/* The length of `mark` if the text begins with it, and otherwise 0. */
static inline size_t mark_at(const char *text, const char *mark) {
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

#endif
