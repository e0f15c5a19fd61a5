/* Games and their positions. Moves are passed by name, as a player would write them. */
#ifndef SADDLE_GAME_H
#define SADDLE_GAME_H

#include <saddle/base.h>
#include <stdbool.h>
#include <stddef.h>

/* The rules of a game, with its parameters set. It never changes, so threads may share it. It must
 * outlive its positions and solvers. */
typedef struct saddle_game saddle_game;

/* A position in a game. Threads may share it while none of them plays on it. */
typedef struct saddle_position saddle_position;

typedef struct saddle_builtin {
    const char *name;
    const char *usage; /* such as "connect4[:WIDTHxHEIGHT]" */
    const char *example;
    const char *summary;
    const char *parameters;
    const char *notation;
} saddle_builtin;

/* Describes a built-in game; NULL past the last one. */
SADDLE_API const saddle_builtin *saddle_builtin_at(size_t index);

/* Opens a built-in game from a name such as "connect4:8x5". */
SADDLE_API saddle_status saddle_game_new_builtin(const char *name, saddle_game **game,
                                                 saddle_error *error);
SADDLE_API void saddle_game_free(saddle_game *game);

/* The game's name with all its parameters. The game owns the string. */
SADDLE_API const char *saddle_game_name(const saddle_game *game);

/* The customary name of a player, counted from 0; NULL if there is no such player. */
SADDLE_API const char *saddle_game_player_name(const saddle_game *game, int player);

/* Whether the game is only won, drawn or lost, paying 1, 0 or -1. If not, it pays a margin. */
SADDLE_API bool saddle_game_is_win_draw_loss(const saddle_game *game);

/* Reads a position in the game's customary notation; NULL or "" gives the start.
 * With `length` NULL, all of `text` must be the position. Otherwise the position may be followed by
 * anything, as on a line of a test file, and `length` receives the number of bytes it took. */
SADDLE_API saddle_status saddle_position_new(const saddle_game *game, const char *text,
                                             size_t *length, saddle_position **position,
                                             saddle_error *error);
SADDLE_API void saddle_position_free(saddle_position *position);

/* Plays a list of moves. On failure the position is unchanged. */
SADDLE_API saddle_status saddle_position_play(saddle_position *position, const char *moves,
                                              saddle_error *error);

SADDLE_API bool saddle_position_is_over(const saddle_position *position);

/* The player to move, counted from 0. In a finished game, the one who did not move last. */
SADDLE_API int saddle_position_player(const saddle_position *position);

/* Draws the board as lines of text. Like snprintf, it returns the length of the whole drawing. */
SADDLE_API size_t saddle_position_draw(const saddle_position *position, char *buffer, size_t size);

#endif
