/* Bandit learners, which see only their own rewards: UCB-V, Exp3 (Auer, Cesa-Bianchi, Freund and
 * Schapire) and regret matching (Hart and Mas-Colell).
 *
 * The last two use importance weighting: a reward divided by its action's probability is unbiased
 * for every action. The mean so far is first subtracted as a baseline, to cut the variance, and
 * steps are sized by the spread so far, so no scale need be known. */
#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "base/running_mean.h"
#include <saddle/learner.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct action_record {
    running_mean rewards;
    double total;       /* Exp3: the estimated total reward. Regret matching: the regret. */
    double probability; /* in the latest strategy */
    double probability_sum;
} action_record;

struct saddle_learner {
    saddle_learning method;
    uint64_t seed;
    running_mean rewards;
    double lowest, highest;
    bool has_chosen;
    size_t chosen;
    double chance_of_chosen; /* with exploration */
    size_t count;
    action_record actions[];
};

saddle_status saddle_learner_new(size_t actions, const saddle_learner_options *options,
                                 saddle_learner **learner, saddle_error *error) {
    enum { MOST_ACTIONS = 1000 * 1000 };
    *learner = NULL;
    saddle_learner_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    if (actions < 1 || actions > MOST_ACTIONS)
        return SADDLE_REFUSE(error, "a learner has from 1 to a million actions");
    if ((unsigned)chosen.method > SADDLE_LEARNING_REGRET_MATCHING)
        return SADDLE_REFUSE(error,
                             "a learner that sees only rewards uses UCB, Exp3 or regret matching");
    saddle_learner *made = *learner = calloc(1, sizeof *made + actions * sizeof(action_record));
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->method = chosen.method ? chosen.method : SADDLE_LEARNING_EXP3;
    made->seed = random_mix(chosen.seed);
    made->count = actions;
    made->lowest = INFINITY;
    made->highest = -INFINITY;
    return SADDLE_OK;
}

void saddle_learner_free(saddle_learner *learner) {
    free(learner);
}

/* Audibert, Munos and Szepesvári's UCB-V, with the range of the rewards seen. While those are all
 * the same, it tries each action in turn. */
static size_t highest_upper_bound(const saddle_learner *learner) {
    double logarithm = log((double)learner->rewards.count + 1);
    double range = learner->highest - learner->lowest;
    if (learner->rewards.count < learner->count || !(range > 0))
        return learner->rewards.count % learner->count;
    size_t best = 0;
    double highest = -INFINITY;
    for (size_t action = 0; action < learner->count; action++) {
        const running_mean *seen = &learner->actions[action].rewards;
        double uncertainty = logarithm / (double)seen->count;
        double bound =
            seen->mean + sqrt(2 * running_variance(seen) * uncertainty) + range * uncertainty;
        best = bound > highest ? action : best;
        highest = bound > highest ? bound : highest;
    }
    return best;
}

/* Each of these leaves weights in the probabilities, and returns the share of rounds to explore. */
static double weigh_by_exp3(saddle_learner *learner) {
    double count = (double)learner->count;
    double rate = sqrt(log(count) / count / ((double)learner->rewards.count + 1));
    double spread = sqrt(running_variance(&learner->rewards));
    double step = spread > 0 ? rate / spread / 2 : 0;
    double top = -INFINITY;
    for (size_t action = 0; action < learner->count; action++)
        top = learner->actions[action].total > top ? learner->actions[action].total : top;
    for (size_t action = 0; action < learner->count; action++) {
        double lag = step * (learner->actions[action].total - top);
        learner->actions[action].probability = lag > -40 ? exp(lag) : 0;
    }
    return 2 * count * rate;
}

static double weigh_by_regret(saddle_learner *learner) {
    for (size_t action = 0; action < learner->count; action++) {
        double regret = learner->actions[action].total;
        learner->actions[action].probability = regret > 0 ? regret : 0;
    }
    return cbrt((double)learner->count / ((double)learner->rewards.count + 1));
}

static void draw_action(saddle_learner *learner, double exploring) {
    double count = (double)learner->count;
    double total = 0;
    for (size_t action = 0; action < learner->count; action++)
        total += learner->actions[action].probability;
    exploring = exploring < 1 ? exploring : 1;
    double left = random_fraction(&learner->seed);
    for (size_t action = 0; action < learner->count; action++) {
        double *probability = &learner->actions[action].probability;
        *probability = total > 0 ? *probability / total : 1 / count;
        if (left < 0)
            continue;
        learner->chosen = action;
        learner->chance_of_chosen = (1 - exploring) * *probability + exploring / count;
        left -= learner->chance_of_chosen;
    }
}

size_t saddle_learner_choose(saddle_learner *learner) {
    if (learner->has_chosen)
        return learner->chosen;
    if (learner->method == SADDLE_LEARNING_UCB)
        learner->chosen = highest_upper_bound(learner);
    else
        draw_action(learner, learner->method == SADDLE_LEARNING_EXP3 ? weigh_by_exp3(learner)
                                                                     : weigh_by_regret(learner));
    learner->has_chosen = true;
    return learner->chosen;
}

static void add_weighted_reward(saddle_learner *learner, double reward) {
    action_record *tried = &learner->actions[learner->chosen];
    double gain =
        learner->rewards.count ? (reward - learner->rewards.mean) / learner->chance_of_chosen : 0;
    double expected =
        learner->method == SADDLE_LEARNING_REGRET_MATCHING ? gain * tried->probability : 0;
    tried->total += gain;
    for (size_t action = 0; action < learner->count; action++) {
        learner->actions[action].total -= expected;
        learner->actions[action].probability_sum += learner->actions[action].probability;
    }
}

saddle_status saddle_learner_report(saddle_learner *learner, double reward, saddle_error *error) {
    if (!learner->has_chosen)
        return SADDLE_REFUSE(error, "there is no action to reward: choose one first");
    if (!(fabs(reward) <= 1e100))
        return SADDLE_REFUSE(error, "a reward must be a finite number within 1e100 of zero, not %g",
                             reward);
    if (learner->method == SADDLE_LEARNING_UCB)
        learner->actions[learner->chosen].probability_sum++;
    else
        add_weighted_reward(learner, reward);
    running_add(&learner->actions[learner->chosen].rewards, reward);
    running_add(&learner->rewards, reward);
    learner->lowest = reward < learner->lowest ? reward : learner->lowest;
    learner->highest = reward > learner->highest ? reward : learner->highest;
    learner->has_chosen = false;
    return SADDLE_OK;
}

double saddle_learner_average(const saddle_learner *learner, size_t action) {
    if (action >= learner->count)
        return 0;
    return learner->rewards.count
               ? learner->actions[action].probability_sum / (double)learner->rewards.count
               : 1 / (double)learner->count;
}

saddle_estimate saddle_learner_estimate(const saddle_learner *learner, size_t action) {
    const running_mean *seen =
        action < learner->count ? &learner->actions[action].rewards : &(running_mean){0};
    return (saddle_estimate){seen->count, seen->count ? seen->mean : NAN, running_margin(seen)};
}
