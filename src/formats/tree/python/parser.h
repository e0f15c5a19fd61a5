/* Trees as courses type them in Python: the values of the text, before they are taken for a tree.
 */
#ifndef SADDLE_FORMATS_TREE_PYTHON_PARSER_H
#define SADDLE_FORMATS_TREE_PYTHON_PARSER_H

#include "formats/tree/draft/draft.h"
#include <saddle/open.h>
#include <stdint.h>

enum { PYTHON_MAX_DEPTH = 1000, PYTHON_MOST_NAMES = 8 };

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
    /* Of the statements that were passed over: whether there are any, and their names and hints. */
    bool has_code;
    ARRAY(python_value) names;
    python_value hint; /* its line is 0 if there is none */
} python_text;

static inline size_t python_name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

/* The length of "tree =" or "tree: dict =", if a container follows; otherwise 0. */
size_t saddle_python_assignment_length(const char *text);
/* Past the string that opens here; NULL if it is never closed. */
const char *saddle_python_string_end(const char *text);

/* Words of a statement that may bear on the tree. */
typedef struct python_code {
    const char *names[PYTHON_MOST_NAMES]; /* in quotes: the search may start at such a node */
    int name_count;
    bool opens_main;
    const char *hint; /* such as False, which may mean that Min moves first; or NULL */
} python_code;

/* Past a function, a class, a call or a setting; NULL if anything else is here. */
const char *saddle_python_pass_code(const char *text, python_code *code);

/* Reads to the end of the text. Release it either way. */
bool saddle_python_parse(saddle_scanner *in, python_text *python);
void saddle_python_release(python_text *python);

/* Skips remarks, and the statements that leave the tree alone. */
bool saddle_python_skip_code(saddle_scanner *in, python_text *python);
/* Refuses a tree with no movers of its own, if those statements hint at other turns. */
bool saddle_python_question_turns(const python_text *python, const tree_draft *draft,
                                  saddle_root root);

/* What the start of a text has that only Python's or JSON's trees do. */
typedef struct python_signs {
    bool assigns, says_tree, single_quotes, nested_tuples;
    bool is_dict, has_node_key, has_children_key, has_table_key;
    bool named_root, named_lists, has_reference;
    bool in_program; /* the values stand among other statements */
    int depth;       /* of lists and dictionaries */
    int outer_keys, inner_keys;
} python_signs;

python_signs saddle_python_signs(const char *text);

static inline bool is_python_tree(python_signs signs) {
    bool has_one_root =
        signs.is_dict && signs.outer_keys == 1 && signs.inner_keys > 1 && signs.depth > 2;
    return !signs.has_node_key &&
           (signs.named_lists || signs.has_reference || has_one_root || signs.in_program ||
            (signs.is_dict && (signs.assigns || signs.single_quotes)));
}

/* Whether the signs tell what the text is. `kind` is then a tree, or SADDLE_KIND_AUTOMATIC for
 * named rows, which could as well be a table. */
bool saddle_python_kind(const char *text, saddle_kind *kind);

#endif
