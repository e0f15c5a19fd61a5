/* A game instance. Each game puts this first in a struct of its own, with its parameters. */
#ifndef SADDLE_GAME_GAME_H
#define SADDLE_GAME_GAME_H

#include "game/notation.h"
#include "game/rules.h"

struct saddle_counter;
struct saddle_worker;

/* The kernels, as compiled for one rules table. */
typedef struct saddle_engine {
    const saddle_rules *rules;
    void (*count)(struct saddle_counter *counter, const void *state);
    int (*prove)(struct saddle_worker *worker, const void *state, int goal, saddle_move *move);
} saddle_engine;

enum { SADDLE_GAME_NAME_SIZE = 512 };

struct saddle_game {
    const saddle_rules *rules;
    const saddle_engine *engine;
    const saddle_notation *notation;
    saddle_shape shape;
    saddle_evaluation evaluation; /* with no features if the game has none */
    /* Every move is one character, so a list of them is customarily written as one word. */
    bool one_character_moves;
    char name[SADDLE_GAME_NAME_SIZE];
};

struct saddle_position {
    const saddle_game *game;
    int player;
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
};

/* Allocates a zeroed game of `size` bytes, which saddle_game_free releases. */
void *saddle_game_allocate(size_t size, const saddle_engine *engine,
                           const saddle_notation *notation);

/* `name` has room for SADDLE_MOVE_NAME_SIZE bytes. */
void saddle_name_move(const saddle_game *game, const void *state, saddle_move move, char *name);

/* The distance between states in an array of them. */
size_t saddle_state_stride(const saddle_game *game);

#endif
