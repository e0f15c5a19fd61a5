/* Pass 4: abstract interpretation of the whole program, from the hooks down. Types only ever
 * widen, so it is repeated until none does. */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_INFERENCE_H
#define SADDLE_LUA_TRANSLATE_TYPES_INFERENCE_H

#include "lua/flat/layout.h"
#include "lua/translate/types/operations.h"

/* A function that the library calls. */
typedef struct entry_point {
    rt_word function; /* nil for none */
    int arguments, wanted;
    instance *translated;
} entry_point;

/* The layout, which may be NULL, says where a state has floats. */
void saddle_infer(program *whole, entry_point entries[RT_MOST_HOOKS], const flat_layout *layout);

/* Emission walks the blocks again with these. */
void saddle_walk_begin(walk *at, const version *block);
/* The version of a block that the walk would go on to. Inference makes it, if need be. */
version *saddle_walk_target(const walk *at, int block);
void saddle_walk_step(walk *at, const selection *made);

#endif
