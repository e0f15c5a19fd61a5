/* Counting move sequences (perft) and positions. */
#ifndef SADDLE_COUNT_H
#define SADDLE_COUNT_H

#include <saddle/game.h>
#include <stdint.h>

/* A depth that follows every game to its end. */
#define SADDLE_TO_THE_END (-1)

typedef enum saddle_count_unit {
    SADDLE_COUNT_SEQUENCES = 0,
    SADDLE_COUNT_POSITIONS = 1,        /* each position once at every ply that reaches it */
    SADDLE_COUNT_SYMMETRY_CLASSES = 2, /* the same, with symmetric positions as one */
} saddle_count_unit;

typedef struct saddle_tally {
    /* False if a limit or `on_progress` stopped the count: its figures are then lower bounds. */
    bool complete;
    bool memory_full; /* the limit that stopped it was `memory` */
    /* What stands at the full depth, plus the games that ended before it, unless the rules set
     * `strict_perft`, as chess does. */
    uint64_t leaves;
    /* The games that ended before the full depth, by the first player's result. */
    uint64_t wins, draws, losses;
    /* The count after 0, 1, 2... plies, as far as any game went. */
    const uint64_t *by_ply;
    size_t ply_count;
    double seconds;
} saddle_tally;

typedef struct saddle_count_options {
    size_t size;
    saddle_count_unit unit;
    size_t memory;  /* the most bytes for telling positions apart; 256 MiB by default */
    double seconds; /* a time limit; none by default */
    /* Called about every 20 ms. Returning false stops the count. */
    bool (*on_progress)(void *context, const saddle_tally *so_far);
    void *context;
} saddle_count_options;

/* Counts to `depth` plies from a position, on the caller's thread. */
SADDLE_API saddle_status saddle_count(const saddle_position *position, int depth,
                                      const saddle_count_options *options, saddle_tally **tally,
                                      saddle_error *error);
SADDLE_API void saddle_tally_free(saddle_tally *tally);

#endif
