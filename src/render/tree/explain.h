/* What a front end needs beside saddle_tree_explain. */
#ifndef SADDLE_RENDER_TREE_EXPLAIN_H
#define SADDLE_RENDER_TREE_EXPLAIN_H

#include <saddle/explain.h>

/* It refuses more steps than may each have a picture. */
saddle_status saddle_tree_count_steps(const saddle_tree *tree,
                                      const saddle_explain_options *options, size_t *count,
                                      saddle_error *error);

#endif
