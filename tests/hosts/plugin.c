/* The shortest game: its one move pays PRIZE. */
#include <saddle/rules.h>

#ifndef PRIZE
#define PRIZE 0
#endif
/* For a prize that is kept in another library. */
int prize_elsewhere(void);

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(char *)state = 0;
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    return *(const char *)state ? SADDLE_GAME_OVER : 0;
}

static int moves(const saddle_game *game, const void *state, saddle_move *list) {
    (void)game;
    (void)state;
    list[0] = 0;
    return 1;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    (void)state;
    (void)move;
    *(char *)next = 1;
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    (void)state;
    return player == 0 ? PRIZE : -(PRIZE);
}

static const saddle_rules rules = {.size = sizeof(saddle_rules),
                                   .start = start,
                                   .turn = turn,
                                   .moves = moves,
                                   .play = play,
                                   .payoff = payoff};

SADDLE_VISIBLE const saddle_game_spec saddle_plugin = {.size = sizeof(saddle_game_spec),
                                                       .name = "A prize",
                                                       .rules = &rules,
                                                       .state_size = 1,
                                                       .max_moves = 1};
