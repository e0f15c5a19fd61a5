/* Parsing Python's literals, and assignments of them, into a flat syntax tree. */
#ifndef SADDLE_FORMATS_TREE_PYTHON_PARSER_H
#define SADDLE_FORMATS_TREE_PYTHON_PARSER_H

#include "formats/tree/draft/draft.h"
#include "formats/tree/python/code.h"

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
    bool has_code;             /* some statements were passed over */
    ARRAY(python_value) names; /* in quotes in those statements */
} python_text;

/* Reads to the end of the text. Release it either way. */
bool saddle_python_parse(tree_draft *draft, python_text *python);
void saddle_python_release(python_text *python);

/* Skips comments, and the statements that leave the tree alone. `python` may be NULL. */
void saddle_python_skip_code(tree_draft *draft, python_text *python);

#endif
