/* Making a move by rules in Python, which is most of a search's work. It does what Host.play does,
 * without running any Python but the user's. */
#ifndef SADDLE_PYTHON_QUICK_PLAY_H
#define SADDLE_PYTHON_QUICK_PLAY_H

#include "native.h"

/* From `turn` on, it is what States.record makes. */
typedef struct hosted_state {
    uint32_t length;
    int turn;
    unsigned movers; /* if they move at once */
    int payoffs[SADDLE_MAX_PLAYERS];
    char bytes[];
} hosted_state;

typedef struct quick_rules {
    PyObject *play, *turn; /* the user's */
    PyObject *finished;    /* gives a finished state's turn and payoffs, as bytes */
    PyObject *turns;       /* has those for each answer of `turn` */
    PyObject *moves;       /* packed, by their numbers */
    PyObject *packer;
    size_t capacity; /* of a state's bytes */
} quick_rules;

/* False with an exception; or with none if an answer is amiss, which Host.play then explains. */
bool quick_play(const quick_rules *rules, const hosted_state *now, saddle_move move,
                hosted_state *next);

#endif
