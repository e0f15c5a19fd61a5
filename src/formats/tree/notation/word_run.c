#include "formats/tree/notation/word_run.h"

static bool ends_in_sign(const word_run *words) {
    size_t length = words->last_end - words->last_start;
    const char *word = length ? words->text.items + words->last_start : "";
    return (length == 1 && strchr("+-*/", *word)) ||
           (length == 3 && (text_starts(word, "−") || text_starts(word, "–")));
}

bool saddle_words_add(tree_draft *draft, word_run *words, word_kind kind, const char *word,
                      size_t length) {
    bool first = is_empty(words);
    if (words->text.count + length > SCANNER_LONGEST_TOKEN)
        return saddle_scan_check_text(draft->in, words->text.count + length);
    if (!first)
        buffer_add_text(&words->text, " ");
    saddle_buffer_add(&words->text, word, length);
    size_t start = words->text.count - length;
    words->ambiguous = kind == WORD_NUMBER && (words->ends_in_number || ends_in_sign(words));
    words->ends_in_number = kind == WORD_NUMBER;
    words->is_quoted = first && kind == WORD_QUOTED;
    if (first)
        words->first_length = kind == WORD_BARE ? length : 0;
    if (kind == WORD_NUMBER) {
        words->number_start = start;
    } else {
        words->last_start = start;
        words->last_end = kind == WORD_BARE ? start + length : start;
    }
    return true;
}

void saddle_words_put(tree_draft *draft, tree_column column, word_run *words) {
    if (!is_empty(words))
        tree_put_open(draft->tree, column,
                      saddle_tree_add_label(draft->tree, words->text.items, words->text.count));
    clear_words(words);
}
