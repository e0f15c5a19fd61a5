/* A list of the names of moves. A zeroed one is empty. */
#ifndef SADDLE_GAME_NOTATION_NAME_LIST_H
#define SADDLE_GAME_NOTATION_NAME_LIST_H

#include "base/array.h"
#include "game/game.h"

typedef struct name_list {
    ARRAY(const char *) list;
    struct name_block *blocks; /* they never move, so the names stay where they are */
} name_list;

/* Each returns false when out of memory. The text is no longer than a move's name. */
bool saddle_name_list_add_text(name_list *names, const char *text);
bool saddle_name_list_add(name_list *names, const saddle_game *game, const void *state,
                          saddle_move move);
/* Adds the moves of a line of play, each as it is named when its turn comes. The last is not
 * played. */
bool saddle_name_list_add_line(name_list *names, const saddle_game *game, const void *state,
                               const saddle_move *line, size_t length);
/* Frees what it holds, and leaves it empty. */
void saddle_name_list_clear(name_list *names);

#endif
