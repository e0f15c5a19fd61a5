/* Calling the host of rules in Python. The thread has the interpreter's lock. */
#ifndef SADDLE_PYTHON_QUESTIONS_H
#define SADDLE_PYTHON_QUESTIONS_H

#include "quick_play.h"

typedef struct question {
    const char *method;
    const hosted_state *state; /* or NULL */
    saddle_move number;        /* of a move or a player */
    const void *more;          /* a third argument, if the method has one */
    size_t more_length;
} question;

/* NULL once the rules have failed. */
PyObject *ask(const saddle_game *game, question asked);
/* Copies an answer that is bytes, of which there is room for `size`. Returns its whole length. */
size_t ask_bytes(const saddle_game *game, question asked, void *room, size_t size);

/* Takes an exception, and returns whether to make the call again. Ctrl-C mostly lands in the rules;
 * they are pure, so they can be asked again, and the search can then stop with what it has. */
bool recovers(const saddle_game *game, const hosted_state *now);

#endif
