/* The sentences that stand before and after the steps of a trace. */
#ifndef SADDLE_RENDER_TREE_SUMMARY_H
#define SADDLE_RENDER_TREE_SUMMARY_H

#include "render/tree/trace.h"

/* The tree's title, or else the algorithm. */
phrase saddle_summary_title(const search_trace *trace);
/* The algorithm and its conventions, and what the numbers mean. */
paragraph saddle_summary_method(const search_trace *trace);
/* The value and the best line; in an exercise, the task. */
paragraph saddle_summary_result(const search_trace *trace);
/* The leaves read against all of them, and against b^m. */
paragraph saddle_summary_cost(const search_trace *trace);

#endif
