/* A command line, parsed. */
#ifndef SADDLE_APP_REQUEST_H
#define SADDLE_APP_REQUEST_H

#include <saddle/saddle.h>

typedef enum option_id {
    OPTION_POSITION = 1,
    OPTION_MOVES,
    OPTION_AS,
    OPTION_COMMA,
    OPTION_LAYOUT,
    OPTION_ROOT,
    OPTION_BATCH,
    OPTION_ALL_MOVES,
    OPTION_OUTCOME,
    OPTION_ALL,
    OPTION_ONE,
    OPTION_APPROXIMATE,
    OPTION_DOMINANCE,
    OPTION_PROFILE,
    OPTION_ALGORITHM,
    OPTION_DEPTH,
    OPTION_NODES,
    OPTION_LEVEL,
    OPTION_SIDE,
    OPTION_FIRST,
    OPTION_SECOND,
    OPTION_GAMES,
    OPTION_OPENING,
    OPTION_SPRT,
    OPTION_WEIGHTS,
    OPTION_DATA,
    OPTION_VALIDATE,
    OPTION_LABELS,
    OPTION_SKIP_BAD,
    OPTION_ROUNDS,
    OPTION_NOISE,
    OPTION_METHOD,
    OPTION_DISTINCT,
    OPTION_SYMMETRY,
    OPTION_RIGHT_TO_LEFT,
    OPTION_STRICT_CUTS,
    OPTION_FAIL_HARD,
    OPTION_BOUNDS,
    OPTION_STORE,
    OPTION_BOOK_DEPTH,
    OPTION_JOB_TIME,
    OPTION_JOB_LOG,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_THREADS,
    OPTION_SEED,
    OPTION_JSON,
    OPTION_FORMAT,
    OPTION_OUT,
    OPTION_LEVELS,
    OPTION_BLANK,
    OPTION_PGN,
    OPTION_CURVE,
    OPTION_HELP,
    OPTION_END,
} option_id;

typedef uint64_t option_set;
_Static_assert(OPTION_END <= 64, "an option_set has a bit for each");
#define OPTION(name) ((option_set)1 << OPTION_##name)

/* It owns its strings. */
typedef struct request {
    option_set given;
    char *game, *position, *moves, *batch, *bounds, *profile, *side, *first, *second, *sprt, *out;
    char *weights, *data, *validate, *curve, *pgn, *store, *job_log;
    const saddle_link *link; /* to the workers, under MPI */
    saddle_labels labels;
    saddle_learning learning;
    saddle_format format;
    saddle_kind kind;
    saddle_comma comma;
    unsigned layout;
    saddle_survey survey;
    saddle_root root;
    saddle_algorithm algorithm;
    int depth, levels, threads, level, games, opening, book_depth;
    size_t memory;
    double seconds, job_seconds, noise;
    uint64_t seed, nodes, rounds;
} request;

#define ASKED_FOR(asked, name) (((asked)->given & OPTION(name)) != 0)

static inline bool wants_json(const request *asked) {
    return asked->format == SADDLE_FORMAT_JSON;
}

#endif
