/* The words of a node in the tree notation, while it is not yet known what they name. */
#ifndef SADDLE_FORMATS_TREE_NOTATION_WORD_RUN_H
#define SADDLE_FORMATS_TREE_NOTATION_WORD_RUN_H

#include "formats/tree/draft/draft.h"

/* Words that stand together, joined by single spaces. */
typedef struct head_phrase {
    text_buffer text;
    size_t first_length;         /* of the first word; 0 if it was quoted or a number */
    size_t last_start, last_end; /* of the last word but a number; equal if it was quoted */
    size_t number_start;         /* of a number that ends the phrase */
    bool ends_in_number, is_quoted;
    bool doubtful; /* the number follows another, or a lone sign */
} head_phrase;

typedef enum word_kind { WORD_BARE, WORD_QUOTED, WORD_NUMBER } word_kind;

bool saddle_phrase_add(tree_draft *draft, head_phrase *wording, word_kind kind, const char *word,
                       size_t length);
/* Makes it a label of the open node, unless it is empty, and clears it. */
void saddle_phrase_put(tree_draft *draft, tree_column column, head_phrase *wording);

static inline void clear_phrase(head_phrase *wording) {
    *wording = (head_phrase){.text = {wording->text.items, 0, wording->text.capacity}};
}

static inline bool is_empty(const head_phrase *wording) {
    return wording->text.count == 0;
}

static inline bool is_only_a_number(const head_phrase *wording) {
    return wording->ends_in_number && wording->number_start == 0;
}

static inline void drop_from(head_phrase *wording, size_t start) {
    wording->text.count = start > 0 ? start - 1 : 0;
    wording->ends_in_number = false;
}

static inline bool is_keyword(const head_phrase *wording, size_t start, size_t end) {
    return end > start &&
           saddle_mover_keyword(wording->text.items + start, end - start) != MOVER_NONE;
}

static inline bool ends_in_keyword(const head_phrase *wording) {
    return !wording->ends_in_number && is_keyword(wording, wording->last_start, wording->last_end);
}

#endif
