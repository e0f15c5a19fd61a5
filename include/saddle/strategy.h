/* A strategy for a game with hidden information or simultaneous moves: a probability for each move
 * at each information set, for every player.
 *
 * An opponent works one out for itself where it can. Making one here spares it that work, and lets
 * many opponents share it. */
#ifndef SADDLE_STRATEGY_H
#define SADDLE_STRATEGY_H

#include <saddle/game.h>

/* Threads may share it. It must outlive the opponents that play by it. */
typedef struct saddle_strategy saddle_strategy;

typedef struct saddle_strategy_options {
    size_t size;
    /* Stop once the players together could gain at most this by deviating. By default it is
     * 1/100,000 of the range of the payoffs, or ten times that if it takes over a second or so; and
     * without a time limit, some twenty seconds of work end it sooner. */
    double gap;
    double seconds;                                     /* a time limit; none by default */
    size_t memory;                                      /* 1 GiB by default */
    int threads;                                        /* 1 by default */
    bool (*on_progress)(void *context, double seconds); /* returns false to stop */
    void *context;
} saddle_strategy_options;

/* Unrolls the rules and solves them in floating point. It returns SADDLE_STOPPED if a limit is met
 * before they are unrolled, and after that the best strategy so far. */
SADDLE_API saddle_status saddle_strategy_new(const saddle_game *game,
                                             const saddle_strategy_options *options,
                                             saddle_strategy **strategy, saddle_error *error);
/* Reads one that was saved as CSV or JSON. A player whom it leaves out gets the strategy that
 * saddle_strategy_new would give. Not part of saddle::core. */
SADDLE_API saddle_status saddle_strategy_open(const saddle_game *game, const char *path,
                                              const saddle_strategy_options *options,
                                              saddle_strategy **strategy, saddle_error *error);
SADDLE_API void saddle_strategy_free(saddle_strategy *strategy);

/* The most that the players together could gain by deviating from it, by true best responses. */
SADDLE_API double saddle_strategy_gap(const saddle_strategy *strategy);

#endif
