#include "formats/head_phrase.h"

static bool ends_in_sign(const head_phrase *phrase) {
    size_t length = phrase->last_end - phrase->last_start;
    const char *word = length ? phrase->text.items + phrase->last_start : "";
    return (length == 1 && strchr("+-*/", *word)) ||
           (length == 3 && (text_starts(word, "−") || text_starts(word, "–")));
}

bool saddle_phrase_add(tree_draft *draft, head_phrase *phrase, word_kind kind, const char *word,
                       size_t length) {
    bool first = is_empty(phrase);
    if (phrase->text.count + length > SCANNER_LONGEST_TOKEN)
        return saddle_scan_check_text(draft->in, phrase->text.count + length);
    if ((!first && !saddle_buffer_add(&phrase->text, " ", 1)) ||
        !saddle_buffer_add(&phrase->text, word, length))
        return saddle_scan_out_of_memory(draft->in);
    size_t start = phrase->text.count - length;
    phrase->doubtful = kind == WORD_NUMBER && (phrase->ends_in_number || ends_in_sign(phrase));
    phrase->ends_in_number = kind == WORD_NUMBER;
    phrase->is_quoted = first && kind == WORD_QUOTED;
    if (first)
        phrase->first_length = kind == WORD_BARE ? length : 0;
    if (kind == WORD_NUMBER) {
        phrase->number_start = start;
    } else {
        phrase->last_start = start;
        phrase->last_end = kind == WORD_BARE ? start + length : start;
    }
    return true;
}

void saddle_phrase_put(tree_draft *draft, tree_column column, head_phrase *phrase) {
    if (!is_empty(phrase))
        tree_put_open(draft->tree, column,
                      saddle_tree_add_label(draft->tree, phrase->text.items, phrase->text.count));
    clear_phrase(phrase);
}
