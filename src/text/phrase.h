/* Short pieces of text for people, in which users' labels are safe to show. */
#ifndef SADDLE_TEXT_PHRASE_H
#define SADDLE_TEXT_PHRASE_H

#include "base/text.h"
#include "text/unicode.h"
#include <stdio.h>

/* Returned by value, so that a call can stand in printf's arguments. One too long ends in …. */
typedef struct phrase {
    char text[256];
} phrase;

/* A few sentences, written through a saddle_text. */
typedef struct paragraph {
    char text[8192];
} paragraph;

static inline saddle_text paragraph_start(paragraph *into) {
    into->text[0] = '\0';
    return (saddle_text){.buffer = into->text, .size = sizeof into->text};
}

phrase saddle_phrase(const char *format, ...) SADDLE_PRINTF(1);
/* Control characters become spaces, and it is cut to so many columns. */
phrase saddle_phrase_clipped(const char *label, int columns);

static inline phrase phrase_label(const char *label) {
    enum { MOST_COLUMNS = 80 };
    return saddle_phrase_clipped(label, MOST_COLUMNS);
}

/* The name, with "Player" before it if it is only a number. */
phrase saddle_phrase_player(phrase name);
/* "1,234" */
phrase saddle_phrase_number(uint64_t number);
/* "1 leaf", "1,234 leaves" */
phrase saddle_phrase_count(uint64_t number, const char *one, const char *many);
/* "12 ms", "3.4 s", "1:02:03" */
phrase saddle_phrase_duration(double seconds);

/* What comes before item `index` of `count` in a list: "", ", " or " and ". */
const char *saddle_list_joint(size_t index, size_t count);

/* Its width in a terminal, where East Asian characters take two columns and accents none. */
int saddle_columns(const char *text, size_t length);

static inline int columns_of(const char *text) {
    return saddle_columns(text, SIZE_MAX);
}

/* Takes the next line of at most `columns` from `*text`, breaking at a space if there is one, and
 * returns its length. `*text` moves to the line after. */
size_t saddle_take_line(const char **text, int columns);

typedef struct text_line {
    const char *start, *rest;
    size_t length;
} text_line;

static inline bool text_line_next(text_line *line, int columns) {
    line->start = line->rest;
    line->length = saddle_take_line(&line->rest, columns);
    return *line->start != '\0';
}

#define FOR_LINES(line, text, columns)                                                             \
    for (text_line line = {.rest = (text)}; text_line_next(&(line), columns);)

/* Prints sentences from column `indent`, where the cursor already is, and ends the last line. */
void saddle_print_wrapped_to(FILE *out, const char *text, int indent, int page_columns);
/* Prints the text, and spaces up to so many columns: before it if they are negative. */
void saddle_print_padded(FILE *out, const char *text, int columns);

enum { PAGE_COLUMNS = 100, TERMINAL_COLUMNS = 79 };

static inline void saddle_print_wrapped(FILE *out, const char *text, int indent) {
    saddle_print_wrapped_to(out, text, indent, PAGE_COLUMNS);
}

#endif
