/* Python's literals, and assignments of them. */
#include "formats/tree/python/parser.h"
#include "base/text.h"
#include "formats/text/number_commas.h"
#include "formats/tree/readers.h"

/* Past white space, comments, fences, docstrings and imports. */
static const char *after_remarks(const char *text) {
    for (;;) {
        text = after_blanks(text + strspn(text, " \t\n"));
        const char *quotes = text_starts(text, "\"\"\"") ? "\"\"\"" : "'''";
        const char *end = text_starts(text, quotes) ? strstr(text + 3, quotes) : NULL;
        bool imports = (text_starts(text, "import ") || text_starts(text, "from ")) &&
                       !text_starts_with_any(text + strcspn(text, "=[({:>\n"), "=[({:>");
        if (end)
            text = end + 3;
        else if (imports || *text == '#' || text_starts(text, "//") || text_starts(text, "```"))
            text += strcspn(text, "\n");
        else if (*text != '\n')
            return text;
    }
}

size_t saddle_python_assignment_length(const char *text) {
    const char *at = after_blanks(text + python_name_length(text));
    if (*at == ':')
        at += strcspn(at, "=\n{('\"");
    if (python_name_length(text) == 0 || *at != '=')
        return 0;
    at = after_blanks(at + 1);
    return text_starts_with_any(at, "[({") || text_starts(at, "dict(") ? (size_t)(at - text) : 0;
}

static void skip_remarks(saddle_scanner *in) {
    /* The window may end inside a remark, so they go a line at a time where they can. */
    saddle_scan_gap(in);
    scan_skip(in, (size_t)(after_remarks(in->at) - in->at));
}

typedef struct sign_finder {
    python_signs signs;
    int open, lists;
    char before; /* the last mark: an opening bracket, a comma or a colon */
} sign_finder;

static bool is_table_key(const char *key, size_t length) {
    static const char *const keys[] = {"matrix",     "rows",          "columns",
                                       "cols",       "labels",        "strategies",
                                       "row_labels", "column_labels", "row_payoffs"};
    for (size_t i = 0; i < SADDLE_LENGTH(keys); i++)
        if (saddle_is_word(key, length, keys[i]))
            return true;
    return false;
}

