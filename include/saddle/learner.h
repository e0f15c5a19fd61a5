/* Learning to play when the payoffs are unknown. Ask for an action, try it, and report the reward:
 * that is all that a learner is ever told, of its game or of the other players. Rewards may have
 * any scale, and be noisy.
 *
 * Alone, a learner comes to play the best action. When both players of a zero-sum game learn by
 * Exp3 or by regret matching, their average strategies approach an equilibrium. In other games they
 * need not, and the latest strategies need not in any. */
#ifndef SADDLE_LEARNER_H
#define SADDLE_LEARNER_H

#include <saddle/base.h>
#include <stddef.h>
#include <stdint.h>

typedef enum saddle_learning {
    /* Exp3; in saddle_learn_payoffs, UCB if only one player has a choice. */
    SADDLE_LEARNING_AUTOMATIC = 0,
    SADDLE_LEARNING_UCB = 1, /* for a world that does not adapt */
    SADDLE_LEARNING_EXP3 = 2,
    SADDLE_LEARNING_REGRET_MATCHING = 3,
    /* It must know the payoffs, so only saddle_learn_payoffs has it. */
    SADDLE_LEARNING_FICTITIOUS_PLAY = 4,
} saddle_learning;

/* One thread at a time may use it. */
typedef struct saddle_learner saddle_learner;

typedef struct saddle_learner_options {
    size_t size;
    saddle_learning method;
    uint64_t seed;
} saddle_learner_options;

/* `actions` is from 1 to a million. */
SADDLE_API saddle_status saddle_learner_new(size_t actions, const saddle_learner_options *options,
                                            saddle_learner **learner, saddle_error *error);
SADDLE_API void saddle_learner_free(saddle_learner *learner);

/* The action to try, from 0. It stays the same until its reward has been reported. */
SADDLE_API size_t saddle_learner_choose(saddle_learner *learner);
/* A reward that is not finite, or is past 1e100 either way, is refused and teaches nothing. */
SADDLE_API saddle_status saddle_learner_report(saddle_learner *learner, double reward,
                                               saddle_error *error);

/* The action's probability in the average strategy, which leaves out forced exploration. */
SADDLE_API double saddle_learner_average(const saddle_learner *learner, size_t action);

typedef struct saddle_estimate {
    uint64_t count;
    double mean;   /* NaN with no rewards */
    double margin; /* half the width of a 95% interval; infinite with fewer than two */
} saddle_estimate;

/* What the action has brought so far. */
SADDLE_API saddle_estimate saddle_learner_estimate(const saddle_learner *learner, size_t action);

#endif
