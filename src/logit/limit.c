/* Each time that lambda has grown some times over, the rate at which each probability is falling
 * shows which actions the limit plays: none as a power of lambda, and a small power for an action
 * that is not played but is worth as much. */
#include "logit/limit.h"

#include "logit/tracer.h"
#include <math.h>

typedef struct follower {
    logit_limit *found;
    const agent_form *form;
    bool wants_path;
    logit_tracer tracer;
    double *earlier; /* the point that was last looked at */
    double *rates, *logs;
    slong *orders;
    bool *is_tied;
    trembling_profile trial;
    double least_loss; /* of the points that were kept unrefined */
} follower;

/* Takes as unplayed the actions that fall faster than `least_rate`. */
static void guess_support(follower *run, double least_rate) {
    const double fastest_if_tied = 6;
    const double negligible = -60;
    const agent_form *form = run->form;
    const double *point = run->tracer.point;
    double growth = log(point[form->action_count] / run->earlier[form->action_count]);
    for (slong set = 0; set < form->set_count; set++) {
        FOR_ACTIONS (form, set, action) {
            double rate = (run->earlier[action] - point[action]) / growth;
            bool is_played = action == run->tracer.references[set] ||
                             (rate < least_rate && point[action] > negligible);
            run->rates[action] = is_played ? 0 : rate > least_rate ? rate : -point[action];
            run->orders[action] = !is_played;
            run->is_tied[action] = run->rates[action] < fastest_if_tied;
            run->logs[action] = is_played || form->fit_trembles ? point[action] : 0;
        }
    }
    if (form->fit_trembles)
        form->fit_trembles(form, run->rates, run->logs, run->orders);
}

static double movement(const follower *run) {
    double most = 0;
    for (slong action = 0; action < run->form->action_count; action++)
        most = fmax(most, fabs(exp(run->tracer.point[action]) - exp(run->earlier[action])));
    return most;
}

static bool is_near_path(const follower *run, const trembling_profile *profile, double distance) {
    for (slong action = 0; action < run->form->action_count; action++) {
        double probability =
            profile->orders[action] ? 0 : rational_to_double(profile->weights + action);
        if (fabs(probability - exp(run->tracer.point[action])) > distance)
            return false;
    }
    return true;
}

/* A slope that shrinks as lambda grows is zero at the limit, and no one threshold suits all games.
 */
static void try_refining(follower *run) {
    static const double least_rates[] = {0.15, 0.03};
    logit_limit *found = run->found;
    double lambda = tracer_lambda(&run->tracer);
    double moved = movement(run);
    if (found->refined && is_near_path(run, &found->profile, 1e-6 + 5 * moved))
        return;
    const double least_slopes[] = {pow(lambda, -0.4), 30 / lambda, sqrt(moved)};
    rough_profile rough = {run->logs, run->orders, run->is_tied,
                           .leeway = fmin(0.2, 1e-7 + 12 * moved)};
    for (int guess = 0; guess < 6 && !(found->refined && !run->wants_path); guess++) {
        if (guess % 3 == 0)
            guess_support(run, least_rates[guess / 3]);
        rough.least_slope = least_slopes[guess % 3];
        refinement result = saddle_refine(run->form, &rough, &run->trial, run->tracer.watch);
        if (result && (!run->wants_path || is_near_path(run, &run->trial, 1e-6 + 20 * moved))) {
            trembling_profile kept = found->profile;
            found->profile = run->trial;
            run->trial = kept;
            found->refined = result;
            return;
        }
    }
}

/* In case no equilibrium is ever refined. */
static void keep_if_best(follower *run) {
    const agent_form *form = run->form;
    const double *point = run->tracer.point;
    double *values = run->tracer.values;
    double loss = 0;
    saddle_agents_evaluate(form, point, NULL, values, NULL);
    for (slong set = 0; set < form->set_count; set++) {
        double best = -INFINITY;
        FOR_ACTIONS (form, set, action)
            best = fmax(best, values[action]);
        FOR_ACTIONS (form, set, action)
            loss += exp(point[action]) * (best - values[action]);
    }
    if (run->found->refined || loss >= run->least_loss)
        return;
    run->least_loss = loss;
    memset(run->orders, 0, (size_t)form->action_count * sizeof *run->orders);
    saddle_take_logs(form, point, run->orders, &run->found->profile);
}

static void record(const follower *run) {
    if (!run->wants_path)
        return;
    array_xpush(run->found->path,
                tracer_lambda(&run->tracer) / rational_to_double(&run->form->unit));
    for (slong action = 0; action < run->form->action_count; action++)
        array_xpush(run->found->path, exp(run->tracer.point[action]));
}

static void follow(follower *run) {
    enum { MOST_STEPS = 20 * 1000, FIRST_LOOK = 50, GROWTH = 3 };
    const double farthest = 1e30;
    const double still = 1e-6;
    slong count = run->form->action_count;
    logit_tracer *tracer = &run->tracer;
    run->earlier[count] = 0;
    run->found->path.count = 0;
    record(run);
    for (int steps = 0;
         steps < MOST_STEPS && tracer_lambda(tracer) < farthest && saddle_tracer_advance(tracer);
         steps++) {
        record(run);
        double lambda = tracer_lambda(tracer);
        if (lambda < run->earlier[count])
            run->earlier[count] = 0;
        if (lambda < fmax(FIRST_LOOK, GROWTH * run->earlier[count]))
            continue;
        if (run->earlier[count] > 0 && movement(run) < (run->wants_path ? 0.01 : 0.1)) {
            try_refining(run);
            if (run->found->refined &&
                (!run->wants_path || (movement(run) < still && lambda > 1 / still)))
                return;
        }
        keep_if_best(run);
        memcpy(run->earlier, tracer->point, (size_t)(count + 1) * sizeof(double));
    }
    keep_if_best(run);
}

void saddle_logit_limit(logit_limit *found, const agent_form *form, bool wants_path,
                        saddle_watch *watch) {
    enum { MOST_PATHS = 12 };
    slong count = form->action_count;
    *found = (logit_limit){.profile = saddle_trembling_new(count)};
    follower run = {found,
                    form,
                    wants_path,
                    .earlier = saddle_xcalloc(3 * count + 1, sizeof(double)),
                    .orders = saddle_xcalloc(count, sizeof(slong)),
                    .is_tied = saddle_xcalloc(count, sizeof(bool)),
                    .trial = saddle_trembling_new(count),
                    .least_loss = INFINITY};
    run.rates = run.earlier + count + 1;
    run.logs = run.rates + count;
    watch->stage = "following the logit path";
    for (int path = 0; path == 0 || (path < MOST_PATHS && !found->refined && watch_allows(watch));
         path++) {
        /* A path that came near its end is the one that was asked for, refined or not. */
        if (wants_path && run.least_loss < 1e-6)
            break;
        double bias = path == 0 ? 0 : wants_path && path < 3 ? 1e-3 : path;
        saddle_tracer_init(&run.tracer, form, bias, (uint64_t)path, watch);
        run.tracer.longest_step /= wants_path ? 2 : 1;
        found->is_biased = path > 0;
        follow(&run);
        saddle_tracer_release(&run.tracer);
    }
    free(run.earlier);
    free(run.orders);
    free(run.is_tied);
    saddle_trembling_release(&run.trial);
}

void saddle_logit_limit_release(logit_limit *found) {
    saddle_trembling_release(&found->profile);
    free(found->path.items);
    *found = (logit_limit){0};
}
