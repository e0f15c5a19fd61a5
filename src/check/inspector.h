/* The working state of saddle_check, and what its property tests share. */
#ifndef SADDLE_CHECK_INSPECTOR_H
#define SADDLE_CHECK_INSPECTOR_H

#include "base/array.h"
#include "base/error.h"
#include "base/hash_table.h"
#include "game/information/observer.h"
#include <saddle/check.h>

typedef ARRAY(saddle_move) move_line;

/* A node of the tree of lines played so far, from which a position can be reached again. */
typedef struct trail_step {
    uint32_t before; /* its parent; step 0 is the start */
    saddle_move move;
} trail_step;

/* The first position that had a key. */
typedef struct seen_key {
    uint64_t hash; /* of the key */
    uint32_t step;
    int comparisons;
    saddle_bounds score; /* under a value key: less what is banked */
    uint64_t digest;     /* under a memory: of what the player should be able to tell */
} seen_key;

typedef struct seen_keys {
    hash_table index;
    ARRAY(seen_key) list;
} seen_keys;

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

typedef struct all_minds {
    recollection of[SADDLE_MAX_PLAYERS];
} all_minds;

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
    bool remembers; /* not while a fault is being shrunk */
    ARRAY(trail_step) trail;
    uint32_t step; /* of the line in hand */
    seen_keys keys, value_keys, memories;
    observer watching;
    ARRAY(all_minds) minds; /* at each ply of the line in hand, so far as they have been wanted */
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

/* Whether a hook has left the position equal to its copy in SPARE_COPY. If not, it is put back. */
bool saddle_inspect_unchanged(inspector *in, const char *hook);

/* A hash of whose turn it is, and in a finished game of the payoffs. */
uint64_t saddle_inspector_hash_turn(const inspector *in, const void *state, int turn);
/* True in a game with no key. */
bool saddle_have_same_key(const saddle_game *game, const void *a, const void *b);
/* Whether the same random moves from both states meet the same turns, moves and payoffs. */
bool saddle_inspector_play_alike(inspector *in, const void *a, const void *b);
/* Whether they are one position. Bytes settle that only if they are equal: padding may differ. */
bool saddle_inspector_agree(inspector *in, const void *a, const void *b);

/* What was noted when the key first came up. If this is that time, it returns NULL, and notes
 * `first` if there is room. */
seen_key *saddle_inspector_recall(inspector *in, seen_keys *seen, const uint64_t *key, int bits,
                                  seen_key first);
/* Puts the moves to a step in `other`. */
void saddle_inspector_retrace(inspector *in, uint32_t step);

#endif
