/* Follows what each player remembers along a line of play, by asking the rules at every step. */
#ifndef SADDLE_GAME_INFORMATION_OBSERVER_H
#define SADDLE_GAME_INFORMATION_OBSERVER_H

#include "base/string_set.h"
#include "game/information/recall.h"
#include "game/information/text_store.h"
#include "game/information/view.h"

/* Fill in the first two, and zero the rest. */
typedef struct observer {
    const saddle_game *game;
    bool draws; /* it keeps the words for each view */
    recall_trie trie;
    string_set views, move_names;
    text_store drawings;
    sight_room *room;
} observer;

/* Both are false if there is no memory. The first shows a position to every player, each of whom
 * has a place in `minds`. The second is for the mover, before the move is played. */
bool saddle_observer_look(observer *watching, const void *state, recollection *minds);
bool saddle_observer_move(observer *watching, const void *state, saddle_move move,
                          recollection *mind);
/* The `words_for` of set_names. */
const char *saddle_observer_words(void *watching, uint32_t event);
size_t saddle_observer_bytes(const observer *watching);
void saddle_observer_release(observer *watching);

#endif
