#include "logit/agent_form.h"

#include <math.h>

trembling_profile saddle_trembling_new(slong count) {
    return (trembling_profile){count, rationals_new(count), saddle_xcalloc(count, sizeof(slong))};
}

void saddle_trembling_release(trembling_profile *profile) {
    rationals_free(profile->weights, profile->count);
    free(profile->orders);
    *profile = (trembling_profile){0};
}

/* The shift is the payoff nearest to zero, so that one huge penalty does not round the rest away.
 */
payoff_scale *saddle_payoff_scales(const fmpq *payoffs, slong count, int players, bool is_shared) {
    payoff_scale *scales = (payoff_scale *)rationals_new(2L * players);
    const fmpq *largest = &scales->unit;
    for (int player = 0; player < players; player++) {
        const fmpq *least = payoffs + player;
        const fmpq *greatest = least;
        const fmpq *smallest = least;
        for (const fmpq *at = least; at < payoffs + count * players; at += players) {
            saddle_guard_poll(8);
            least = fmpq_cmp(at, least) < 0 ? at : least;
            greatest = fmpq_cmp(at, greatest) > 0 ? at : greatest;
            smallest =
                fabs(rational_to_double(at)) < fabs(rational_to_double(smallest)) ? at : smallest;
        }
        fmpq_set(&scales[player].shift, smallest);
        fmpq_sub(&scales[player].unit, greatest, least);
        largest = fmpq_cmp(&scales[player].unit, largest) > 0 ? &scales[player].unit : largest;
    }
    for (int player = 0; player < players && is_shared; player++)
        fmpq_set(&scales[player].unit, largest);
    for (int player = 0; player < players; player++)
        if (fmpq_is_zero(&scales[player].unit))
            fmpq_one(&scales[player].unit);
    return scales;
}

double saddle_scaled_payoff(const payoff_scale *scale, const fmpq *payoff) {
    LOCAL_RATIONAL(value);
    fmpq_sub(value, payoff, &scale->shift);
    if (rational_is_short(value) && rational_is_short(&scale->unit))
        return rational_to_double(value) / rational_to_double(&scale->unit);
    fmpq_div(value, value, &scale->unit);
    return rational_to_double(value);
}

void saddle_normalise_logs(const agent_form *form, double *logs, const slong *orders,
                           slong *likeliest) {
    for (slong set = 0; set < form->set_count; set++) {
        slong best = -1;
        FOR_ACTIONS (form, set, action)
            if (!(orders && orders[action]) && (best < 0 || logs[action] > logs[best]))
                best = action;
        double top = logs[best];
        double rest = 0;
        FOR_ACTIONS (form, set, action)
            rest += action == best || (orders && orders[action]) ? 0 : exp(logs[action] - top);
        FOR_ACTIONS (form, set, action)
            logs[action] = logs[action] - top - log1p(rest);
        if (likeliest)
            likeliest[set] = best;
    }
}

void saddle_agents_evaluate(const agent_form *form, const double *logs, const slong *orders,
                            double *values, double *slopes) {
    slong count = form->action_count;
    form->evaluate(form, logs, orders, values, slopes);
    if (!slopes)
        return;
    double *probabilities = saddle_xcalloc(count, sizeof *probabilities);
    for (slong action = 0; action < count; action++)
        probabilities[action] = orders && orders[action] ? 0 : exp(logs[action]);
    for (double *row = slopes; row < slopes + count * count; row += count) {
        for (slong set = 0; set < form->set_count; set++) {
            double sum = 0;
            FOR_ACTIONS (form, set, action)
                sum += row[action];
            FOR_ACTIONS (form, set, action)
                row[action] -= sum * probabilities[action];
        }
    }
    free(probabilities);
}
