/* Times the C API on random 3x3 zero-sum games: making each, solving it, and reading the answer. */
#include "base/limits/timer.h"
#include "base/random.h"
#include <saddle/saddle.h>

int main(void) {
    enum { GAMES = 200 * 1000, SIZE = 3 };
    uint64_t seed = 1;
    saddle_timer timer = saddle_timer_start(0);
    double total = 0;
    for (int game = 0; game < GAMES; game++) {
        double payoffs[SIZE * SIZE];
        for (int i = 0; i < SIZE * SIZE; i++)
            payoffs[i] = random_below(&seed, 201) - 100;
        saddle_matrix_data data = {.size = sizeof data,
                                   .strategy_counts = (size_t[]){SIZE, SIZE},
                                   .zero_sum = true,
                                   .payoffs = payoffs};
        saddle_matrix *matrix = NULL;
        saddle_equilibria *found = NULL;
        if (saddle_matrix_new(&data, &matrix, NULL) != SADDLE_OK ||
            saddle_matrix_equilibria(matrix, NULL, &found, NULL) != SADDLE_OK || !found->complete)
            return 1;
        total += saddle_equilibria_at(found, 0)->payoffs[0].value;
        saddle_equilibria_free(found);
        saddle_matrix_free(matrix);
    }
    printf("3x3 through the C API: %.1f microseconds a game (mean value %.3f)\n",
           saddle_timer_read(&timer) / GAMES * 1e6, total / GAMES);
    return 0;
}
