/* What the commands say alike about a position. */
#ifndef SADDLE_APP_BOARD_H
#define SADDLE_APP_BOARD_H

#include "output.h"
#include "quantity.h"

/* The drawing and a blank line, under the game's name if `titled`. */
cli_status board_print(FILE *out, const saddle_game *game, const saddle_position *position,
                       bool titled);
/* The name of the player to move, or "Chance". */
const char *board_mover(const saddle_game *game, const saddle_position *position);
/* "The game is over: X has won." */
void board_print_ending(FILE *out, const saddle_game *game, const saddle_position *position);
/* A list of moves after its title, wrapped, and cut short if it is very long. */
void board_print_moves(FILE *out, const char *title, const char *const *moves, size_t count);

/* Adds `game`, `to_move` and `game_over` to `object`, which it takes over. */
json_t *board_json(json_t *object, const saddle_game *game, const saddle_position *position);
json_t *board_moves_json(const char *const *moves, size_t count);

/* What must be said beside any answer about the game. A titled board and board_json have it too. */
void board_print_note(FILE *out, const saddle_game *game);
/* Puts it on standard error, if none of those has given it. */
void board_tell_unsaid_note(const saddle_game *game);

#endif
