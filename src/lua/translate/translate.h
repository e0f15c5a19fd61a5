/* Translating a script's rules to C. The passes are in ir/, types/ and emit/, in that order, and
 * the code that they write runs on lua/runtime. */
#ifndef SADDLE_LUA_TRANSLATE_TRANSLATE_H
#define SADDLE_LUA_TRANSLATE_TRANSLATE_H

#include "lua/translate/emit/emission.h"

typedef struct translation {
    translator t;
    program whole;
    emitter emitted;
    bool shows_globals; /* the code may read any global, and not only those that it names */
    char *source;
    size_t length;
} translation;

/* It adds to the snapshot's strings. A failure is a bailout from the snapshot's heap. */
void saddle_translate(translation *made, snapshot *fixed, entry_point entries[RT_MOST_HOOKS],
                      const flat_layout *layout);
void saddle_translation_release(translation *made);

#endif
