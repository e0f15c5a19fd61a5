/* Games and their positions. Moves are passed by name, as a player would write them. */
#ifndef SADDLE_GAME_H
#define SADDLE_GAME_H

#include <saddle/base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whose turn it is, when it is no one player's. Only rules give the last. */
enum { SADDLE_GAME_OVER = -1, SADDLE_CHANCE = -2, SADDLE_TOGETHER = -3 };

enum { SADDLE_MOVE_NAME_SIZE = 48 };

/* A move as the rules know it: any number that the game likes. Learned ordering does best when its
 * lowest nine bits say what lands where. */
typedef uint32_t saddle_move;

/* The least and the most that a figure can be. */
typedef struct saddle_bounds {
    int lower, upper;
} saddle_bounds;

/* The rules of a game, with its parameters set. Threads may share it. It must outlive its
 * positions, weights, solvers, opponents and stores. */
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

/* What must be said beside any answer about this game, such as that it is one random deal; NULL for
 * nothing. The game owns the string. */
SADDLE_API const char *saddle_game_note(const saddle_game *game);

/* Rules can break: a script fails, or an unfinished game has no move. From then on this gives the
 * cause, and so does every call on the game that returns a status. */
SADDLE_API saddle_status saddle_game_status(const saddle_game *game, saddle_error *error);

/* SADDLE_OK if the rules run as machine code, as all do but those of a script in the interpreter.
 * Otherwise `why` gives the cause, with the line of the script if one is to blame. With `wait`, a
 * script is first compiled, unless it was opened with SADDLE_COMPILE_OFF. */
SADDLE_API saddle_status saddle_game_compiled(const saddle_game *game, bool wait,
                                              saddle_error *why);

SADDLE_API int saddle_game_player_count(const saddle_game *game);

/* The customary name of a player, counted from 0; NULL if there is no such player. */
SADDLE_API const char *saddle_game_player_name(const saddle_game *game, int player);

/* Whether the game is only won, drawn or lost, paying 1, 0 or -1. If not, it pays points. */
SADDLE_API bool saddle_game_is_win_draw_loss(const saddle_game *game);

/* Whether its rules say what each player sees. If so, show a player only saddle_position_view. */
SADDLE_API bool saddle_game_has_views(const saddle_game *game);

/* 1, unless the game pays fractions. A payoff or a score that is an `int` is then a numerator over
 * this: with 2, a margin of 6.5 is 13. Those that are doubles, fractions or text need no division.
 */
SADDLE_API int saddle_game_payoff_denominator(const saddle_game *game);

/* Reads a position in the game's customary notation; NULL or "" gives the start.
 * With `length` NULL, all of `text` must be the position. Otherwise the position may be followed by
 * anything, as on a line of a test file, and `length` receives the number of bytes it took. */
SADDLE_API saddle_status saddle_position_new(const saddle_game *game, const char *text,
                                             size_t *length, saddle_position **position,
                                             saddle_error *error);
SADDLE_API saddle_status saddle_position_copy(const saddle_position *position,
                                              saddle_position **copy, saddle_error *error);
SADDLE_API void saddle_position_free(saddle_position *position);

/* Plays a list of moves. On failure the position is unchanged. In a game with claimable draws, a
 * move after a draw by rule means that the draw was not claimed. */
SADDLE_API saddle_status saddle_position_play(saddle_position *position, const char *moves,
                                              saddle_error *error);

/* Reads one legal move, in any form that the game takes, and gives its usual name. `name` has room
 * for SADDLE_MOVE_NAME_SIZE bytes. */
SADDLE_API saddle_status saddle_position_name_move(const saddle_position *position,
                                                   const char *text, char *name,
                                                   saddle_error *error);

/* Plays a move that is drawn at random, by the odds if it is chance's turn, and advances the seed.
 * `name` is NULL, or has room for SADDLE_MOVE_NAME_SIZE bytes. */
SADDLE_API saddle_status saddle_position_play_random(saddle_position *position, uint64_t *seed,
                                                     char *name, saddle_error *error);

/* The legal moves, or the outcomes of chance; none in a finished game. */
typedef struct saddle_moves {
    size_t count;
    const char *const *names;
} saddle_moves;

SADDLE_API saddle_status saddle_position_moves(const saddle_position *position,
                                               saddle_moves **moves, saddle_error *error);
SADDLE_API void saddle_moves_free(saddle_moves *moves);

/* The outcomes of chance, in the order of saddle_position_moves. The probability of each is exactly
 * its weight over the total. The weights are the rules' own, and need not be in lowest terms. */
typedef struct saddle_odds {
    size_t count;
    const char *const *names;
    const int *weights;
    int total;
} saddle_odds;

/* It is refused unless it is chance's turn. */
SADDLE_API saddle_status saddle_position_odds(const saddle_position *position, saddle_odds **odds,
                                              saddle_error *error);
SADDLE_API void saddle_odds_free(saddle_odds *odds);

SADDLE_API bool saddle_position_is_over(const saddle_position *position);
/* Why it is over, such as "stalemate", in a game that has words for that; else NULL. */
SADDLE_API const char *saddle_position_ending(const saddle_position *position);
/* What a finished game pays a player, over saddle_game_payoff_denominator; 0 in one that goes on.
 */
SADDLE_API int saddle_position_payoff(const saddle_position *position, int player);

/* The player to move, counted from 0, or SADDLE_CHANCE. In a finished game, the one after the
 * player who moved last. */
SADDLE_API int saddle_position_player(const saddle_position *position);

/* A bit for each player who moves in this turn; none at chance's turn, or in a finished game. Those
 * who move at once are each the player to move in turn, from the lowest, and nothing shows or
 * changes until the last has chosen. */
SADDLE_API unsigned saddle_position_movers(const saddle_position *position);

/* Draws the board as lines of text. Like snprintf, it returns the length of the whole drawing. */
SADDLE_API size_t saddle_position_draw(const saddle_position *position, char *buffer, size_t size);
/* The same for what one player sees, which in a game without views is the board. */
SADDLE_API size_t saddle_position_view(const saddle_position *position, int player, char *buffer,
                                       size_t size);
/* The same for the board on one line, as saddle_position_new reads it; 0 if the game has no such
 * form. The moves that led there are left out. */
SADDLE_API size_t saddle_position_write(const saddle_position *position, char *buffer, size_t size);

#endif
