#include "text/spelling.h"

#include "base/error.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static int lower(char letter) {
    return tolower((unsigned char)letter);
}

bool saddle_within_edits(const char *a, const char *b, int edits) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    if ((!*a && !*b) || edits-- == 0)
        return !*a && !*b;
    bool swapped = *a && *b && lower(a[1]) == lower(*b) && lower(b[1]) == lower(*a);
    return (*a && saddle_within_edits(a + 1, b, edits)) ||
           (*b && saddle_within_edits(a, b + 1, edits)) ||
           (*a && *b && saddle_within_edits(a + 1, b + 1, edits)) ||
           (swapped && saddle_within_edits(a + 2, b + 2, edits));
}

guess saddle_guess_at(const char *typed, size_t length) {
    guess made = {0};
    if (length < sizeof made.typed)
        memcpy(made.typed, typed, length);
    return made;
}

/* What other programs and textbooks call a command or an option. */
static bool is_synonym(const char *typed, const char *word) {
    static const char *const synonyms[][2] = {
        {"minimax", "explain"}, {"alphabeta", "explain"}, {"alpha-beta", "explain"},
        {"nash", "solve"},      {"equilibria", "solve"},  {"analyse", "best"},
        {"analyze", "best"},    {"perft", "count"},       {"list", "games"},
        {"train", "learn"},     {"fen", "position"},      {"board", "position"},
        {"mate", "depth"},      {"difficulty", "level"},  {"movetime", "time"},
        {"hash", "memory"},     {"to", "format"},         {"o", "out"},
        {"min", "root"},        {"color", "side"},        {"colour", "side"}};
    for (size_t i = 0; i < SADDLE_LENGTH(synonyms); i++)
        if (strcasecmp(synonyms[i][0], typed) == 0)
            return strcmp(synonyms[i][1], word) == 0;
    return false;
}

/* A word is near if a third of the letters at most are edited, or if one begins the other. */
void saddle_guess_consider(guess *so_far, const char *word) {
    enum { SHORTEST_STEM = 3, MOST_EDITS = 6 };
    const char *typed = so_far->typed;
    int length = (int)strlen(typed);
    int stem = (int)strnlen(word, (size_t)length);
    int most = length / 3 < MOST_EDITS ? length / 3 : MOST_EDITS;
    int edits = 0;
    while (edits <= most && !saddle_within_edits(typed, word, edits))
        edits++;
    if (is_synonym(typed, word))
        edits = 1;
    else if (stem >= SHORTEST_STEM && strncasecmp(typed, word, (size_t)stem) == 0)
        edits = length + (int)strlen(word) - 2 * stem;
    else if (edits > most)
        return;
    if (!so_far->nearest || edits < so_far->edits) {
        so_far->nearest = word;
        so_far->edits = edits;
    }
}

phrase saddle_quoted(const char *name) {
    return saddle_phrase(*name == '\'' ? "%s" : "'%s'", name);
}

saddle_status saddle_suggest(saddle_error *error, const char *guessed) {
    if (guessed)
        saddle_error_append(error, ". Did you mean %s?", saddle_quoted(guessed).text);
    return SADDLE_BAD_INPUT;
}
