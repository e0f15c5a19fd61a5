#include "formats/tree/python/detect.h"

#include "formats/tree/json_keys.h"
#include "formats/tree/python/code.h"
#include "text/words.h"

static const char table_keys[] =
    "matrix rows columns cols labels strategies row_labels column_labels row_payoffs";

typedef struct sign_finder {
    python_signs signs;
    int open, lists;
    char before; /* the last mark: an opening bracket, a comma or a colon */
} sign_finder;

/* Each returns where the token ends, or NULL if it is not Python's. */
static const char *pass_string(sign_finder *find, const char *text) {
    const char *end = saddle_python_string_end(text);
    if (!end)
        return NULL;
    size_t length = (size_t)(end - text - 2);
    char next = *saddle_python_after_gap(end);
    bool is_name = length > 0 && strspn(text + 1, "+-./0123456789eE% ") < length;
    is_name |= length > 0 && isalpha((unsigned char)text[1]);
    python_signs *signs = &find->signs;
    signs->single_quotes |= *text == '\'';
    if (next == ':') {
        signs->has_node_key |=
            signs->is_dict && length > 1 && saddle_json_key_named(text + 1, length);
        signs->has_children_key |= signs->is_dict && saddle_is_word(text + 1, length, "children");
        signs->has_table_key |= saddle_is_one_of(text + 1, length, table_keys);
        signs->outer_keys += find->open == 1;
        signs->inner_keys += find->open == 2;
    } else if (is_name && signs->is_dict) {
        signs->has_reference = true;
    } else if (is_name && next == ',' && find->before && strchr("[(", find->before)) {
        signs->named_lists = true;
        signs->named_root |= find->open == 1;
    }
    return end;
}

static const char *pass_opener(sign_finder *find, const char *text) {
    const char *inside = saddle_python_after_gap(text + 1);
    size_t digits = saddle_digit_count(inside);
    bool numbered = digits > 0 && inside[digits] == ':' && find->open == 0 && *text == '{' &&
                    text_starts_with_any(after_blanks(inside + digits + 1), "[(");
    find->signs.is_dict |= numbered || (*text == '{' && text_starts_with_any(inside, "'\""));
    find->signs.has_reference |= numbered;
    find->signs.nested_tuples |= ++find->open > 1;
    find->lists += *text != '(';
    find->signs.depth = FLINT_MAX(find->signs.depth, find->lists);
    return text + 1;
}

static const char *pass_token(sign_finder *find, const char *text) {
    if (text_starts_with_any(text, "'\""))
        return pass_string(find, text);
    if (text_starts_with_any(text, "[({"))
        return pass_opener(find, text);
    if (text_starts_with_any(text, "])}")) {
        find->open--;
        find->lists -= *text != ')';
        return text + 1;
    }
    if (text_starts(text, "dict(") && find->signs.assigns) {
        find->signs.is_dict = find->signs.has_reference = true;
        return NULL;
    }
    const char *end = text + python_name_length(text);
    if (end > text && (find->signs.assigns || find->signs.is_dict)) {
        find->signs.has_reference |= find->before && strchr("[(,", find->before) &&
                                     text_starts_with_any(saddle_python_after_gap(end), ",])");
        return end;
    }
    return *text && strchr("+-./0123456789eE,:", *text) ? text + 1 : NULL;
}

/* Other formats can look like a call or a setting, so those count only above an assignment that is
 * not indented under them. */
static const char *after_code(const char *text) {
    const char *at = text;
    bool in_main = false;
    python_code code;
    for (const char *end = NULL; (end = saddle_python_pass_code(at, &code));
         at = saddle_python_after_gap(end))
        in_main |= code.opens_main;
    return at > text && (in_main || at[-1] == '\n') && saddle_python_assignment_length(at) ? at
                                                                                           : text;
}

static bool is_only_comments(const char *text, const char *end) {
    for (; text < end && text_starts_with_any(text, " \t\n#/`");)
        text += text_starts_with_any(text, "#/`") ? strcspn(text, "\n") : 1;
    return text >= end;
}

python_signs saddle_python_signs(const char *text) {
    sign_finder find = {0};
    const char *start = text;
    text = after_code(saddle_python_after_gap(text));
    bool has_preamble = !is_only_comments(start, text);
    size_t assignment = saddle_python_assignment_length(text);
    find.signs.assigns = assignment > 0;
    for (size_t i = 0; assignment > 0 && i + 4 <= python_name_length(text); i++)
        find.signs.says_tree |= saddle_is_word(text + i, 4, "tree");
    text += assignment;
    if (!assignment && !text_starts_with_any(text, "[({"))
        return find.signs;
    do {
        const char *end = pass_token(&find, text);
        if (!end)
            break;
        find.before = *text;
        text = saddle_python_after_gap(end);
        assignment =
            find.open == 0 && find.signs.assigns ? saddle_python_assignment_length(text) : 0;
        text += assignment;
    } while (find.open > 0 || assignment > 0);
    find.signs.in_program = find.signs.assigns && find.open == 0 && find.before &&
                            strchr("])}", find.before) && (has_preamble || *text);
    find.signs.nested_tuples &= find.open == 0 && find.signs.depth == 0;
    return find.signs;
}

bool saddle_python_kind(const char *text, saddle_kind *kind) {
    python_signs signs = saddle_python_signs(text);
    *kind = SADDLE_KIND_TREE;
    if (signs.says_tree || signs.has_children_key)
        return true;
    signs.in_program = false; /* tables stand in programs too */
    if (!is_python_tree(signs) || signs.has_table_key)
        return false;
    if (signs.has_reference || signs.named_root)
        return true;
    bool has_rows = signs.is_dict && strstr(text, "[[");
    bool has_cells = signs.depth == 3 && signs.outer_keys > 1 && signs.inner_keys > 0 &&
                     signs.inner_keys % signs.outer_keys == 0;
    if (signs.depth <= 2 || has_rows || has_cells)
        *kind = SADDLE_KIND_AUTOMATIC;
    return signs.assigns || !has_rows;
}
