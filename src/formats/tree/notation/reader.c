/* The tree notation: nested lists, formulas and indented outlines, in any mixture. This file finds
 * the shape of the tree, and node_head.c reads each node. */
#include "formats/text/number_commas.h"
#include "formats/tree/notation/ambiguity.h"
#include "formats/tree/python/detect.h"
#include "formats/tree/readers.h"
#include <strings.h>

enum { UNKNOWN_INDENT = -1 };

typedef struct open_line {
    long indent, child_indent;
} open_line;

typedef struct open_bracket {
    text_place bracket_place;
    char closer;
} open_bracket;

typedef struct notation_reader {
    tree_draft *draft;
    saddle_scanner *in;
    node_head head;
    ambiguity_check check;
    ARRAY(open_line) lines;
    ARRAY(open_bracket) brackets;
    long indent;       /* of the line about to be read */
    char indented_by;  /* a space or a tab, once a line has begun with one */
    bool has_headline; /* the title was a plain line, so a bare leaf after it is suspect */
} notation_reader;

/* The length of a bullet, or of a piece of the lines in a drawn tree; 0 if there is none. */
static size_t decoration_at(const char *text) {
    bool box_drawing = text[0] == '\xe2' && (text[1] == '\x94' || text[1] == '\x95') && text[2];
    if (box_drawing || text_starts(text, "•") || text_starts(text, "◦"))
        return 3;
    /* Without a space after it, a dash is a minus. */
    size_t length = strspn(text, "|+`\\*-");
    if (text_starts(text, "```"))
        return 0;
    return blank_at(text + length) || text[length] == '\n' ? length : 0;
}

/* Skips empty lines and the next one's indentation, bullets included. */
static bool go_to_next_line(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    char first = '\0';
    do {
        first = *in->at;
        while (blank_at(in->at) || decoration_at(in->at))
            scan_skip(in, blank_at(in->at) + decoration_at(in->at));
        reader->indent = in->place.column;
        if (ends_line(in->at))
            scan_to_line_end(in);
    } while (scan_accept(in, "\n"));
    if (!*in->at || (first != ' ' && first != '\t'))
        return true;
    if (reader->indented_by && reader->indented_by != first)
        return SCAN_FAIL(in, "some lines are indented with tabs and others with spaces, so the "
                             "levels are unclear; use one or the other");
    reader->indented_by = first;
    return true;
}

static bool end_line(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    scan_blanks(in);
    if (text_starts_with_any(in->at, ",;") && ends_line(after_blanks(in->at + 1)))
        scan_skip(in, (size_t)(after_blanks(in->at + 1) - in->at));
    if (!ends_line(in->at))
        return saddle_scan_expected(in, "the end of the line%s",
                                    *in->at == ',' ? " (several leaves go in [ ], payoffs in ( ), "
                                                     "and a decimal takes a point)"
                                                   : "");
    scan_to_line_end(in);
    scan_accept(in, "\n");
    return go_to_next_line(reader);
}

/* Reads a quoted string, or else the text up to one of `stops`, into the scanner's `text`. */
static bool read_field(saddle_scanner *in, const char *stops) {
    scan_blanks(in);
    size_t length = strcspn(in->at, stops);
    if (*in->at == '"' || text_starts(in->at, "“"))
        return saddle_scan_quoted(in);
    while (length > 0 && strchr(" \t", in->at[length - 1]))
        length--;
    return saddle_scan_take(in, length);
}

static bool read_text_line(notation_reader *reader, label_id *label) {
    if (!read_field(reader->in, "\n"))
        return false;
    *label = scanned_label(reader->in, reader->draft->tree);
    return end_line(reader);
}

/* As in "players: 2" and "players: Ann and Bob". */
static bool looks_like_several(const char *name) {
    const char *last = strrchr(name, ' ');
    return !name[strspn(name, "0123456789")] || strpbrk(name, "/&") ||
           (last && isupper((unsigned char)last[1]) && last[2]) || strstr(name, " and ");
}

