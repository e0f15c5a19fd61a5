#include "formats/tree/notation/word_run.h"

static bool ends_in_sign(const head_phrase *wording) {
    size_t length = wording->last_end - wording->last_start;
    const char *word = length ? wording->text.items + wording->last_start : "";
    return (length == 1 && strchr("+-*/", *word)) ||
           (length == 3 && (text_starts(word, "−") || text_starts(word, "–")));
}

bool saddle_phrase_add(tree_draft *draft, head_phrase *wording, word_kind kind, const char *word,
                       size_t length) {
    bool first = is_empty(wording);
    if (wording->text.count + length > SCANNER_LONGEST_TOKEN)
        return saddle_scan_check_text(draft->in, wording->text.count + length);
    if ((!first && !saddle_buffer_add(&wording->text, " ", 1)) ||
        !saddle_buffer_add(&wording->text, word, length))
        return saddle_scan_out_of_memory(draft->in);
    size_t start = wording->text.count - length;
    wording->doubtful = kind == WORD_NUMBER && (wording->ends_in_number || ends_in_sign(wording));
    wording->ends_in_number = kind == WORD_NUMBER;
    wording->is_quoted = first && kind == WORD_QUOTED;
    if (first)
        wording->first_length = kind == WORD_BARE ? length : 0;
    if (kind == WORD_NUMBER) {
        wording->number_start = start;
    } else {
        wording->last_start = start;
        wording->last_end = kind == WORD_BARE ? start + length : start;
    }
    return true;
}

void saddle_phrase_put(tree_draft *draft, tree_column column, head_phrase *wording) {
    if (!is_empty(wording))
        tree_put_open(draft->tree, column,
                      saddle_tree_add_label(draft->tree, wording->text.items, wording->text.count));
    clear_phrase(wording);
}
