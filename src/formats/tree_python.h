/* Trees as courses type them in Python: the values of the text, before they are taken for a tree.
 */
#ifndef SADDLE_FORMATS_TREE_PYTHON_H
#define SADDLE_FORMATS_TREE_PYTHON_H

#include "formats/scanner.h"
#include <saddle/open.h>
#include <stdint.h>

enum { PYTHON_MAX_DEPTH = 1000 };

typedef enum python_kind {
    PYTHON_NUMBER,
    PYTHON_STRING,
    PYTHON_VARIABLE,
    PYTHON_LIST,
    PYTHON_TUPLE,
    PYTHON_DICT, /* its items are keys and values by turns */
} python_kind;

/* Values are in prefix order, so a container's first item comes right after it. */
typedef struct python_value {
    python_kind kind;
    uint32_t count, size; /* its items; itself and all that is inside it */
    size_t text;          /* where a number's or a name's text begins */
    text_place place;
} python_value;

/* The first value is a dictionary of the statements. One that assigns nothing has an empty key. */
typedef struct python_text {
    ARRAY(python_value) values;
    text_buffer texts;
} python_text;

/* Reads to the end of the text. Release it either way. */
bool saddle_python_parse(saddle_scanner *in, python_text *python);
void saddle_python_release(python_text *python);

/* Skips what comes before a value: remarks, imports and "tree =". */
void saddle_python_skip_to_value(saddle_scanner *in);

/* What the start of a text has that only Python's or JSON's trees do. */
typedef struct python_signs {
    bool assigns, says_tree, single_quotes, nested_tuples;
    bool is_dict, has_node_key, has_children_key, has_table_key;
    bool named_root, named_lists, has_reference;
    int depth; /* of lists and dictionaries */
} python_signs;

python_signs saddle_python_signs(const char *text);

static inline bool is_python_tree(python_signs signs) {
    return !signs.has_node_key && (signs.named_lists || signs.has_reference ||
                                   (signs.is_dict && (signs.assigns || signs.single_quotes)));
}

/* Whether the signs tell what the text is. `kind` is then a tree, or SADDLE_KIND_AUTOMATIC for
 * named rows, which could as well be a table. */
bool saddle_python_kind(const char *text, saddle_kind *kind);

#endif
