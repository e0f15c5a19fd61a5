/* A network's inputs: one for each content that a cell may have, or for each bit of it.
 *
 * They are listed as text, so that a file still fits if the game numbers its cells otherwise. A
 * line has a cell's name and then, after tabs, its contents. The first is the usual one, and is no
 * input. A cell with none listed is read as eight bits. */
#ifndef SADDLE_EVAL_NETWORK_INPUTS_H
#define SADDLE_EVAL_NETWORK_INPUTS_H

#include "base/array.h"
#include "game/cells.h"

enum { MOST_INPUTS = 1 << 15, CELL_BITS = 8 };

/* Inputs count from 1, and 0 is none. */
typedef struct input_cell {
    uint16_t inputs[CELL_CONTENTS]; /* by content, or by bit */
    bool is_used, is_bits;
    unsigned char usual;
} input_cell;

/* In a cell that holds a count, an input also has its distance from the usual count. */
typedef struct input_place {
    int line;
    float amount;
} input_place;

typedef struct network_inputs {
    char *text;
    int line_count, bound_lines; /* the latter name a cell that the game has */
    int cell_count;
    input_cell *cells;         /* for each symmetry in turn: the inputs that a cell's image sets */
    ARRAY(input_place) places; /* by input, with one for 0 */
} network_inputs;

/* For zeroed inputs, which copy the text. Release them either way. It refuses over MOST_INPUTS. */
saddle_status saddle_inputs_bind(network_inputs *inputs, const saddle_game *game, const char *text,
                                 size_t length, saddle_error *error);
void saddle_inputs_release(network_inputs *inputs);

static inline const input_cell *inputs_through(const network_inputs *inputs, int symmetry) {
    return inputs->cells + (size_t)symmetry * (size_t)inputs->cell_count;
}

/* Appends the inputs that a cell's content sets, and returns the new end. It may write one more. */
static inline uint16_t *inputs_of(const input_cell *cell, unsigned content, uint16_t *end) {
    if (!cell->is_bits) {
        *end = cell->inputs[content];
        return end + (*end != 0);
    }
    for (; content; content &= content - 1)
        *end++ = cell->inputs[__builtin_ctz(content)];
    return end;
}

#endif
