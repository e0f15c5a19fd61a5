/* A game in agent form (Selten, 1975): an agent at each information set chooses among its actions,
 * which are numbered across all the sets. A table has one set for each player. */
#ifndef SADDLE_LOGIT_AGENT_FORM_H
#define SADDLE_LOGIT_AGENT_FORM_H

#include "base/limits/watch.h"
#include "exact/xalloc.h"

/* An action's probability is the limit, as e falls to zero, of its weight times e to its order. So
 * an action is played only if its order is 0, and the others are trembles, which settle what is
 * believed where play never goes (Kreps and Wilson, 1982). At each set, the weights of order 0 sum
 * to 1. A zeroed one may be released. */
typedef struct trembling_profile {
    slong count;
    fmpq *weights;
    slong *orders;
} trembling_profile;

typedef struct agent_form {
    slong set_count, action_count;
    slong *firsts; /* each set's first action, and then their count */
    fmpq unit;     /* of the values, if the players share one */
    uint64_t work; /* of an evaluation in floating point */

    /* What each action is worth to its player once its set is reached, in units of about the range
     * of the payoffs. It takes the logarithms of the weights, and `orders` may be NULL for zeros.
     * Unless `slopes` is NULL, its row for each action gets that value's derivative by each log. */
    void (*evaluate)(const struct agent_form *form, const double *logs, const slong *orders,
                     double *values, double *slopes);
    void (*evaluate_exactly)(const struct agent_form *form, const trembling_profile *profile,
                             fmpq *values);
    /* NULL where beliefs do not matter. Otherwise it turns the rates at which unplayed actions die
     * out into orders, and their logs into those of weights that give the same beliefs. */
    void (*fit_trembles)(const struct agent_form *form, const double *rates, double *logs,
                         slong *orders);
    void (*release)(struct agent_form *form);
} agent_form;

#define FOR_ACTIONS(form, set, action)                                                             \
    for (slong action = (form)->firsts[set]; (action) < (form)->firsts[(set) + 1]; (action)++)

trembling_profile saddle_trembling_new(slong count);
void saddle_trembling_release(trembling_profile *profile);

/* How one player's payoffs become values: less the shift, and over the unit. */
typedef struct payoff_scale {
    fmpq shift, unit;
} payoff_scale;

/* For `count` outcomes with a payoff for each player. The logit path depends on the units, so with
 * `is_shared` all have the largest. Release them as twice as many fractions. */
payoff_scale *saddle_payoff_scales(const fmpq *payoffs, slong count, int players, bool is_shared);
double saddle_scaled_payoff(const payoff_scale *scale, const fmpq *payoff);

/* Makes each set's weights of order 0 sum to 1, and gives its likeliest action. */
void saddle_normalise_logs(const agent_form *form, double *logs, const slong *orders,
                           slong *likeliest);
/* Evaluates normalised logs. The slopes are those when the logs are normalised again after each
 * change. */
void saddle_agents_evaluate(const agent_form *form, const double *logs, const slong *orders,
                            double *values, double *slopes);

#endif
