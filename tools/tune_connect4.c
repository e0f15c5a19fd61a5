/* Refits the weights in src/games/connect4/move_order.h, starting from those that are there.
 *
 * Usage: tune_connect4 STEPS SEED
 *
 * It uses SPSA (Spall): solve a random position twice, with the weights nudged one
 * way and then the other, and move towards the run that took fewer nodes. The positions come from
 * random play, so no test set has any part in the fit. */
#define CONNECT4_STANDARD
#include "games/connect4/move_order.h"

static c4_weights trial;

#define CONNECT4_WEIGHTS trial
#define CONNECT4_ENGINE tunable
#include "games/connect4/engine.h"
#include "search/solver/solver.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POSITIONS = 6000, FEWEST_NODES = 2000, MOST_NODES = 60000 };

/* A feature that varies little between moves needs a large weight to matter, so a large nudge. */
static const double nudges[C4_FEATURES] = {
    [C4_SAFE_REPLIES] = 20,       [C4_THREATS] = 50,          [C4_UPPER_THREATS] = 70,
    [C4_LOWER_THREATS] = 70,      [C4_STACKED_THREATS] = 120, [C4_THREAT_TWO_ABOVE] = 120,
    [C4_SPOILS_OWN_THREAT] = 120, [C4_OFF_CENTRE] = 15,       [C4_ON_UPPER_ROW] = 45,
    [C4_ON_OWN_STONE] = 55,
};
static const double first_rate = 0.05;

static bool within_budget(void *pool) {
    return ((const proof_pool *)pool)->nodes < UINT64_C(3) * MOST_NODES;
}

static double nodes_to_solve(const saddle_position *position) {
    saddle_solver_options small = {.size = sizeof small, .memory = 512 << 10};
    saddle_solve_options value_only = {.size = sizeof value_only, .skip_line = true};
    saddle_solver *solver = NULL;
    const saddle_solution *solution = NULL;
    if (saddle_solver_new(position->game, &small, &solver, NULL) != SADDLE_OK)
        exit(EXIT_FAILURE);
    solver->pool->control.keep_going = within_budget;
    solver->pool->control.context = solver->pool;
    if (saddle_solve(solver, position, &value_only, &solution, NULL) != SADDLE_OK)
        exit(EXIT_FAILURE);
    double nodes = (double)solution->nodes;
    saddle_solver_free(solver);
    return nodes;
}

static saddle_position *random_position(const saddle_game *game, uint64_t *seed) {
    enum { FEWEST_STONES = 10, MOST_STONES = 24 };
    saddle_position *position = NULL;
    if (saddle_position_new(game, NULL, NULL, &position, NULL) != SADDLE_OK)
        exit(EXIT_FAILURE);
    int stones = FEWEST_STONES + random_below(seed, MOST_STONES - FEWEST_STONES + 1);
    for (int i = 0; i < stones && !saddle_position_is_over(position); i++) {
        saddle_move moves[CONNECT4_MAX_SIDE];
        char name[SADDLE_MOVE_NAME_SIZE];
        int count = game->rules->candidates(game, position->state, moves);
        saddle_name_move(game, position->state, moves[random_below(seed, count)], name);
        saddle_position_play(position, name, NULL);
    }
    return position;
}

static saddle_position *middling_position(const saddle_game *game, uint64_t *seed) {
    for (;;) {
        saddle_position *position = random_position(game, seed);
        double nodes = nodes_to_solve(position);
        if (nodes >= FEWEST_NODES && nodes <= MOST_NODES)
            return position;
        saddle_position_free(position);
    }
}

/* Each bit of `signs` says which way one weight goes. */
static void nudge(double weights[C4_ROLES][C4_FEATURES], uint64_t signs, double amount) {
    for (int role = 0; role < C4_ROLES; role++) {
        for (int feature = 0; feature < C4_FEATURES; feature++, signs >>= 1) {
            weights[role][feature] += (signs & 1 ? amount : -amount) * nudges[feature];
            trial.of[role][feature] = (int)lround(weights[role][feature]);
        }
    }
}

int main(int argc, char **argv) {
    saddle_game *game = NULL;
    if (argc != 3 || saddle_game_new_builtin("connect4", &game, NULL) != SADDLE_OK) {
        fputs("Usage: tune_connect4 STEPS SEED\n", stderr);
        return EXIT_FAILURE;
    }
    game->engine = &tunable.engine;
    long steps = strtol(argv[1], NULL, 10);
    uint64_t seed = strtoull(argv[2], NULL, 10);

    trial = c4_fitted_weights;
    double weights[C4_ROLES][C4_FEATURES];
    for (int role = 0; role < C4_ROLES; role++)
        for (int feature = 0; feature < C4_FEATURES; feature++)
            weights[role][feature] = trial.of[role][feature];
    static saddle_position *positions[POSITIONS];
    for (int i = 0; i < POSITIONS; i++)
        positions[i] = middling_position(game, &seed);

    for (long step = 0; step < steps; step++) {
        const saddle_position *position = positions[random_below(&seed, POSITIONS)];
        uint64_t signs = random_next(&seed);
        nudge(weights, signs, 1);
        double forward = nodes_to_solve(position);
        nudge(weights, signs, -2);
        double backward = nodes_to_solve(position);
        double gain = (backward - forward) / (backward + forward);
        nudge(weights, signs, 1 + 2 * gain * first_rate * (1 - (double)step / (double)steps));
    }

    for (int role = 0; role < C4_ROLES; role++)
        for (int feature = 0; feature < C4_FEATURES; feature++)
            printf("%s%d%s", feature ? ", " : "    {", trial.of[role][feature],
                   feature + 1 == C4_FEATURES ? "},\n" : "");
    for (int i = 0; i < POSITIONS; i++)
        saddle_position_free(positions[i]);
    saddle_game_free(game);
    return EXIT_SUCCESS;
}
