/* The rules interface: all that a search knows of a game.
 *
 * A state is a block of `shape.state_size` bytes, aligned to 16, that only the game reads. A move
 * copies it, so there is no undo. Two players take turns in any order, their payoffs sum to zero,
 * and no position repeats. Every function must be pure: threads call them at once. */
#ifndef SADDLE_GAME_RULES_H
#define SADDLE_GAME_RULES_H

#include <saddle/game.h>
#include <stdint.h>

/* Any number that the game likes. Learned ordering does best when it says where the move lands. */
typedef uint32_t saddle_move;

enum {
    SADDLE_GAME_OVER = -1,
    SADDLE_STATE_ALIGNMENT = 16,
    SADDLE_MAX_KEY_WORDS = 32,
    SADDLE_MAX_FEATURES = 64,
    SADDLE_MAX_SCORE = (1 << 22) - 1,
    SADDLE_MAX_DEPTH = 4096, /* plies that a search may follow, which bounds its use of the stack */
};

/* Sizes that depend on a game's parameters. */
typedef struct saddle_shape {
    size_t state_size;
    int max_moves;
    int key_bits;
    int value_key_bits;
    /* No score is further than this from zero. In a game that is only won, drawn or lost, it must
     * exceed the length of the longest game: a win in p plies scores `score_limit - p`. */
    int score_limit;
} saddle_shape;

/* Bounds on a score: the payoff under best play for the player to move, or for a game that is only
 * won, drawn or lost, 0 for a draw and plus or minus `score_limit - plies` otherwise. */
typedef struct saddle_bounds {
    int lower, upper;
} saddle_bounds;

typedef struct saddle_feature {
    const char *name;
    int weight;
} saddle_feature;

/* An estimate of the first player's payoff: the weighted sum of the features, divided by `scale`.
 * In a game that is only won, drawn or lost, it must lie strictly between -1 and 1. */
typedef struct saddle_evaluation {
    const saddle_feature *features;
    int count, scale;
} saddle_evaluation;

typedef enum saddle_effort {
    SADDLE_EFFORT_TINY,  /* a few nodes: ranking and a table would cost more than they save */
    SADDLE_EFFORT_SMALL, /* dozens: worth keeping in the cache, but not worth a trip to memory */
    SADDLE_EFFORT_LARGE,
} saddle_effort;

typedef struct saddle_rules {
    /* The payoffs are 1, 0 and -1. The search then wins soonest and loses latest. */
    bool win_draw_loss;

    /* Required. */
    void (*start)(const saddle_game *game, void *state);
    /* 0, 1 or SADDLE_GAME_OVER. */
    int (*turn)(const saddle_game *game, const void *state);
    /* Lists the legal moves of an unfinished game: at least one, since a pass is a move. */
    int (*moves)(const saddle_game *game, const void *state, saddle_move *moves);
    /* `next` never overlaps `state`. */
    void (*play)(const saddle_game *game, const void *state, saddle_move move, void *next);
    /* Of a finished game. */
    int (*payoff)(const saddle_game *game, const void *state, int player);

    /* Identity, all optional. With neither key, the search keeps no table. */

    /* Writes `key_bits` bits, padded with zeros to whole words, that no other position shares. */
    void (*key)(const saddle_game *game, const void *state, uint64_t *key);
    /* Writes the one position that stands for all those symmetric to `state`. */
    void (*canonical)(const saddle_game *game, const void *state, void *image);
    /* A coarser key of `value_key_bits` bits, for the table in place of the two above. Unfinished
     * positions may share it whenever their scores, less what is banked, are equal. */
    void (*value_key)(const saddle_game *game, const void *state, uint64_t *key);
    /* The part of the mover's score that is already settled and that `value_key` leaves out. What
     * remains must lie within `score_limit` too. */
    int (*banked)(const saddle_game *game, const void *state);

    /* Knowledge, all optional, asked only of unfinished games. `goal` is the score that the mover
     * is trying to reach: it says which work is worth doing, and never changes what is true. */

    /* Some of the legal moves, likeliest first, among which is a best one. */
    int (*candidates)(const saddle_game *game, const void *state, saddle_move *moves);
    /* Proven bounds on the score. Equal bounds are an exact shortcut. */
    saddle_bounds (*bounds)(const saddle_game *game, const void *state, int goal);
    /* How promising the move from `state` to `next` is, higher going
     * first. Without it, the search learns an order as it goes. */
    int (*rank)(const saddle_game *game, const void *state, saddle_move move, const void *next,
                int goal);
    /* A guess at how much is left to search. Without it, every search counts as large. */
    saddle_effort (*effort)(const saddle_game *game, const void *state, int goal);

    /* Optional: measures each feature of the game's evaluation, as the first player's count less
     * the second's. */
    void (*features)(const saddle_game *game, const void *state, int *values);
} saddle_rules;

#endif
