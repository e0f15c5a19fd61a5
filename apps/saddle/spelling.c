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

void spelling_consider(spelling *guess, const char *word) {
    size_t length = strlen(word);
    if (guess->length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    int slips = count_slips(guess->typed, guess->length, word, length);
    size_t stem = length < guess->length ? length : guess->length;
    bool is_near = (size_t)slips * 3 <= guess->length ||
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