static bool read_players(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    scan_blanks(in);
    text_place place = in->place;
    bool quoted = saddle_starts_quoted(in->at);
    do {
        scan_blanks(in);
        if (ends_line(in->at) || text_starts_with_any(in->at, ",;"))
            return saddle_scan_expected(in, "a player's name");
        if (!read_field(in, ",;#\n") ||
            !saddle_draft_add_player(reader->draft, in->text.items, in->text.count))
            return false;
        scan_blanks(in);
    } while (scan_accept(in, ",") || scan_accept(in, ";"));
    if (reader->draft->tree->player_count == 1 && !quoted && looks_like_several(in->text.items))
        return saddle_scan_fail(in, place,
                                "is this one player? Name each, with commas between, or put the "
                                "one name in quotes");
    return end_line(reader);
}

static bool accept_setting(saddle_scanner *in, const char *name) {
    if (strncasecmp(in->at, name, strlen(name)) != 0)
        return false;
    const char *colon = after_blanks(in->at + strlen(name));
    if (*colon == ':')
        scan_skip(in, (size_t)(colon + 1 - in->at));
    return *colon == ':';
}

/* Whether this line is prose above the tree: it has no children, yet more follows. */
static bool is_headline(const notation_reader *reader) {
    const char *text = reader->in->at;
    if (!starts_with_letter(text))
        return false;
    int open = 0;
    bool quoted = false;
    for (; *text && *text != '\n'; text++) {
        if (strchr("[{", *text) || (*text == '(' && text[-1] != ' '))
            return false;
        open += (*text == '(') - (*text == ')');
        quoted ^= *text == '"';
    }
    while (*text && open == 0 && !quoted) {
        const char *start = after_blanks(++text);
        if (decoration_at(start))
            return false;
        if (!ends_line(start))
            return start - text < reader->indent;
        text = start + strcspn(start, "\n");
    }
    return false;
}

static bool read_preamble(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    saddle_tree *tree = reader->draft->tree;
    for (bool read = go_to_next_line(reader); read;) {
        if (accept_setting(in, "title")) {
            read = read_text_line(reader, &tree->title);
        } else if (accept_setting(in, "comment")) {
            read = read_text_line(reader, &tree->comment);
        } else if (accept_setting(in, "players")) {
            read = read_players(reader);
        } else if (!tree->comment && is_headline(reader)) {
            reader->has_headline = true;
            read = saddle_check_headline(in) &&
                   read_text_line(reader, tree->title ? &tree->comment : &tree->title);
        } else {
            return *in->at || saddle_scan_expected(in, "a tree, such as [[3, 5], [2, 9]]");
        }
    }
    return false;
}

static bool read_head(notation_reader *reader) {
    node_head *head = &reader->head;
    head->in_brackets = reader->brackets.count > 0;
    head->in_round_brackets = head->in_brackets && array_last(reader->brackets).closer == ')';
    saddle_tree_open_node(reader->draft->tree);
    return saddle_tree_read_on(reader->in, reader->draft->tree) &&
           saddle_head_read(head, reader->draft);
}

/* `indent` is 0 inside brackets. A leaf is closed at once. */
static bool apply_head(notation_reader *reader, bool has_children, long indent) {
    if (!saddle_head_apply(&reader->head, reader->draft, has_children))
        return false;
    saddle_ambiguity_open(&reader->check, &reader->head, has_children, indent);
    return has_children || draft_close(reader->draft, reader->head.place);
}

static bool enter_bracket(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    array_xpush(reader->brackets, (open_bracket){in->place, strchr("()[]{}", *in->at)[1]});
    scan_skip(in, 1);
    saddle_scan_gap(in);
    return saddle_check_commas(in) && apply_head(reader, true, 0);
}

