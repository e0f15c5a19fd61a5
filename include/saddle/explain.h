/* Showing how a tree or a table is solved. Not part of saddle::core. */
#ifndef SADDLE_EXPLAIN_H
#define SADDLE_EXPLAIN_H

#include <saddle/equilibria.h>

typedef enum saddle_algorithm {
    /* Alpha-beta for two players with a constant sum, and otherwise backward induction. */
    SADDLE_ALGORITHM_AUTOMATIC = 0,
    SADDLE_ALGORITHM_MINIMAX = 1, /* with chance nodes, expectiminimax */
    SADDLE_ALGORITHM_ALPHA_BETA = 2,
    SADDLE_ALGORITHM_BACKWARD_INDUCTION = 3,
} saddle_algorithm;

enum { SADDLE_EVERY_STEP = -1 };

typedef struct saddle_explain_options {
    size_t size;
    saddle_format format; /* TEXT, JSON, SVG, HTML, DOT, LATEX or BEAMER */
    saddle_algorithm algorithm;
    /* With `limit_depth`, the search takes the estimates of the nodes `depth` moves down. */
    bool limit_depth;
    int depth;
    bool right_to_left;
    bool strict_cuts; /* cut when alpha > beta, and not when they are equal */
    bool fail_hard;   /* a node returns nothing outside its window */
    /* The range of the payoffs, by which alpha-beta prunes at chance nodes: "-2,2", or "none". By
     * default it is from the smallest leaf to the largest. */
    const char *bounds;
    int levels;          /* show only this many levels below the root; all by default */
    bool blank;          /* leave out the answers */
    bool weak_dominance; /* in a table, remove weakly dominated strategies too */
    double seconds;      /* a time limit for solving a table; none by default */
    size_t memory;       /* the most bytes for the game and its working; no limit by default */
    /* In SVG or LATEX, a tree as it stands after this step, from 1. LATEX takes SADDLE_EVERY_STEP.
     */
    int step;
    bool fragment;    /* LaTeX to \input, which needs the package tikz */
    bool math_labels; /* in LaTeX, labels such as $a_1$ or \alpha are set as mathematics */
    saddle_concept solution_concept; /* for a table */
} saddle_explain_options;

/* Writes the working for a tree with perfect information, up to 4,096 moves deep. */
SADDLE_API saddle_status saddle_tree_explain(const saddle_tree *tree,
                                             const saddle_explain_options *options, FILE *out,
                                             saddle_error *error);

/* Writes the working for a table of up to 30 strategies a player and 900 cells. It takes `format`,
 * which may not be DOT, `blank`, `weak_dominance`, `seconds` and LaTeX's options. Unless it is
 * NULL, `stopped` says whether the time ran out, in which case the working is what had been found.
 */
SADDLE_API saddle_status saddle_matrix_explain(const saddle_matrix *matrix,
                                               const saddle_explain_options *options, FILE *out,
                                               bool *stopped, saddle_error *error);

#endif
