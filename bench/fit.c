/* Fits 1,000 sparse features to 600,000 synthetic positions, which it first writes to the file
 * named. It prints the seconds that the fit took, reading included, and how far the weights are
 * from true. */
#include "../tests/support/synthetic_game.h"
#include <math.h>
#include <saddle/learn.h>

int main(int argc, char **argv) {
    static synthetic_game made = {
        .players = 2, .win_draw_loss = true, .feature_count = 1000, .active = 30};
    saddle_error error = {"name a file that can be written"};
    saddle_training *training = NULL;
    FILE *file =
        argc == 2 && synthetic_game_open(&made, &error) == SADDLE_OK ? fopen(argv[1], "w") : NULL;
    if (file) {
        synthetic_game_write(&made, 600000, 1, file);
        fclose(file);
        saddle_learn_weights_options options = {.size = sizeof options, .data = argv[1]};
        saddle_learn_weights(made.game, &options, &training, &error);
    }
    double squares[2] = {0, 0};
    for (int i = 0; training && i < made.feature_count; i++) {
        squares[0] +=
            pow(saddle_weights_value(training->weights, (size_t)i) - made.features[i].weight, 2);
        squares[1] += pow(made.features[i].weight, 2);
    }
    if (training)
        printf("%.1f s, with an error of %.1f%% in the weights\n", training->seconds,
               100 * sqrt(squares[0] / squares[1]));
    else
        fprintf(stderr, "%s\n", error.message);
    int status = training == NULL;
    saddle_training_free(training);
    saddle_game_free(made.game);
    return status;
}
