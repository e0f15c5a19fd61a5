/* Pass 5: a C function for each instance that can be reached, and the table `saddle_program`. */
#ifndef SADDLE_LUA_TRANSLATE_EMIT_EMISSION_H
#define SADDLE_LUA_TRANSLATE_EMIT_EMISSION_H

#include "lua/translate/emit/writer.h"
#include "lua/translate/types/inference.h"

/* A site that can only bail out, and why. */
typedef struct obstacle {
    int site;
    const char *reason;
    rt_word function; /* of the library, if that is what it calls */
} obstacle;

typedef struct emitter {
    writer to;
    ARRAY(obstacle) obstacles;
} emitter;

void saddle_emit(emitter *all, const entry_point entries[RT_MOST_HOOKS]);

#endif
