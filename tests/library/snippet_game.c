/* What the manual's game in C takes for granted. kernels.h needs a unit without private headers. */
#include "snippet_game.h"

#include <stdio.h>

typedef struct my_state {
    int sticks, player;
} my_state;

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(my_state *)state = (my_state){9, 0};
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    const my_state *now = state;
    return now->sticks > 0 ? now->player : SADDLE_GAME_OVER;
}

static int moves(const saddle_game *game, const void *state, saddle_move *list) {
    (void)game;
    int count = 0;
    for (; count < 2 && count < ((const my_state *)state)->sticks; count++)
        list[count] = (saddle_move)(count + 1);
    return count;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    const my_state *now = state;
    *(my_state *)next = (my_state){now->sticks - (int)move, 1 - now->player};
}

/* Who takes the last stick wins, so a multiple of three is lost. */
static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    return player == ((const my_state *)state)->player ? -1 : 1;
}

static size_t write_board(const saddle_game *game, const void *state, char *buffer, size_t size) {
    (void)game;
    const my_state *now = state;
    return (size_t)snprintf(buffer, size, "@%d/%d", now->sticks, now->player);
}

// NOLINTBEGIN(bugprone-suspicious-include, misc-unused-parameters)
#include "c-games-1.c"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "c-games-2.c"
// NOLINTEND(bugprone-suspicious-include, misc-unused-parameters)

saddle_game_spec snippet_spec(void) {
    saddle_game_spec spec = saddle_plugin;
    spec.read_board = read_board;
    spec.write_board = write_board;
    return spec;
}
