/* The working state of saddle_check. Each test looks at the position at the end of a line of play,
 * and returns false once it has named a fault. */
#ifndef SADDLE_CHECK_INSPECTOR_H
#define SADDLE_CHECK_INSPECTOR_H

#include "base/array.h"
#include "base/error.h"
#include "game/game.h"
#include <saddle/check.h>

typedef ARRAY(saddle_move) move_line;

/* A position that was seen, by the way to it. */
typedef struct trail_step {
    uint32_t before; /* the step that it follows; step 0 is the start */
    saddle_move move;
} trail_step;

typedef struct sighting {
    uint64_t hash; /* of a key; 0 in an empty slot */
    uint32_t step;
    int comparisons;
    saddle_bounds score; /* under a value key: less what is banked */
} sighting;

/* Scratch states, by who uses them. */
enum {
    SPARE_COPY,
    SPARE_CHILD,
    SPARE_TWIN,
    SPARE_OTHER,
    SPARE_LOCKSTEP = SPARE_OTHER + 2,
    SPARE_DEEP = SPARE_LOCKSTEP + 4,
    INSPECTOR_DEEPEST = 24,
    SPARE_COUNT = SPARE_DEEP + INSPECTOR_DEEPEST + 1,
};
enum { INSPECTOR_SIGHTINGS = 1 << 20 };

typedef struct inspector {
    const saddle_game *game;
    const saddle_classification *claims;
    uint64_t seed;
    size_t stride;
    bool out_of_memory;

    /* The line in hand, and the state and hash at each of its plies. */
    move_line line;
    ARRAY(unsigned char) states;
    ARRAY(uint64_t) hashes;
    /* The moves at its end, if they could be listed; then lists for the tests. All have room for
     * far more than the game allows. */
    saddle_move *moves, *others, *probe;
    int count;
    unsigned char *spares;
    ARRAY(saddle_move) deep_moves;
    int64_t deep_budget;

    /* What earlier games have seen. */
    bool remembers;
    ARRAY(trail_step) trail;
    uint32_t step; /* of the line in hand */
    sighting *keys, *value_keys;
    bool has_total;
    int64_t total; /* of the payoffs, in the first game to end */

    /* The fault just found. */
    const char *kind;
    saddle_error detail;
    bool has_last_move, has_other; /* it lies one move on; it takes a second line to show */
    saddle_move last_move;
    move_line other;
} inspector;

#define BLAME(in, fault, ...)                                                                      \
    ((in)->kind = (fault), saddle_error_set(&(in)->detail, __VA_ARGS__), false)

static inline void *inspector_state(const inspector *in, size_t ply) {
    return in->states.items + ply * in->stride;
}

static inline void *inspector_now(const inspector *in) {
    return inspector_state(in, in->line.count);
}

static inline void *inspector_spare(const inspector *in, int index) {
    return in->spares + (size_t)index * in->stride;
}

/* Lasts to the end of the statement. */
typedef struct move_name {
    char text[SADDLE_MOVE_NAME_SIZE];
} move_name;
move_name saddle_inspector_name(const inspector *in, saddle_move move);

/* The turn, the moves and the payoffs (basics.c). */
bool saddle_inspect_basics(inspector *in);
/* Whether a hook has left the position as saddle_inspect_basics found it. */
bool saddle_inspect_unchanged(inspector *in, const char *hook);

/* Each move's result, and the keys (identity.c). */
bool saddle_inspect_moves(inspector *in);
/* Whether two states are the same position, as far as their keys and their futures show. */
bool saddle_inspector_agree(inspector *in, const void *a, const void *b);
/* The slot for a key, which is empty or holds it. NULL if it must do without. */
sighting *saddle_inspector_sighting(sighting *table, const uint64_t *key, int bits, uint64_t *hash);
/* Puts the way to a step in `other`. */
void saddle_inspector_retrace(inspector *in, uint32_t step);

/* Symmetry, bounds, candidates and value keys (knowledge.c). */
bool saddle_inspect_knowledge(inspector *in);

/* Of whose turn it is, and in a finished game of the payoffs. */
static inline uint64_t inspector_digest_turn(const inspector *in, const void *state, int turn) {
    const saddle_rules *rules = in->game->rules;
    uint64_t digest = random_mix((uint64_t)turn + 3);
    for (int player = 0; turn == SADDLE_GAME_OVER && player < rules_players(rules); player++)
        digest = random_mix(digest + (uint32_t)rules->payoff(in->game, state, player));
    return digest;
}

#endif
