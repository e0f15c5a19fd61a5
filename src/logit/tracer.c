#include "logit/tracer.h"

#include "base/random.h"
#include "linear/dense/factors.h"
#include <math.h>

/* Changes are measured against each number's own size, since the logs of poor actions grow with
 * lambda, and yet matter less and less. */
static double weight_of(const logit_tracer *tracer, slong at) {
    return 1 / (1 + fabs(tracer->point[at]));
}

static void choose_unknowns(logit_tracer *tracer) {
    const agent_form *form = tracer->form;
    saddle_normalise_logs(form, tracer->point, NULL, tracer->references);
    slong count = 0;
    double longest = 0;
    for (slong set = 0; set < form->set_count; set++) {
        double drift = tracer->tangent[tracer->references[set]];
        FOR_ACTIONS (form, set, action) {
            tracer->tangent[action] -= drift;
            if (action != tracer->references[set])
                tracer->unknowns[count++] = action;
        }
    }
    tracer->unknowns[count] = form->action_count;
    for (slong at = 0; at <= form->action_count; at++)
        longest = fmax(longest, fabs(tracer->tangent[at]) * weight_of(tracer, at));
    for (slong at = 0; at <= form->action_count; at++)
        tracer->tangent[at] /= longest;
}

/* Newton's equations at the trial point: one for each action against its set's reference, and one
 * that keeps the change across the tangent. */
static bool linearise(logit_tracer *tracer) {
    const agent_form *form = tracer->form;
    slong count = form->action_count;
    slong size = tracer->unknown_count;
    const double *logs = tracer->trial;
    double lambda = logs[count];
    saddle_normalise_logs(form, tracer->trial, NULL, NULL);
    saddle_agents_evaluate(form, logs, NULL, tracer->values, tracer->slopes);
    double *row = tracer->jacobian;
    slong equation = 0;
    for (slong set = 0; set < form->set_count; set++) {
        slong reference = tracer->references[set];
        FOR_ACTIONS (form, set, action) {
            if (action == reference)
                continue;
            const double *own = tracer->slopes + action * count;
            const double *other = tracer->slopes + reference * count;
            for (slong j = 0; j + 1 < size; j++)
                row[j] = lambda * (other[tracer->unknowns[j]] - own[tracer->unknowns[j]]);
            row[equation] += 1;
            row[size - 1] = tracer->values[reference] - tracer->values[action];
            tracer->change[equation++] = tracer->priors[action] - tracer->priors[reference] -
                                         (logs[action] - logs[reference]) - lambda * row[size - 1];
            row += size;
        }
    }
    for (slong j = 0; j < size; j++)
        row[j] =
            tracer->tangent[tracer->unknowns[j]] * pow(weight_of(tracer, tracer->unknowns[j]), 2);
    tracer->change[equation] = 0;
    uint64_t work = form->work + (uint64_t)(count * count + size * size * size / 32);
    saddle_guard_poll(work);
    return watch_spend(tracer->watch, work) &&
           saddle_lu_factor(tracer->jacobian, size, tracer->pivots, tracer->watch->threads);
}

/* Returns how far the first correction went, or NAN if they do not converge. Beliefs depend on the
 * differences of large logs, so the last must also be small in itself. */
static double correct(logit_tracer *tracer) {
    enum { MOST_CORRECTIONS = 7 };
    double enough = fmax(1e-10, fmin(1e-5, 1e-3 / (1 + tracer_lambda(tracer))));
    double first = NAN;
    double last = INFINITY;
    for (int round = 0; round < MOST_CORRECTIONS && linearise(tracer); round++) {
        saddle_lu_solve(tracer->jacobian, tracer->unknown_count, tracer->pivots, tracer->change);
        double distance = 0;
        double largest = 0;
        for (slong j = 0; j < tracer->unknown_count; j++) {
            slong at = tracer->unknowns[j];
            tracer->trial[at] += tracer->change[j];
            distance = isfinite(tracer->change[j])
                           ? fmax(distance, fabs(tracer->change[j]) * weight_of(tracer, at))
                           : INFINITY;
            largest =
                j + 1 < tracer->unknown_count ? fmax(largest, fabs(tracer->change[j])) : largest;
        }
        first = round ? first : distance;
        if (distance < enough && (largest < 1e-3 || !tracer->form->fit_trembles))
            return first;
        if (!(distance < 0.5 * tracer->step + 1e-5) || (distance > 0.7 * last && round > 1))
            break;
        last = distance;
    }
    return NAN;
}

