#include "formats/tree/python/parser.h"

#include "formats/text/number_commas.h"

static void skip_gap(saddle_scanner *in) {
    /* The window may end inside a comment, so they go a line at a time where they can. */
    saddle_scan_gap(in);
    scan_skip(in, (size_t)(saddle_python_after_gap(in->at) - in->at));
}

static python_value new_value(python_text *python, python_kind kind, text_place place,
                              const char *text, size_t length) {
    return (python_value){.kind = kind,
                          .size = 1,
                          .text = buffer_add_string(&python->texts, text, length),
                          .place = place};
}

void saddle_python_skip_code(tree_draft *draft, python_text *python) {
    saddle_scanner *in = draft->in;
    python_code code;
    const char *end = NULL;
    for (skip_gap(in); (end = saddle_python_pass_code(in->at, &code)); skip_gap(in)) {
        if (code.hint) {
            draft->turn_hint = saddle_phrase("%.*s", (int)python_name_length(code.hint), code.hint);
            draft->turn_hint_place = in->place;
        }
        if (python)
            python->has_code = true;
        for (int i = 0; python && i < code.name_count; i++)
            array_xpush(python->names, new_value(python, PYTHON_STRING, in->place, code.names[i],
                                                 python_name_length(code.names[i])));
        scan_skip(in, (size_t)(end - in->at));
    }
}

typedef struct python_parser {
    tree_draft *draft;
    saddle_scanner *in;
    python_text *python;
} python_parser;

static bool add_value(python_parser *parser, python_kind kind, text_place place, const char *text,
                      size_t length) {
    python_text *python = parser->python;
    if (python->values.count == TREE_MAX_NODES)
        return saddle_scan_fail(parser->in, place,
                                "the text is past the limit of 100 million values");
    array_xpush(python->values, new_value(python, kind, place, text, length));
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
    rational_reading reading = saddle_rational_read(in->at, '.', parser->draft->numbers);
    in->saw_decimal |= reading.decimal;
    return reading.length > 0 && !reading.fault
               ? take(parser, PYTHON_NUMBER, reading.length)
               : saddle_scan_number(in, "a number, a name or a list", parser->draft->numbers);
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
    saddle_python_skip_code(parser->draft, parser->python);
    return true;
}

bool saddle_python_parse(tree_draft *draft, python_text *python) {
    saddle_scanner *in = draft->in;
    python_parser parser = {.draft = draft, .in = in, .python = python};
    saddle_python_skip_code(draft, python);
    bool read = add_value(&parser, PYTHON_DICT, in->place, "", 0);
    do
        read = read && read_statement(&parser);
    while (read && *in->at);
    return read;
}

void saddle_python_release(python_text *python) {
    free(python->values.items);
    free(python->texts.items);
    free(python->names.items);
}
