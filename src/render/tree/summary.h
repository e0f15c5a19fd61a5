/* What is said of a lesson as a whole. */
#ifndef SADDLE_RENDER_TREE_SUMMARY_H
#define SADDLE_RENDER_TREE_SUMMARY_H

#include "render/tree/lesson.h"

/* Such as "Alpha-beta" or "Expectiminimax". */
const char *saddle_summary_algorithm(const lesson *taught);
/* The tree's title, or else the algorithm. */
phrase saddle_summary_title(const lesson *taught);
/* The algorithm and its conventions, and what the numbers mean. */
paragraph saddle_summary_method(const lesson *taught);
/* The value and the best line; in a blank lesson, the task. */
paragraph saddle_summary_result(const lesson *taught);
/* The leaves read against all of them, and against b^m. */
paragraph saddle_summary_cost(const lesson *taught);

#endif
