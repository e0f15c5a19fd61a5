/* Predictive discounted CFR+ (Xu and others, 2024), which joins discounting (Brown and Sandholm,
 * 2019) to prediction (Farina, Kroer and Sandholm, 2021). Discounting alone is quickest to a rough
 * answer, and full prediction to a fine one; a quarter of it is near the better of the two
 * throughout. */
#include "search/cfr/cfr.h"

#include "search/cfr/payoff_rows.h"
#include <math.h>

struct cfr_solver {
    const sequence_form *form;
    float_profile *profile;
    int threads;
    double scale; /* brings the payoffs to about 1 */
    treeplex *players;
    payoff_rows *rows;
    double *plans;
    uint64_t work; /* of one iteration */
    double seconds;

    uint64_t next_look; /* in iterations */
    double gap;         /* of the profile */
    double halved_gap;
    uint64_t halved_at; /* when the gap last fell to half */
    double *responses;  /* what each player's best response to it earns */
    /* Of the candidate in hand. */
    double *payoffs, *best;
    const double **behaviours;
};

size_t saddle_cfr_bytes(const sequence_form *form) {
    size_t players = (size_t)form->players;
    return saddle_form_sequence_count(form) *
               (TREEPLEX_BYTES_A_SEQUENCE + sizeof(uint32_t) + sizeof(double)) +
           form->chances.count * players * (sizeof(double) + (players - 1) * sizeof(uint32_t));
}

static bool set_up(cfr_solver *solver) {
    const sequence_form *form = solver->form;
    size_t players = (size_t)form->players;
    solver->players = calloc(players, sizeof *solver->players);
    solver->rows = calloc(players, sizeof *solver->rows);
    solver->plans = malloc(saddle_form_sequence_count(form) * sizeof(double));
    solver->responses = calloc(3 * players, sizeof(double));
    solver->behaviours = calloc(players, sizeof(double *));
    if (!solver->players || !solver->rows || !solver->plans || !solver->responses ||
        !solver->behaviours)
        return false;
    solver->payoffs = solver->responses + players;
    solver->best = solver->payoffs + players;
    double *plan = solver->plans;
    for (size_t player = 0; player < players; plan += form->own[player++].sequence_count)
        if (!saddle_treeplex_init(solver->players + player, form->own + player, plan))
            return false;
    for (int player = 0; player < form->players; player++) {
        payoff_rows *rows = solver->rows + player;
        if (!saddle_rows_init(rows, form, solver->players, player, solver->scale))
            return false;
        solver->work +=
            50 + rows->entry_count * (size_t)rows->factors / 8 + solver->players[player].size / 2;
    }
    return true;
}

cfr_solver *saddle_cfr_new(const sequence_form *form, float_profile *profile, int threads) {
    cfr_solver *solver = malloc(sizeof *solver);
    if (!solver)
        return NULL;
    double largest = fmax(fabs(form->least), fabs(form->greatest));
    *solver = (cfr_solver){.form = form,
                           .profile = profile,
                           .threads = threads > 1 ? threads : 1,
                           .scale = largest > 0 ? ldexp(1, -ilogb(largest)) : 1,
                           .gap = INFINITY,
                           .halved_gap = INFINITY};
    profile->slack = saddle_form_slack(form);
    if (set_up(solver))
        return solver;
    saddle_cfr_free(solver);
    return NULL;
}

void saddle_cfr_free(void *solver) {
    cfr_solver *held = solver;
    if (!held)
        return;
    for (int player = 0; held->players && held->rows && player < held->form->players; player++) {
        saddle_treeplex_release(held->players + player);
        saddle_rows_release(held->rows + player);
    }
    free(held->players);
    free(held->rows);
    free(held->plans);
    free(held->responses);
    free((void *)held->behaviours);
    free(held);
}

