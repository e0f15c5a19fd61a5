/* Telling a tree in Python from one in JSON or the notation, and from a table. */
#ifndef SADDLE_FORMATS_TREE_PYTHON_DETECT_H
#define SADDLE_FORMATS_TREE_PYTHON_DETECT_H

#include <saddle/open.h>

/* Features of the first value or values in a text, found without parsing them. */
typedef struct python_signs {
    bool assigns, says_tree, single_quotes, nested_tuples;
    bool is_dict, has_node_key, has_children_key, has_table_key;
    bool named_root, named_lists; /* a list begins with a name, as in ['A', 3, 5] */
    bool has_reference;           /* a name stands where a node could */
    bool in_program;              /* the values stand among other statements */
    int depth;                    /* of lists and dictionaries */
    int outer_keys, inner_keys;   /* at the first two levels */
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
