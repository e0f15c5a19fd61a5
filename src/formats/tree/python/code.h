/* The statements around a tree in a Python file. Nothing is run, so only those that neither hold
 * data nor assign to it are passed over. */
#ifndef SADDLE_FORMATS_TREE_PYTHON_CODE_H
#define SADDLE_FORMATS_TREE_PYTHON_CODE_H

#include "formats/text/scanner.h"

enum { PYTHON_MOST_NAMES = 8 };

static inline size_t python_name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

/* Past white space, comments, fences, docstrings and imports. */
const char *saddle_python_after_gap(const char *text);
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

#endif