/* The players take turns, each against the others' newest strategies. */
static void iterate(cfr_solver *solver) {
    double done = (double)solver->profile->iterations++;
    double kept = done / (done + 1);
    update_weights weights = {.regrets = done * done / (done * done + 1),
                              .average = kept * kept * kept * kept,
                              .prediction = 0.25};
    for (int player = 0; player < solver->form->players; player++) {
        treeplex *own = solver->players + player;
        saddle_rows_multiply(solver->rows + player, solver->plans, own, solver->threads);
        saddle_treeplex_update(own, weights);
    }
}

static void keep_behaviour(const cfr_solver *solver, int player) {
    const treeplex *own = solver->players + player;
    for (size_t sequence = 1; sequence < own->size; sequence++)
        solver->profile->behaviour[player][sequence] =
            solver->behaviours[player][own->slots[sequence]];
}

/* Between two who are opposed, what a strategy guarantees does not depend on its partner, so each
 * player keeps their own best. */
static void keep_if_better(cfr_solver *solver) {
    const sequence_form *form = solver->form;
    bool is_first = isinf(solver->gap);
    if (form->is_opposed && form->players == 2) {
        for (int player = 0; player < 2; player++) {
            if (!is_first && solver->best[!player] >= solver->responses[!player])
                continue;
            solver->responses[!player] = solver->best[!player];
            keep_behaviour(solver, player);
        }
        solver->gap = solver->responses[0] + solver->responses[1];
        return;
    }
    double gap = 0;
    for (int player = 0; player < form->players; player++)
        gap += solver->best[player] - solver->payoffs[player];
    for (int player = 0; gap < solver->gap && player < form->players; player++)
        keep_behaviour(solver, player);
    solver->gap = fmin(solver->gap, gap);
}

static void try_candidate(cfr_solver *solver, bool average) {
    int players = solver->form->players;
    for (int player = 0; player < players; player++)
        solver->behaviours[player] = saddle_treeplex_adopt(solver->players + player, average);
    for (int player = 0; player < players; player++) {
        treeplex *own = solver->players + player;
        saddle_rows_multiply(solver->rows + player, solver->plans, own, solver->threads);
        saddle_treeplex_respond(own, solver->payoffs + player, solver->best + player);
    }
    keep_if_better(solver);
}

static double gap_so_far(const cfr_solver *solver) {
    return fmax(0, solver->gap) / solver->scale + solver->form->players * solver->profile->slack;
}

/* Theory speaks only of the average, but the present strategies are often better. They come last,
 * which leaves their plans in place. A look costs about two iterations. */
static void look(cfr_solver *solver, double seconds) {
    enum { LEAST_BETWEEN = 8, SHARE_BETWEEN = 16 };
    float_profile *profile = solver->profile;
    try_candidate(solver, true);
    try_candidate(solver, false);
    if (solver->gap < solver->halved_gap / 2) {
        solver->halved_gap = solver->gap;
        solver->halved_at = profile->iterations;
    }
    solver->next_look = profile->iterations + LEAST_BETWEEN + profile->iterations / SHARE_BETWEEN;
    /* Without room, the curve only lacks a point. */
    (void)array_push(profile->curve,
                     (gap_sample){profile->iterations, seconds, gap_so_far(solver)});
}

/* Unless the players are opposed, the gap need not fall at all. */
static bool has_arrived(const cfr_solver *solver, cfr_goal goal) {
    enum { LEAST_ITERATIONS = 20 * 1000, STALL = 30 };
    uint64_t done = solver->profile->iterations;
    return gap_so_far(solver) <=
               (done * solver->work > goal.patience ? goal.rough_gap : goal.gap) ||
           (!solver->form->is_opposed && done > LEAST_ITERATIONS &&
            done > STALL * solver->halved_at);
}

bool saddle_cfr_run(cfr_solver *solver, cfr_goal goal, saddle_watch *watch) {
    saddle_timer timer = saddle_timer_start(0);
    if (isinf(solver->gap))
        look(solver, 0);
    while (!has_arrived(solver, goal) && watch_spend_ahead(watch, solver->work)) {
        iterate(solver);
        if (solver->profile->iterations >= solver->next_look)
            look(solver, solver->seconds + saddle_timer_read(&timer));
    }
    solver->seconds += saddle_timer_read(&timer);
    return has_arrived(solver, goal);
}