/* Finds the tangent from the last equations, and returns the cosine of its turn. */
static double turn(logit_tracer *tracer) {
    slong size = tracer->unknown_count;
    memset(tracer->change, 0, (size_t)size * sizeof(double));
    memset(tracer->turned, 0, (size_t)tracer->form->action_count * sizeof(double));
    tracer->change[size - 1] = 1;
    saddle_lu_solve(tracer->jacobian, size, tracer->pivots, tracer->change);
    double before = 0;
    double after = 0;
    for (slong j = 0; j < size; j++) {
        slong at = tracer->unknowns[j];
        tracer->turned[at] = tracer->change[j];
        before += pow(tracer->tangent[at] * weight_of(tracer, at), 2);
        after += pow(tracer->turned[at] * weight_of(tracer, at), 2);
    }
    return 1 / sqrt(before * after);
}

static void accept(logit_tracer *tracer) {
    size_t bytes = (size_t)(tracer->form->action_count + 1) * sizeof(double);
    memcpy(tracer->point, tracer->trial, bytes);
    memcpy(tracer->tangent, tracer->turned, bytes);
    tracer->orientation = saddle_lu_sign(tracer->jacobian, tracer->unknown_count, tracer->pivots);
    choose_unknowns(tracer);
}

/* The determinant keeps its sign along a path. If it changes, a long step has jumped to another,
 * and a short one has passed straight through a fork, as symmetric games have. */
bool saddle_tracer_advance(logit_tracer *tracer) {
    const double shortest = 1e-7;
    const double through_a_fork = 2e-3;
    slong count = tracer->form->action_count;
    while (tracer->step > shortest && watch_allows(tracer->watch)) {
        for (slong at = 0; at <= count; at++)
            tracer->trial[at] = tracer->point[at] + tracer->step * tracer->tangent[at];
        double strayed = correct(tracer) / tracer->step;
        if (isfinite(strayed) && turn(tracer) > 0.85 &&
            (tracer->step < through_a_fork ||
             saddle_lu_sign(tracer->jacobian, tracer->unknown_count, tracer->pivots) ==
                 tracer->orientation)) {
            accept(tracer);
            tracer->step =
                fmin(tracer->longest_step, tracer->step * fmax(0.7, fmin(2, 0.1 / strayed)));
            return tracer_lambda(tracer) > 0;
        }
        tracer->step /= 2;
    }
    return false;
}

void saddle_tracer_init(logit_tracer *tracer, const agent_form *form, double bias, uint64_t seed,
                        saddle_watch *watch) {
    slong length = form->action_count + 1;
    slong size = length - form->set_count;
    double *room = saddle_xcalloc(7 * length + length * length + size * size, sizeof *room);
    *tracer = (logit_tracer){form,
                             watch,
                             .longest_step = 0.6,
                             .step = 0.1,
                             .unknown_count = size,
                             .references = saddle_xcalloc(length, sizeof(slong)),
                             .pivots = saddle_xcalloc(size, sizeof(long))};
    double **vectors[] = {&tracer->point,  &tracer->tangent, &tracer->priors, &tracer->trial,
                          &tracer->turned, &tracer->values,  &tracer->change, &tracer->slopes};
    for (size_t i = 0; i < SADDLE_LENGTH(vectors); i++)
        *vectors[i] = room + (slong)i * length;
    tracer->jacobian = tracer->slopes + length * length;
    tracer->unknowns = tracer->references + form->set_count;
    for (slong action = 0; action < form->action_count; action++)
        tracer->trial[action] = tracer->point[action] = tracer->priors[action] =
            bias * random_fraction(&seed);
    tracer->tangent[form->action_count] = 1;
    choose_unknowns(tracer);
    if (linearise(tracer) && turn(tracer) > 0)
        accept(tracer);
}

void saddle_tracer_release(logit_tracer *tracer) {
    free(tracer->point);
    free(tracer->references);
    free(tracer->pivots);
}
