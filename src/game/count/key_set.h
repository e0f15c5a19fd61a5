/* A set of exact keys, in a fixed amount of memory. The keys lie in the slots themselves, so 16 MiB
 * holds 1.8 million of Connect Four's, where the general hash table would hold 0.8 million. */
#ifndef SADDLE_GAME_COUNT_KEY_SET_H
#define SADDLE_GAME_COUNT_KEY_SET_H

#include "base/platform/pages.h"
#include "game/key.h"

typedef struct saddle_key_set {
    saddle_pages pages;
    int words;
    size_t slots;
    size_t room; /* how many more keys it will take */
} saddle_key_set;

typedef enum key_set_result { KEY_ADDED, KEY_PRESENT, KEY_SET_FULL } key_set_result;

bool saddle_key_set_init(saddle_key_set *set, int words, size_t bytes);
void saddle_key_set_release(saddle_key_set *set);

/* The key's first word must not be zero, which marks an empty slot. */
key_set_result saddle_key_set_add(saddle_key_set *set, const uint64_t *key);

#endif
