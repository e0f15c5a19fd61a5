/* A whole run of learning: its schedule, its checkpoints and its curve of strength. */
#include "base/error.h"
#include "base/options.h"
#include "eval/network/format.h"
#include "game/information/view.h"
#include "learn/network/exchange.h"
#include "learn/network/survey.h"
#include <saddle/match.h>

enum { CURVE_POINTS = 8, DEFAULT_SECONDS = 60 };

typedef struct network_run {
    saddle_network_training public;
    saddle_learn_network_options options;
    saddle_weights *weights, *features; /* the latter is the start, if none was given */
    saddle_watch watch;
    bool is_interrupted;
    uint64_t earlier_games;
    double earlier_seconds, next_checkpoint, match_deadline;
    exchange peers;
    saddle_network_step steps[CURVE_POINTS];
    const saddle_network_step *step_list[CURVE_POINTS];
} network_run;

static bool report(network_run *run) {
    run->public.seconds = saddle_timer_read(&run->watch.timer);
    run->is_interrupted |=
        run->options.on_progress && !run->options.on_progress(run->options.context, &run->public);
    return !run->is_interrupted;
}

static bool on_watch(const saddle_watch *watch) {
    return report(watch->context);
}

/* The inputs are chosen once, for all later runs too, so even a short run gives that some time. */
static bool on_survey_watch(const saddle_watch *watch) {
    const network_run *run = watch->context;
    return on_watch(watch) && (run->options.seconds == 0 ||
                               watch->timer.elapsed < fmax(fmin(2, run->options.seconds / 2),
                                                           run->options.seconds / 20));
}

static saddle_status make_first_network(network_run *run, const saddle_game *game,
                                        saddle_error *error) {
    const saddle_weights *start = run->options.start;
    if (!saddle_weights_are_network(start)) {
        saddle_watch watch = {.timer = run->watch.timer, .report = on_survey_watch, .context = run};
        return saddle_network_for_game(game, run->options.seed, &watch, &run->weights, error);
    }
    size_t length = 0;
    unsigned char *bytes = saddle_network_bytes(start->network, &length);
    saddle_status status =
        bytes ? saddle_network_read(game, bytes, length, "the start", &run->weights, error)
              : SADDLE_OUT_OF_MEMORY(error);
    free(bytes);
    return status;
}

/* From 0 to 1. */
static double share_done(const network_run *run) {
    const saddle_learn_network_options *options = &run->options;
    return fmax(options->seconds > 0 ? run->watch.timer.elapsed / options->seconds : 0,
                options->games ? (double)run->public.games / (double)options->games : 0);
}

/* It falls to nearly nothing over the run. One that goes on after longer ones starts lower. */
static float learning_rate(const network_run *run) {
    const double first = 0.00035;
    const double last = 0.00001;
    double seconds = run->options.seconds;
    double novelty = run->earlier_games == 0 ? 1
                     : seconds > 0           ? seconds / (seconds + run->earlier_seconds)
                                             : (double)run->options.games /
                                         (double)(run->options.games + run->earlier_games);
    return (float)(last + first * novelty * fmax(0, 1 - share_done(run)));
}

static bool on_match_progress(void *context, const saddle_standing *so_far) {
    network_run *run = context;
    return report(run) && so_far->seconds < run->match_deadline;
}

/* All these matches together take about 5% of the run. */
static saddle_status measure_strength(network_run *run, saddle_error *error) {
    enum { MOST_GAMES = 1000, OPENING_PLIES = 2, MEMORY = 4 << 20 };
    saddle_budget budget = {.size = sizeof budget, .nodes = SADDLE_CURVE_NODES};
    saddle_contestant learned = {
        .size = sizeof learned, .budget = &budget, .weights = run->weights};
    saddle_contestant original = {
        .size = sizeof original, .budget = &budget, .weights = run->options.start};
    saddle_match_options options = {.size = sizeof options,
                                    .first = &learned,
                                    .second = &original,
                                    .games = MOST_GAMES,
                                    .fix_opening_plies = true,
                                    .opening_plies = OPENING_PLIES,
                                    .seed = run->options.seed,
                                    .threads = run->options.threads,
                                    .memory = MEMORY * (size_t)run->options.threads,
                                    .on_progress = on_match_progress,
                                    .context = run};
    run->match_deadline = run->public.seconds / fmin(1, share_done(run)) / (20 * CURVE_POINTS);
    saddle_network_step *step = run->steps + run->public.step_count;
    *step =
        (saddle_network_step){run->public.games, run->public.seconds, run->public.error, 0, NAN};
    saddle_position *start = NULL;
    saddle_standing *standing = NULL;
    saddle_status status = saddle_position_new(run->weights->game, NULL, NULL, &start, error);
    if (status == SADDLE_OK)
        status = saddle_match(start, &options, &standing, error);
    if (standing) {
        step->match_games = standing->wins + standing->draws + standing->losses;
        step->score = step->match_games ? standing->score : NAN;
    }
    run->step_list[run->public.step_count++] = step;
    saddle_standing_free(standing);
    saddle_position_free(start);
    return status;
}

