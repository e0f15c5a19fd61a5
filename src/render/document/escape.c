#include "render/document/escape.h"

#include "text/phrase.h"
#include <string.h>

typedef struct replacement {
    const char *character, *escaped;
} replacement;

static void escape(FILE *out, const char *text, size_t length, const replacement *table) {
    for (size_t at = 0; at < length && text[at]; at += character_length(text + at)) {
        size_t bytes = character_length(text + at);
        const replacement *found = table;
        while (found->character && strncmp(text + at, found->character, bytes) != 0)
            found++;
        if (found->character)
            fputs(found->escaped, out);
        else
            fwrite(text + at, 1, bytes, out);
    }
}

void saddle_escape_xml(FILE *out, const char *text, size_t length) {
    static const replacement table[] = {
        {"&", "&amp;"},   {"<", "&lt;"},  {">", "&gt;"},
        {"\"", "&quot;"}, {"'", "&#39;"}, {NULL, NULL},
    };
    escape(out, text, length, table);
}

void saddle_escape_dot(FILE *out, const char *text, size_t length) {
    /* Graphviz reads HTML entities even in a plain label. */
    static const replacement table[] = {
        {"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\n"}, {NULL, NULL},
    };
    escape(out, text, length, table);
}
