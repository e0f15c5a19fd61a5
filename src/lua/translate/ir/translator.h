/* What the passes share. All their memory goes at once, and a failure jumps out of them. */
#ifndef SADDLE_LUA_TRANSLATE_IR_TRANSLATOR_H
#define SADDLE_LUA_TRANSLATE_IR_TRANSLATOR_H

#include "lua/native/machine.h"

/* A line of the script. Each instruction of the translation names one. */
typedef struct script_site {
    rt_word chunk; /* a string: its name, as Lua has it */
    int line;
} script_site;

typedef struct translator {
    snapshot *constants;
    rt_machine *m; /* their heap's, for strings and failures */
    ARRAY(void *) blocks;
    size_t bytes;
    ARRAY(script_site) sites;
} translator;

/* Zeroed. */
void *saddle_translator_allocate(translator *t, size_t count, size_t size);
void saddle_translator_release(translator *t);

#define TOO_LARGE "the rules are too large to translate"

#define translator_new(t, type, count) ((type *)saddle_translator_allocate(t, count, sizeof(type)))

/* As array_push, for an array that is never freed by itself. */
// NOLINTBEGIN(bugprone-sizeof-expression): an item may be a pointer
#define translator_push(t, array, ...)                                                             \
    ((array).items = saddle_translator_grow(t, (array).items, (array).count, &(array).capacity,    \
                                            sizeof((array).items[0])),                             \
     (array).items[(array).count] = (__VA_ARGS__), (array).count++)
// NOLINTEND(bugprone-sizeof-expression)
void *saddle_translator_grow(translator *t, void *items, size_t count, size_t *capacity,
                             size_t size);

#endif
