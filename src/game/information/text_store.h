/* Texts by number, such as drawings of views, each kept when it is first wanted. */
#ifndef SADDLE_GAME_INFORMATION_TEXT_STORE_H
#define SADDLE_GAME_INFORMATION_TEXT_STORE_H

#include "base/array.h"
#include <saddle/game.h>

/* A zeroed one is empty. */
typedef struct text_store {
    ARRAY(char) bytes;
    ARRAY(size_t) starts; /* plus one; 0 for none yet */
} text_store;

/* NULL if it has none. It lasts until the next is kept. */
const char *saddle_text_store_at(const text_store *store, uint32_t number);
/* Each gives the text, or NULL if there is no memory. */
const char *saddle_text_store_keep(text_store *store, uint32_t number, const char *text);
const char *saddle_text_store_draw(text_store *store, uint32_t number, const saddle_game *game,
                                   const void *state, int player);
void saddle_text_store_release(text_store *store);

#endif