/* Early ones come often, and later ones every ten seconds. */
static saddle_status save_if_due(network_run *run, saddle_error *error) {
    if (!run->options.on_checkpoint || run->public.games == 0 ||
        run->public.seconds < run->next_checkpoint)
        return SADDLE_OK;
    run->next_checkpoint = run->public.seconds + fmax(0.5, fmin(10, run->public.seconds / 2));
    return run->options.on_checkpoint(run->options.context, run->weights, error);
}

static saddle_status run_round(network_run *run, learner_pool *pool, saddle_error *error) {
    uint64_t wanted = run->options.games ? run->options.games : UINT64_MAX;
    saddle_status status = SADDLE_OK;
    if (run->peers.link)
        status = saddle_exchange_run(&run->peers, pool, learning_rate(run),
                                     wanted - run->public.games, error);
    else
        saddle_learners_run_round(pool, learning_rate(run), wanted);
    learning_totals totals = saddle_learners_totals(pool);
    network *net = pool->net;
    run->public.games = totals.games + run->peers.others.games;
    run->public.positions = totals.examples + run->peers.others.examples;
    run->public.error = sqrt(totals.loss) * net->spread;
    report(run);
    net->games = run->public.total_games = run->earlier_games + run->public.games;
    net->seconds = run->earlier_seconds + run->public.seconds;
    if (totals.is_out_of_memory)
        return SADDLE_OUT_OF_MEMORY(error);
    return status == SADDLE_OK ? saddle_game_status(net->game, error) : status;
}

static saddle_status learn(network_run *run, saddle_error *error) {
    const double level_with_features = 0.45; /* at equal nodes, while the rate still blurs it */
    const saddle_learn_network_options *options = &run->options;
    network *net = run->weights->network;
    run->public.weights = run->weights;
    run->public.input_count = (int)net->inputs.places.count - 1;
    run->public.total_games = run->earlier_games = net->games;
    run->earlier_seconds = net->seconds;
    learner_pool pool = {0};
    saddle_status status = saddle_learners_init(&pool, run->weights, options->threads,
                                                options->memory, options->seed, &run->watch)
                               ? SADDLE_OK
                               : SADDLE_OUT_OF_MEMORY(error);
    if (net->games == 0 && rules_are_selective(net->game->rules))
        pool.features = saddle_weights_features(net->game, options->start);
    if (status == SADDLE_OK && run->peers.link)
        status = saddle_exchange_begin(&run->peers, &pool, error);
    while (status == SADDLE_OK && !run->is_interrupted && share_done(run) < 1) {
        status = run_round(run, &pool, error);
        if (status == SADDLE_OK)
            status = save_if_due(run, error);
        size_t points = run->public.step_count;
        if (status == SADDLE_OK && !run->is_interrupted && run->public.games > 0 &&
            points < CURVE_POINTS && share_done(run) * CURVE_POINTS >= (double)points + 1)
            status = measure_strength(run, error);
        if (run->public.step_count > points && run->steps[points].score >= level_with_features)
            pool.features = NULL;
    }
    run->public.complete = !run->is_interrupted;
    saddle_learners_release(&pool);
    return status;
}

static saddle_status read_options(const saddle_game *game,
                                  const saddle_learn_network_options *given,
                                  saddle_learn_network_options *options, saddle_error *error) {
    saddle_status status = saddle_options_read(options, sizeof *options, given, error);
    if (status == SADDLE_OK)
        status = saddle_threads_check(options->threads, error);
    if (status == SADDLE_OK)
        status = saddle_weights_check(game, options->start, error);
    if (status == SADDLE_OK && !(options->seconds >= 0 && isfinite(options->seconds)))
        return SADDLE_REFUSE(error, "the time must not be negative or endless");
    options->threads = int_max(1, options->threads);
    options->memory = options->memory ? options->memory : SADDLE_DEFAULT_MEMORY;
    options->seconds = options->seconds > 0 || options->games ? options->seconds : DEFAULT_SECONDS;
    return status;
}

saddle_status saddle_learn_network(const saddle_game *game,
                                   const saddle_learn_network_options *options,
                                   saddle_network_training **training, saddle_error *error) {
    *training = NULL;
    saddle_learn_network_options chosen;
    saddle_status status = read_options(game, options, &chosen, error);
    if (status == SADDLE_OK)
        status = saddle_require_open_game(game, "a network", error);
    if (status != SADDLE_OK)
        return status;
    if (chosen.link && chosen.link->self > 0)
        return saddle_exchange_serve(game, &chosen, error);
    network_run *run = calloc(1, sizeof *run);
    if (!run)
        return SADDLE_OUT_OF_MEMORY(error);
    run->options = chosen;
    run->public.steps = run->step_list;
    run->public.error = NAN;
    run->peers.link = chosen.link;
    run->watch = (saddle_watch){
        .timer = saddle_timer_start(chosen.seconds), .report = on_watch, .context = run};
    if (!chosen.start) {
        status = saddle_weights_of_features(game, &run->features, error);
        run->options.start = run->features;
    }
    if (status == SADDLE_OK)
        status = make_first_network(run, game, error);
    if (status == SADDLE_OK)
        status = learn(run, error);
    if (status == SADDLE_OK)
        *training = &run->public;
    else
        saddle_network_training_free(&run->public);
    return status;
}

void saddle_network_training_free(saddle_network_training *training) {
    network_run *run = (network_run *)training;
    if (!run)
        return;
    saddle_weights_free(run->weights);
    saddle_weights_free(run->features);
    free(run);
}
