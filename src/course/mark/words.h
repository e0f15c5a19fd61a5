/* One part of an answer as a list of words, whether it came as JSON or as a person typed it. */
#ifndef SADDLE_COURSE_MARK_WORDS_H
#define SADDLE_COURSE_MARK_WORDS_H

#include "exact/xalloc.h"
#include "text/phrase.h"

#include "base/string_set.h"
#include <jansson.h>

/* What stands between a word and the one before. */
typedef enum word_joint { JOINT_SPACE, JOINT_COMMA, JOINT_ARROW, JOINT_UNDER } word_joint;

typedef struct answer_word {
    char *text;
    size_t group;   /* it changes at a semicolon, and from one inner list to the next */
    bool is_nested; /* in an inner list */
    bool is_leaf;   /* as in "the leaf 3" */
    word_joint joint;
} answer_word;

typedef ARRAY(answer_word) word_list;

/* Adds a name that may have spaces or commas in it, and so is not to be split. */
void saddle_know_name(string_set *names, const char *name);

/* Commas, spaces, arrows, brackets, "=", and words such as "and" and "none" only separate. ≥ and ≤
 * are words. */
word_list saddle_answer_words(const json_t *given, const string_set *names);
void saddle_words_release(word_list *words);

/* Where the group of the word at `first` ends. */
size_t saddle_group_end(const word_list *words, size_t first);

/* -1 unless the word is a whole number from 0 up. */
int saddle_word_index(const char *word);

/* False unless the word is a number, which may be infinite. A decimal of two places or more may
 * have been rounded: `slack` is then half of its last place, or more for a double's many digits.
 * Otherwise it is 0. */
bool saddle_word_number(const char *word, fmpq *number, fmpq *slack);
/* Whether it is that number, or that number rounded. */
bool saddle_word_is(const char *word, const fmpq *number);

/* The first few, for a message; "nothing" for none. */
phrase saddle_words_shown(const word_list *words);

#endif
