#include "text/unicode.h"

#include "base/compiler.h"
#include <saddle/base.h>
#include <stdio.h>
#include <string.h>

bool saddle_is_utf8(const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t at = 0; (at += saddle_printable_span(text + at, length - at)) < length; at++) {
        bool is_c1_control = bytes[at] == 0xc2 && at + 1 < length && (bytes[at + 1] & 0xe0) == 0x80;
        if (bytes[at] >= 0x80 && !is_c1_control)
            return false;
        at += is_c1_control;
    }
    return true;
}

enum { FIRST_LATIN = 0xc0, CAPITAL_ALPHA = 0x391, SMALL_ALPHA = 0x3b1 };

/* The letter under each accent, from U+00C0 to U+017F. */
static const char latin[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
                            "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
                            "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",   "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",    "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega",
};

static const char *const signs[][2] = {
    {"ß", "ss"}, {"Æ", "AE"}, {"æ", "ae"},  {"Œ", "OE"},  {"œ", "oe"},  {"Þ", "Th"},
    {"þ", "th"}, {"−", "-"},  {"–", "-"},   {"—", "-"},   {"‘", "'"},   {"’", "'"},
    {"′", "'"},  {"“", "\""}, {"”", "\""},  {"…", "..."}, {"→", "->"},  {"←", "<-"},
    {"≤", "<="}, {"≥", ">="}, {"€", "EUR"}, {"£", "GBP"}, {"½", "1/2"},
};

ascii_spelling saddle_ascii_spelling(const char *text) {
    utf8_character first = utf8_decode(text);
    uint32_t code = first.code;
    ascii_spelling found = {.length = first.length, .code = code};
    if (code <= 0xa0) {
        found.text[0] = (char)(code > ' ' && code <= '~' ? code : ' ');
        return found;
    }
    for (size_t i = 0; i < SADDLE_LENGTH(signs); i++) {
        if (strncmp(text, signs[i][0], found.length) == 0) {
            snprintf(found.text, sizeof found.text, "%s", signs[i][1]);
            return found;
        }
    }
    uint32_t alpha = code < SMALL_ALPHA ? CAPITAL_ALPHA : SMALL_ALPHA;
    if (code - FIRST_LATIN < sizeof latin - 1) {
        found.text[0] = latin[code - FIRST_LATIN];
    } else if (code - alpha < SADDLE_LENGTH(greek)) {
        snprintf(found.text, sizeof found.text, "%s", greek[code - alpha]);
        found.text[0] = (char)(found.text[0] - (alpha == CAPITAL_ALPHA ? 'a' - 'A' : 0));
    } else if (code < 0x300 || code >= 0x370) {
        snprintf(found.text, sizeof found.text, "<U+%04X>", code & 0x1fffffU);
    }
    return found;
}
