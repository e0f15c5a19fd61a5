/* The kinds of file that belong to a built-in game, by their extensions. */
#ifndef SADDLE_GAMES_FILE_TYPES_H
#define SADDLE_GAMES_FILE_TYPES_H

#include <stdbool.h>

typedef struct game_file_type {
    const char *extension, *game;
    bool is_record;    /* of play; or else it lists positions */
    bool often_single; /* so the file alone may stand for the game and its position */
} game_file_type;

/* NULL if the name has no such extension. */
const game_file_type *saddle_file_type_of(const char *name);
/* Of the games that have such files, the one of which the text is a board; or NULL. */
const char *saddle_game_of_board(const char *text);

#endif
