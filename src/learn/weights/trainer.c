#include "learn/weights/trainer.h"

#include "base/error.h"
#include "base/options.h"
#include "base/platform/threads.h"
#include "eval/evaluation.h"
#include <saddle/play.h>
#include <string.h>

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

static saddle_status publish_best(trainer *training, saddle_error *error) {
    saddle_weights_free(training->weights);
    saddle_status status =
        saddle_weights_new(training->game, training->best, &training->weights, error);
    training->public.weights = training->weights;
    return status;
}

saddle_status saddle_trainer_judge(trainer *training, sample_list samples, sample_list held_out,
                                   saddle_error *error) {
    enum { FEWEST_TO_JUDGE_BY = 300 };
    const fitter *fit = &training->fit;
    saddle_training_step *step = malloc(sizeof *step);
    if (!step || !array_push(training->steps, step)) {
        free(step);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    if (positions_in(held_out) < FEWEST_TO_JUDGE_BY ||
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
    return publish_best(training, error);
}

static bool report(const saddle_watch *watch) {
    trainer *training = watch->context;
    training->public.seconds = watch->timer.elapsed;
    return training->options.on_progress(training->options.context, &training->public);
}

static saddle_status vet(const saddle_game *game, const saddle_learn_weights_options *options,
                         saddle_error *error) {
    if (game->evaluation.count == 0)
        return SADDLE_REFUSE(
            error, "%s has no features to weigh; give its rules a function features", game->name);
    if (game->evaluation.count > FIT_MOST_FEATURES)
        return SADDLE_REFUSE(error, "%s has %d features, and at most 5,000 can be fitted",
                             game->name, game->evaluation.count);
    if (options->validation && !options->data)
        return SADDLE_REFUSE(error, "a file to validate on goes with a file of data");
    if (options->depth < 0 || options->depth > SADDLE_MAX_THINKING_DEPTH)
        return SADDLE_REFUSE(error, "the depth must be from 1 to %d", SADDLE_MAX_THINKING_DEPTH);
    const saddle_feature *features = NULL;
    saddle_status status = saddle_weights_choose(game, options->start, &features, error);
    return status == SADDLE_OK ? saddle_threads_vet(options->threads, error) : status;
}

static saddle_status set_up(trainer *training, saddle_error *error) {
    size_t count = (size_t)training->game->evaluation.count;
    training->watch = (saddle_watch){.timer = saddle_timer_start(0),
                                     .report = training->options.on_progress ? report : NULL,
                                     .context = training};
    training->start = calloc(3 * count, sizeof(double));
    training->fit = (fitter){.count = count,
                             .logistic = training->game->rules->win_draw_loss,
                             .start = training->start,
                             .watch = &training->watch};
    if (!training->start || !saddle_fitter_init(&training->fit))
        return SADDLE_OUT_OF_MEMORY(error);
    training->best = training->start + count;
    training->latest = training->best + count;
    for (size_t i = 0; training->options.start && i < 3 * count; i++)
        training->start[i] = saddle_weights_value(training->options.start, i % count);
    return publish_best(training, error);
}

saddle_status saddle_learn_weights(const saddle_game *game,
                                   const saddle_learn_weights_options *options,
                                   saddle_training **training, saddle_error *error) {
    *training = NULL;
    trainer *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    saddle_status status =
        saddle_options_read(&made->options, sizeof made->options, options, error);
    if (status == SADDLE_OK)
        status = vet(game, &made->options, error);
    if (status == SADDLE_OK)
        status = set_up(made, error);
    if (status == SADDLE_OK && made->options.data)
        status = saddle_train_on_data(made, error);
    if (status == SADDLE_OK && (!made->options.data || made->options.games))
        status = saddle_train_by_self_play(made, error);
    saddle_samples_release(made->data);
    saddle_samples_release(made->data + 1);
    if (status != SADDLE_OK) {
        saddle_training_free(&made->public);
        return status;
    }
    made->public.complete = !made->watch.stopped;
    made->public.seconds = saddle_timer_read(&made->watch.timer);
    *training = &made->public;
    return SADDLE_OK;
}

void saddle_training_free(saddle_training *training) {
    trainer *made = (trainer *)training;
    if (!made)
        return;
    for (size_t i = 0; i < made->steps.count; i++)
        free(made->steps.items[i]);
    free((void *)made->steps.items);
    saddle_weights_free(made->weights);
    saddle_fitter_release(&made->fit);
    free(made->start);
    free(made);
}
