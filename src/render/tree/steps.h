/* A trace's events, told as numbered sentences. */
#ifndef SADDLE_RENDER_TREE_STEPS_H
#define SADDLE_RENDER_TREE_STEPS_H

#include "render/tree/trace.h"

typedef struct trace_step {
    const trace_event *event;
    size_t number; /* from 1 */
    paragraph sentence;
    node_id valued; /* the node whose value is now final, or NO_NODE */
    phrase value;   /* such as "5" or "≥ 6" */
    phrase so_far;  /* the bound now known on the event's own node, if any */
} trace_step;

typedef void step_listener(void *context, const trace_step *step);

/* Tells the first `most` of the steps within the levels shown, and returns how many there are. */
size_t saddle_trace_narrate(const search_trace *trace, size_t most, step_listener *listener,
                            void *context);

static inline size_t trace_step_count(const search_trace *trace) {
    return saddle_trace_narrate(trace, 0, NULL, NULL);
}

#endif
