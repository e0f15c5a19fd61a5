#include "text/words.h"

#include <ctype.h>

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

word_span saddle_first_word(const char *text) {
    while (*text && !is_letter(*text))
        text++;
    word_span found = {text, 0};
    while (is_letter(text[found.length]))
        found.length++;
    return found;
}

bool saddle_is_one_of(const char *text, size_t length, const char *list) {
    for (const char *end = list; *end; list = end + 1) {
        for (end = list; *end && *end != ' ';)
            end++;
        if (same_word((word_span){text, length}, (word_span){list, (size_t)(end - list)}))
            return true;
    }
    return false;
}
