/* Jansson's objects serve the readers and writers as maps from names. */
#ifndef SADDLE_FORMATS_TEXT_JSON_MAP_H
#define SADDLE_FORMATS_TEXT_JSON_MAP_H

#include <jansson.h>

/* For ON_EXHAUSTION, with the address of a map's pointer. */
static inline void release_json(void *map) {
    json_decref(*(json_t **)map);
}

#endif
