/* Times examples/breakthrough.c in one of three forms: `built-in`, compiled here from the library's
 * own headers as its games are; `run-time`, through pointers; or the path of a plug-in. It prints
 * the seconds of a count, a move and ten million nodes of a proof, and then the results. */
#include "search/kernels.h"
#include "search/runtime_engine.h"
#include <saddle/saddle.h>

#define SADDLE_KERNELS_H
static const saddle_engine saddle_compiled_engine = {.digest = "", SADDLE_KERNELS};
#include "../examples/breakthrough.c" // NOLINT(bugprone-suspicious-include)

#define MIDDLE_GAME "a2b3 a5b4 e2e3 f5e4 d2d3 e4f3 e3e4 e5d4 d1d2 a6a5 f2e3 d5e4 d3e4 d4e3 d2e3"

static bool measure_all(const saddle_game *game, saddle_error *error) {
    saddle_position *opening = NULL;
    saddle_position *middle = NULL;
    saddle_tally *tally = NULL;
    saddle_opponent *opponent = NULL;
    saddle_solver *solver = NULL;
    const saddle_advice *advice = NULL;
    const saddle_solution *solution = NULL;
    saddle_budget budget = {.size = sizeof budget, .nodes = 20000000};
    saddle_solve_options brief = {.size = sizeof brief, .seconds = 1.5};
    bool done = saddle_position_new(game, NULL, NULL, &opening, error) == SADDLE_OK &&
                saddle_position_new(game, MIDDLE_GAME, NULL, &middle, error) == SADDLE_OK &&
                saddle_count(opening, 7, NULL, &tally, error) == SADDLE_OK &&
                saddle_opponent_new(game, NULL, &opponent, error) == SADDLE_OK &&
                saddle_think(opponent, opening, &budget, &advice, error) == SADDLE_OK &&
                saddle_solver_new(game, NULL, &solver, error) == SADDLE_OK &&
                saddle_solve(solver, middle, &brief, &solution, error) == SADDLE_OK;
    if (done)
        printf("%f %f %f %llu/%s\n", tally->seconds, advice->seconds,
               solution->seconds * 1e7 / (double)solution->nodes, (unsigned long long)tally->leaves,
               advice->move_name);
    saddle_solver_free(solver);
    saddle_opponent_free(opponent);
    saddle_tally_free(tally);
    saddle_position_free(middle);
    saddle_position_free(opening);
    return done;
}

int main(int argc, char **argv) {
    saddle_error error = {"give built-in, run-time, or the path of a plug-in"};
    saddle_input *plugin = NULL;
    saddle_game *game = NULL;
    bool done = false;
    if (argc == 2 && strchr(argv[1], '.')) {
        done = saddle_open(argv[1], NULL, &plugin, &error) == SADDLE_OK &&
               measure_all(plugin->game, &error);
    } else if (argc == 2 && saddle_game_new(&saddle_plugin, &game, &error) == SADDLE_OK) {
        game->engine =
            strcmp(argv[1], "built-in") == 0 ? &saddle_compiled_engine : &saddle_runtime_engine;
        done = measure_all(game, &error);
    }
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    saddle_input_free(plugin);
    saddle_game_free(game);
    return !done;
}
