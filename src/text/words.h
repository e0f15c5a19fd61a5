/* The words of a label or a heading, and lists of known words. Letter case never matters. */
#ifndef SADDLE_TEXT_WORDS_H
#define SADDLE_TEXT_WORDS_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

typedef struct word_span {
    const char *text;
    size_t length;
} word_span;

/* The first run of letters, where all that is not ASCII counts as one. Empty if there is none. */
word_span saddle_first_word(const char *text);

static inline word_span next_word(word_span before) {
    return saddle_first_word(before.text + before.length);
}

static inline bool same_word(word_span a, word_span b) {
    return a.length == b.length && strncasecmp(a.text, b.text, a.length) == 0;
}

/* `list` has one space between its words. */
bool saddle_is_one_of(const char *text, size_t length, const char *list);

/* As in has_extension(name, "csv tsv"). */
static inline bool has_extension(const char *name, const char *list) {
    const char *point = strrchr(name, '.');
    return point && saddle_is_one_of(point + 1, strlen(point + 1), list);
}

#endif
