#include "learn/weights/trainer.h"

#include "base/error.h"
#include <stdio.h>

static uint64_t positions_in(sample_list samples) {
    uint64_t positions = 0;
    for (size_t i = 0; i < samples.count; i++)
        positions += samples.sets[i].positions;
    return positions;
}

/* More digits would only make the file harder to read. */
static double rounded(double weight) {
    char text[32];
    snprintf(text, sizeof text, "%.5g", weight);
    return strtod(text, NULL) + 0.0;
}

saddle_status saddle_trainer_publish(trainer *training, saddle_error *error) {
    saddle_weights_free(training->weights);
    saddle_status status =
        saddle_weights_new(training->game, training->best, &training->weights, error);
    training->public.weights = training->weights;
    return status;
}

saddle_status saddle_trainer_validate(trainer *training, sample_list samples, sample_list held_out,
                                      saddle_error *error) {
    enum { FEWEST_HELD_OUT = 300 };
    const fitter *fit = &training->fit;
    saddle_training_step *step = malloc(sizeof *step);
    if (!step || !array_push(training->steps, step)) {
        free(step);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    if (positions_in(held_out) < FEWEST_HELD_OUT ||
        saddle_fit_loss(fit, held_out, training->latest) <
            saddle_fit_loss(fit, held_out, training->best))
        for (size_t i = 0; i < fit->count; i++)
            training->best[i] = rounded(training->latest[i]);
    *step = (saddle_training_step){
        .games = training->public.games,
        .positions = positions_in(samples),
        .held_out_positions = positions_in(held_out),
        .loss = saddle_fit_loss(fit, samples, training->best),
        .held_out_loss = saddle_fit_loss(fit, held_out, training->best),
        .starting_loss = saddle_fit_loss(fit, held_out, training->start),
        .seconds = saddle_timer_read(&training->watch.timer),
    };
    training->public.steps = (const saddle_training_step *const *)training->steps.items;
    training->public.step_count = training->steps.count;
    return saddle_trainer_publish(training, error);
}
