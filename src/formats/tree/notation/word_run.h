/* The words of a node in the tree notation, while it is not yet known what they name. */
#ifndef SADDLE_FORMATS_TREE_NOTATION_WORD_RUN_H
#define SADDLE_FORMATS_TREE_NOTATION_WORD_RUN_H

#include "formats/tree/draft/draft.h"

/* Words that stand together, joined by single spaces. */
typedef struct word_run {
    text_buffer text;
    size_t first_length;         /* of the first word; 0 if it was quoted or a number */
    size_t last_start, last_end; /* of the last word but a number; equal if it was quoted */
    size_t number_start;         /* of a number that ends the run */
    bool ends_in_number, is_quoted;
    bool ambiguous; /* the number follows another, or a lone sign */
} word_run;

typedef enum word_kind { WORD_BARE, WORD_QUOTED, WORD_NUMBER } word_kind;

bool saddle_words_add(tree_draft *draft, word_run *words, word_kind kind, const char *word,
                      size_t length);
/* Makes it a label of the open node, unless it is empty, and clears it. */
void saddle_words_put(tree_draft *draft, tree_column column, word_run *words);

static inline void clear_words(word_run *words) {
    *words = (word_run){.text = {words->text.items, 0, words->text.capacity}};
}

static inline bool is_empty(const word_run *words) {
    return words->text.count == 0;
}

static inline bool is_only_a_number(const word_run *words) {
    return words->ends_in_number && words->number_start == 0;
}

static inline void drop_from(word_run *words, size_t start) {
    words->text.count = start > 0 ? start - 1 : 0;
    words->ends_in_number = false;
}

static inline bool is_keyword(const word_run *words, size_t start, size_t end) {
    return end > start &&
           saddle_mover_keyword(words->text.items + start, end - start) != MOVER_NONE;
}

static inline bool ends_in_keyword(const word_run *words) {
    return !words->ends_in_number && is_keyword(words, words->last_start, words->last_end);
}

#endif