/* Only siblings without names can do without a comma: [A [3, 5] [2, 9]] is not two children. */
static bool read_separator(notation_reader *reader, bool named) {
    saddle_scanner *in = reader->in;
    open_bracket bracket = array_last(reader->brackets);
    bool separated = saddle_scan_gap(in);
    if (scan_accept(in, ",")) {
        separated = true;
        saddle_scan_gap(in);
    }
    if (*in->at == bracket.closer || (*in->at && !strchr(";)]}", *in->at) && (separated || !named)))
        return true;
    return saddle_scan_expected(in, "',' or the '%c' for the bracket at line %ld, column %ld",
                                bracket.closer, bracket.bracket_place.line,
                                bracket.bracket_place.column);
}

/* Reads the children of the open node, from their opening bracket, and closes it. */
static bool read_bracketed(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    tree_draft *draft = reader->draft;
    for (bool read = enter_bracket(reader); read;) {
        open_bracket bracket = array_last(reader->brackets);
        if (*in->at == bracket.closer && open_has_children(draft->tree)) {
            bool named = open_get(draft->tree, COLUMN_NAME) != 0;
            scan_skip(in, 1);
            read = saddle_ambiguity_close(&reader->check);
            if (--reader->brackets.count == 0)
                return read;
            read = read && read_separator(reader, named);
        } else if (!*in->at || strchr(",;)]}", *in->at)) {
            read = saddle_scan_expected(in, "a number or a node");
        } else if (!read_head(reader)) {
            read = false;
        } else if (reader->head.opens_children) {
            read = enter_bracket(reader);
        } else {
            read = apply_head(reader, false, 0) && read_separator(reader, reader->head.is_named);
        }
    }
    return false;
}

/* Reads a line and the brackets that it opens, and leaves its node open if lines stand under it. */
static bool read_line(notation_reader *reader) {
    open_line line = {reader->indent, UNKNOWN_INDENT};
    if (!read_head(reader))
        return false;
    if (reader->head.opens_children) {
        if (!read_bracketed(reader) || !end_line(reader))
            return false;
        return !*reader->in->at || reader->indent <= line.indent ||
               SCAN_FAIL(reader->in, "this line is indented under a node that has its children in "
                                     "brackets");
    }
    if (!end_line(reader))
        return false;
    bool has_children = *reader->in->at && reader->indent > line.indent;
    if (has_children)
        array_xpush(reader->lines, line);
    return apply_head(reader, has_children, line.indent);
}

static bool read_outline(notation_reader *reader) {
    saddle_scanner *in = reader->in;
    reader->head.round_brackets_are_lists =
        *in->at == '(' ? !starts_with_letter(in->at + 1)
                       : starts_with_letter(in->at) && saddle_python_signs(in->at).nested_tuples;
    while (read_line(reader)) {
        for (; reader->lines.count > 0 &&
               (!*in->at || reader->indent <= array_last(reader->lines).indent);
             reader->lines.count--)
            if (!saddle_ambiguity_close(&reader->check))
                return false;
        if (reader->lines.count == 0)
            return !*in->at ||
                   saddle_scan_expected(in, "the end, since a tree has one root (indent each "
                                            "node further than its parent)");
        long *child_indent = &array_last(reader->lines).child_indent;
        if (*child_indent != UNKNOWN_INDENT && *child_indent != reader->indent)
            return SCAN_FAIL(in, "this line does not line up with any line above it");
        *child_indent = reader->indent;
    }
    return false;
}

bool saddle_tree_notation_read(tree_draft *draft) {
    notation_reader reader = {.draft = draft, .in = draft->in, .check = {.draft = draft}};
    fmpq_init(&reader.head.number);
    bool read = read_preamble(&reader) && read_outline(&reader);
    if (read && reader.has_headline && draft->tree->count == 1)
        read = saddle_scan_fail(draft->in, reader.head.place,
                                "expected a tree; indent each node further than its parent");
    read = read && saddle_ambiguity_finish(&reader.check);
    saddle_head_release(&reader.head);
    free(reader.check.open.items);
    free(reader.lines.items);
    free(reader.brackets.items);
    return read;
}
