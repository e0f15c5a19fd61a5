/* Times the C API on one square zero-sum table, which it reads as doubles from standard input.
 * Prints the seconds and the value.
 *
 * Usage: large_table SIDE */
#include "base/limits/timer.h"
#include <saddle/saddle.h>
#include <stdlib.h>

int main(int count, char **words) {
    size_t side = count == 2 ? strtoul(words[1], NULL, 10) : 0;
    double *payoffs = side ? calloc(side * side, sizeof *payoffs) : NULL;
    bool is_read = payoffs && fread(payoffs, sizeof *payoffs, side * side, stdin) == side * side;
    saddle_timer timer = saddle_timer_start(0);
    saddle_matrix_data data = {.size = sizeof data,
                               .strategy_counts = (size_t[]){side, side},
                               .zero_sum = true,
                               .payoffs = payoffs};
    saddle_matrix *matrix = NULL;
    saddle_equilibria *found = NULL;
    bool is_solved = is_read && saddle_matrix_new(&data, &matrix, NULL) == SADDLE_OK &&
                     saddle_matrix_equilibria(matrix, NULL, &found, NULL) == SADDLE_OK;
    double value = is_solved ? saddle_equilibria_at(found, 0)->payoffs[0].value : 0;
    saddle_equilibria_free(found);
    saddle_matrix_free(matrix);
    free(payoffs);
    printf("%f %.17g\n", saddle_timer_read(&timer), value);
    return !is_solved;
}
