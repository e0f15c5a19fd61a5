/* Opens a plug-in after each command, keeps them all open, and then prints what each is worth:
 * reload PLUGIN COMMAND... */
#include <saddle/saddle.h>
#include <stdlib.h>

enum { MOST_OPEN = 8 };

static bool print_value(const saddle_game *game, saddle_error *error) {
    saddle_position *position = NULL;
    saddle_solver *solver = NULL;
    const saddle_solution *solution = NULL;
    bool solved = saddle_position_new(game, NULL, NULL, &position, error) == SADDLE_OK &&
                  saddle_solver_new(game, NULL, &solver, error) == SADDLE_OK &&
                  saddle_solve(solver, position, NULL, &solution, error) == SADDLE_OK;
    if (solved)
        printf("%d;", solution->verdict->score.lower);
    saddle_solver_free(solver);
    saddle_position_free(position);
    return solved;
}

int main(int count, char **arguments) {
    saddle_input *inputs[MOST_OPEN] = {0};
    saddle_error error = {"a command failed"};
    bool well = count - 2 <= MOST_OPEN;
    for (int i = 2; well && i < count; i++)
        well = system(arguments[i]) == 0 &&
               saddle_open(arguments[1], NULL, inputs + i - 2, &error) == SADDLE_OK;
    for (int i = 0; i < MOST_OPEN && inputs[i]; i++) {
        well = well && print_value(inputs[i]->game, &error);
        saddle_input_free(inputs[i]);
    }
    puts(well ? "" : error.message);
    return 0;
}