/* Each returns where the token ends, or NULL if it is not Python's. */
static const char *pass_string(sign_finder *find, const char *text) {
    const char *end = saddle_python_string_end(text);
    if (!end)
        return NULL;
    size_t length = (size_t)(end - text - 2);
    char next = *after_remarks(end);
    bool is_name = length > 0 && strspn(text + 1, "+-./0123456789eE% ") < length;
    is_name |= length > 0 && isalpha((unsigned char)text[1]);
    python_signs *signs = &find->signs;
    signs->single_quotes |= *text == '\'';
    if (next == ':') {
        signs->has_node_key |= signs->is_dict && length > 1 && saddle_is_json_key(text + 1, length);
        signs->has_children_key |= signs->is_dict && saddle_is_word(text + 1, length, "children");
        signs->has_table_key |= is_table_key(text + 1, length);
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
    const char *inside = after_remarks(text + 1);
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
                                     text_starts_with_any(after_remarks(end), ",])");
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
         at = after_remarks(end))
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
    text = after_code(after_remarks(text));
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
        text = after_remarks(end);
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

static bool keep_word(saddle_scanner *in, python_text *python, const char *word,
                      python_value *kept) {
    *kept = (python_value){
        .kind = PYTHON_STRING, .size = 1, .text = python->texts.count, .place = in->place};
    if (!saddle_buffer_add(&python->texts, word, python_name_length(word)))
        return saddle_scan_out_of_memory(in);
    python->texts.count++;
    return true;
}

bool saddle_python_skip_code(saddle_scanner *in, python_text *python) {
    python_code code;
    python_value name;
    const char *end = NULL;
    for (skip_remarks(in); (end = saddle_python_pass_code(in->at, &code)); skip_remarks(in)) {
        python->has_code = true;
        if (code.hint && !keep_word(in, python, code.hint, &python->hint))
            return false;
        for (int i = 0; i < code.name_count; i++)
            if (!keep_word(in, python, code.names[i], &name) || !array_push(python->names, name))
                return saddle_scan_out_of_memory(in);
        scan_skip(in, (size_t)(end - in->at));
    }
    return true;
}

bool saddle_python_question_turns(const python_text *python, const tree_draft *draft,
                                  saddle_root root) {
    return !python->hint.place.line || root != SADDLE_ROOT_AS_GIVEN || draft->mentions.count > 0 ||
           saddle_scan_fail(draft->in, python->hint.place,
                            "with '%.*s', the program may not mean that Max moves first and Min "
                            "replies; say who moves first, or leave this statement out",
                            SADDLE_QUOTED(python->texts.items + python->hint.text));
}

typedef struct python_parser {
    saddle_scanner *in;
    python_text *python;
    fmpq_t number;
} python_parser;

static bool add_value(python_parser *parser, python_kind kind, text_place place, const char *text,
                      size_t length) {
    python_text *python = parser->python;
    python_value value = {.kind = kind, .size = 1, .text = python->texts.count, .place = place};
    if (python->values.count == TREE_MAX_NODES)
        return saddle_scan_fail(parser->in, place,
                                "the text is past the limit of 100 million values");
    if (!saddle_buffer_add(&python->texts, text, length) || !array_push(python->values, value))
        return saddle_scan_out_of_memory(parser->in);
    python->texts.count++;
    return true;
}

static bool take(python_parser *parser, python_kind kind, size_t length) {
    saddle_scanner *in = parser->in;
    if (!saddle_scan_check_text(in, length) || !add_value(parser, kind, in->place, in->at, length))
        return false;
    scan_skip(in, length);
    return true;
}

static bool read_value(python_parser *parser, int depth);

/* `joint` stands between a key and its value; NULL if there are no keys. */
static bool read_items(python_parser *parser, python_kind kind, const char *closer,
                       const char *joint, int depth) {
    saddle_scanner *in = parser->in;
    python_text *python = parser->python;
    size_t index = python->values.count;
    uint32_t count = 0;
    if (!add_value(parser, kind, in->place, "", 0))
        return false;
    scan_skip(in, strcspn(in->at, "[({") + 1);
    if (!saddle_check_commas(in))
        return false;
    for (bool separated = true; !scan_symbol(in, closer); separated = scan_symbol(in, ",")) {
        if (!separated)
            return saddle_scan_expected(in, "',' or '%s'", closer);
        if (!read_value(parser, depth + 1))
            return false;
        saddle_scan_gap(in);
        /* A set holds children as well as a list does. */
        if (count == 0 && *closer == '}' && text_starts_with_any(in->at, ",}")) {
            python->values.items[index].kind = PYTHON_LIST;
            joint = NULL;
        }
        if (joint && !scan_symbol(in, joint))
            return saddle_scan_expected(in, "'%s'", joint);
        if (joint && !read_value(parser, depth + 1))
            return false;
        count++;
    }
    python->values.items[index].count = count;
    python->values.items[index].size = (uint32_t)(python->values.count - index);
    return true;
}

static bool read_value(python_parser *parser, int depth) {
    saddle_scanner *in = parser->in;
    text_place place = in->place;
    if (depth > PYTHON_MAX_DEPTH)
        return saddle_scan_fail(in, place, "the brackets are past the limit of %d levels",
                                PYTHON_MAX_DEPTH);
    if (*in->at == '[')
        return read_items(parser, PYTHON_LIST, "]", NULL, depth);
    if (*in->at == '(')
        return read_items(parser, PYTHON_TUPLE, ")", NULL, depth);
    if (*in->at == '{')
        return read_items(parser, PYTHON_DICT, "}", ":", depth);
    if (text_starts(in->at, "dict("))
        return read_items(parser, PYTHON_DICT, ")", "=", depth);
    if (saddle_starts_quoted(in->at))
        return saddle_scan_json_string(in) &&
               add_value(parser, PYTHON_STRING, place, in->text.items, strlen(in->text.items));
    size_t name = python_name_length(in->at);
    if (name > 0 && !text_starts_with_any(in->at + name, "(."))
        return take(parser, PYTHON_VARIABLE, name);
    rational_reading reading = saddle_rational_read(in->at, '.', parser->number);
    in->saw_decimal |= reading.decimal;
    return reading.length > 0 && !reading.fault
               ? take(parser, PYTHON_NUMBER, reading.length)
               : saddle_scan_number(in, "a number, a name or a list", parser->number);
}

static bool read_statement(python_parser *parser) {
    saddle_scanner *in = parser->in;
    size_t assignment = saddle_python_assignment_length(in->at);
    if (!assignment && parser->python->values.count > 1)
        return saddle_scan_expected(
            in, "the end of the tree, since a program cannot be run and this may change it");
    if (!add_value(parser, PYTHON_VARIABLE, in->place, in->at,
                   assignment ? python_name_length(in->at) : 0))
        return false;
    scan_skip(in, assignment);
    if (!read_value(parser, 0))
        return false;
    scan_symbol(in, ";");
    parser->python->values.items[0].count++;
    return saddle_python_skip_code(in, parser->python);
}

bool saddle_python_parse(saddle_scanner *in, python_text *python) {
    python_parser parser = {.in = in, .python = python};
    fmpq_init(parser.number);
    bool read =
        saddle_python_skip_code(in, python) && add_value(&parser, PYTHON_DICT, in->place, "", 0);
    do
        read = read && read_statement(&parser);
    while (read && *in->at);
    fmpq_clear(parser.number);
    return read;
}

void saddle_python_release(python_text *python) {
    free(python->values.items);
    free(python->texts.items);
    free(python->names.items);
}
