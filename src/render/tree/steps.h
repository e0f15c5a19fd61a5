/* A lesson's events, told as numbered sentences. */
#ifndef SADDLE_RENDER_TREE_STEPS_H
#define SADDLE_RENDER_TREE_STEPS_H

#include "render/tree/lesson.h"

typedef struct lesson_step {
    const trace_event *event;
    size_t number; /* from 1 */
    paragraph sentence;
    node_id valued; /* the node whose value is now final, or NO_NODE */
    phrase value;   /* such as "5" or "≥ 6" */
    phrase so_far;  /* the bound now known on the event's own node, if any */
} lesson_step;

typedef void step_listener(void *context, const lesson_step *step);

/* Tells the steps within the levels shown, up to `most`, and gives how many there are in all. False
 * if memory ran out. */
bool saddle_steps_tell(const lesson *taught, size_t most, step_listener *listener, void *context,
                       size_t *count);

/* "Max", "Min", "chance", or in backward induction the player's name. */
phrase saddle_mover_title(const lesson *taught, int mover);

static inline phrase lesson_number(const lesson *taught, const fmpq *number) {
    return saddle_phrase_vector(number, 1, taught->tree->decimals);
}

static inline phrase lesson_value(const lesson *taught, const fmpq *value) {
    return saddle_phrase_vector(value, taught->width, taught->tree->decimals);
}

#endif
