/* Reading the words beside a board that say whose turn it is. */
#ifndef SADDLE_GAMES_BOARD_TURN_H
#define SADDLE_GAMES_BOARD_TURN_H

#include "game/game.h"

enum { TURN_UNSAID = -1 };

typedef struct turn_reader {
    const char *names[2]; /* each player's, parted by '|', the longest first */
    bool takes_bare_name; /* and not only phrases, such as "X to move" or "next: X" */
    int player;           /* starts as TURN_UNSAID */
} turn_reader;

/* Reads any such words from the board's `length` on, and steps past them. It is false if they
 * contradict each other, or the player that was already known. */
bool saddle_turn_read(turn_reader *turn, saddle_board_text *board, saddle_error *error);

/* Refuses a board that needs those words and has none. */
saddle_reading saddle_turn_ask(const turn_reader *turn, saddle_board_text *board,
                               saddle_error *error);

/* The last line of a drawing that would not otherwise show whose turn it is. */
void saddle_turn_draw(const saddle_game *game, const void *state, saddle_text *drawing);

#endif
