/* Solves a zero-sum table, and prints the row player's optimal strategy. */
#include <saddle/saddle.h>
#include <stdio.h>

int main(void) {
    static const size_t counts[] = {2, 3};
    static const double payoffs[] = {2, -1, 4, -3, 5, 0};
    saddle_matrix_data data = {
        .size = sizeof data, .strategy_counts = counts, .zero_sum = true, .payoffs = payoffs};
    saddle_matrix *matrix = NULL;
    saddle_equilibria *found = NULL;
    saddle_error error;
    bool solved = saddle_matrix_new(&data, &matrix, &error) == SADDLE_OK &&
                  saddle_matrix_equilibria(matrix, NULL, &found, &error) == SADDLE_OK;
    if (solved) {
        const saddle_equilibrium *best = saddle_equilibria_at(found, 0);
        printf("The game has the value %s.\n", best->payoffs[0].text);
        for (size_t row = 0; row < best->lengths[0]; row++)
            printf("Play row %zu with probability %s, or about %.3f.\n", row,
                   best->strategies[0][row].text, best->strategies[0][row].value);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    saddle_equilibria_free(found);
    saddle_matrix_free(matrix);
    return !solved;
}
