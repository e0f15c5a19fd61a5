/* Names for one player's information sets. Where what they see tells all their sets apart, that is
 * the name. Otherwise it is all that they remember, with only what changed of each view:
 * "card: K > [check] > pot: 3". Strategy files hold these names, so they must not change. */
#ifndef SADDLE_GAME_INFORMATION_SET_NAMES_H
#define SADDLE_GAME_INFORMATION_SET_NAMES_H

#include "base/string_set.h"
#include "game/information/recall.h"

/* Fill in the first five. */
typedef struct set_names {
    const recall_trie *trie;
    const uint32_t *memories; /* of the sets, in their order */
    size_t count;
    /* A view as it is drawn, or a move's name, until the next call. NULL if there is no memory. */
    const char *(*words_for)(void *context, uint32_t event);
    void *context;

    enum { NAMES_UNCHOSEN, NAMES_BY_VIEW, NAMES_BY_MEMORY } style;
    string_set given;
    ARRAY(uint32_t) uses; /* of each of those, as the stem of another */
    ARRAY(uint32_t) events;
    ARRAY(char) name, last_view;
} set_names;

/* It lasts until the next call. The sets before it are named too. NULL if there is no memory. */
const char *saddle_set_name(set_names *names, size_t set);
void saddle_set_names_release(set_names *names);

#endif
