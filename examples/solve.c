/* Solves a Connect Four position through the C API. */
#include <saddle/saddle.h>
#include <stdio.h>

int main(void) {
    saddle_game *game = NULL;
    saddle_position *position = NULL;
    saddle_solver *solver = NULL;
    const saddle_solution *solution = NULL;
    saddle_solve_options options = {.size = sizeof options, .seconds = 10};
    saddle_error error;

    bool failed = saddle_game_new_builtin("connect4", &game, &error) ||
                  saddle_position_new(game, "4455", NULL, &position, &error) ||
                  saddle_solver_new(game, NULL, &solver, &error) ||
                  saddle_solve(solver, position, &options, &solution, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("Play %s, for a score from %d to %d.\n", solution->verdict->move_name,
               solution->verdict->score.lower, solution->verdict->score.upper);

    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
    return failed;
}
