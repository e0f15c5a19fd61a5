#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 31, SHORTEST_STEM = 3 };

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* A slip is a letter that is wrong, missing, added, or swapped with its neighbour. */
static int count_slips(const char *a, size_t a_length, const char *b, size_t b_length) {
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = (int)(i + j);
                continue;
            }
            slips[i][j] = least(slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                                1 + least(slips[i - 1][j], slips[i][j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                slips[i][j] = least(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    }
    return slips[a_length][b_length];
}

spelling spelling_of(const char *typed, size_t length) {
    return (spelling){.typed = typed, .length = length};
}

/* What other programs and textbooks call a command or an option. */
static bool is_other_name(const spelling *guess, const char *word) {
    static const char *const names[][2] = {
        {"minimax", "explain"}, {"alphabeta", "explain"}, {"alpha-beta", "explain"},
        {"nash", "solve"},      {"equilibria", "solve"},  {"analyse", "best"},
        {"analyze", "best"},    {"perft", "count"},       {"list", "games"},
        {"train", "learn"},     {"fen", "position"},      {"board", "position"},
        {"mate", "depth"},      {"difficulty", "level"},  {"movetime", "time"},
        {"hash", "memory"},     {"to", "format"},         {"o", "out"},
        {"-v", "--version"},    {"min", "root"},          {"color", "side"},
        {"colour", "side"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strlen(names[i][0]) == guess->length &&
            strncasecmp(names[i][0], guess->typed, guess->length) == 0)
            return strcmp(names[i][1], word) == 0;
    return false;
}

void spelling_consider(spelling *guess, const char *word) {
    size_t length = strlen(word);
    if (guess->length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    bool is_synonym = is_other_name(guess, word);
    int slips = is_synonym ? 1 : count_slips(guess->typed, guess->length, word, length);
    size_t stem = length < guess->length ? length : guess->length;
    bool is_near = is_synonym || (size_t)slips * 3 <= guess->length ||
                   (stem >= SHORTEST_STEM && strncasecmp(guess->typed, word, stem) == 0);
    if (is_near && (!guess->nearest || slips < guess->slips)) {
        guess->nearest = word;
        guess->slips = slips;
    }
}

void spelling_suggest(const spelling *guess, const char *prefix) {
    if (guess->nearest)
        fprintf(stderr, "Did you mean '%s%s'?\n", prefix, guess->nearest);
}
