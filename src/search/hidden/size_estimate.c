/* Knuth's estimate (1975): the product of the numbers of moves along a random line has the number
 * of lines for its mean. So by Markov's inequality it is over three times that in a third of the
 * lines at most, and their median is so with a chance below one in a thousand. */
#include "search/hidden/size_estimate.h"

#include <stdlib.h>
#include <string.h>

enum { LINES = 101, MOST_PLIES = 200 };

static int by_size(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double saddle_least_lines_of_play(const saddle_game *game, const void *state) {
    size_t stride = saddle_state_stride(game);
    unsigned char *states = malloc(2 * stride);
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    double products[LINES] = {0};
    uint64_t seed = 0;
    for (int line = 0; states && moves && line < LINES; line++) {
        const void *now = state;
        products[line] = 1;
        for (size_t ply = 0; ply < MOST_PLIES && products[line] < 1e30 && !game_is_broken(game) &&
                             game_turn(game, game->rules, now) != SADDLE_GAME_OVER;
             ply++) {
            int count = game_check_count(game, game->rules->moves(game, now, moves));
            if (count == 0)
                break;
            products[line] *= count;
            game->rules->play(game, now, moves[random_below(&seed, count)],
                              states + ply % 2 * stride);
            now = states + ply % 2 * stride;
        }
    }
    free(states);
    free(moves);
    qsort(products, LINES, sizeof *products, by_size);
    return products[LINES / 2] / 3;
}
