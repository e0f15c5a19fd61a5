/* Tuning an evaluation's weights to predict results, as in Österlund's Texel tuning. The positions
 * come from a file, from self-play, or from both. */
#include "base/error.h"
#include "base/options.h"
#include "eval/evaluation.h"
#include "game/information/view.h"
#include "learn/weights/sources.h"
#include <saddle/play.h>

static bool report(const saddle_watch *watch) {
    trainer *training = watch->context;
    training->public.seconds = watch->timer.elapsed;
    return training->options.on_progress(training->options.context, &training->public);
}

static saddle_status check_options(const saddle_game *game,
                                   const saddle_learn_weights_options *options,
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
    if (saddle_weights_are_network(options->start))
        return SADDLE_REFUSE(error, "the weights of features cannot start from a network");
    saddle_status status = saddle_weights_check(game, options->start, error);
    return status == SADDLE_OK ? saddle_threads_check(options->threads, error) : status;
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
    return saddle_trainer_publish(training, error);
}

saddle_status saddle_learn_weights(const saddle_game *game,
                                   const saddle_learn_weights_options *options,
                                   saddle_training **training, saddle_error *error) {
    *training = NULL;
    if (saddle_require_open_game(game, "an evaluation", error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    trainer *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    saddle_status status =
        saddle_options_read(&made->options, sizeof made->options, options, error);
    if (status == SADDLE_OK)
        status = check_options(game, &made->options, error);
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
