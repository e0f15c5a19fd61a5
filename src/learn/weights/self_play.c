/* Learning from self-play, in rounds: play with the best weights so far, then fit the results.
 *
 * Rounds grow, and the older half of the games is forgotten, since weaker players played it. After
 * learning from data the players are already good. The data then joins in every fit, there are only
 * a few rounds, and none is forgotten. */
#include "base/error.h"
#include "base/options.h"
#include "base/platform/threads.h"
#include "learn/weights/self_play_game.h"
#include "learn/weights/sources.h"
#include <math.h>
#include <string.h>

enum {
    SHARDS = 64, /* parts of a round; a fixed number, so that the threads change no result */
    FIRST_ROUND = 2 * SHARDS,
    ROUNDS_AFTER_DATA = 3,
    NEWTON_STEPS = 4,
    DEFAULT_SECONDS = 10,
};

typedef struct self_play {
    trainer *training;
    self_play_plan plan;
    double deadline; /* for the round's games, in seconds; 0 for none */

    /* The round in hand. */
    uint64_t first_game, games;
    _Atomic int next_shard;
    _Atomic uint64_t played;
    atomic_bool halted;
    saddle_status statuses[SHARDS];
    saddle_error errors[SHARDS];

    /* SHARDS sets for each round that is remembered: those to fit, and those held out. */
    ARRAY(sample_set) sets[2];
    ARRAY(uint64_t) games_by_round;
} self_play;

/* Each thread has its own timer, and only the caller's reports progress. */
typedef struct thread_clock {
    self_play *play;
    bool is_caller;
    saddle_timer timer;
} thread_clock;

static bool may_go_on(void *context) {
    thread_clock *thread = context;
    self_play *play = thread->play;
    if ((play->deadline > 0 && saddle_timer_read(&thread->timer) > play->deadline) ||
        (thread->is_caller && !watch_spend(&play->training->watch, 20000)))
        play->halted = true;
    return !play->halted;
}

static void play_shards(void *context, int index) {
    self_play *play = context;
    const trainer *training = play->training;
    thread_clock thread = {play, index == 0, {.started = training->watch.timer.started}};
    for (int shard = play->next_shard++; shard < SHARDS; shard = play->next_shard++) {
        saddle_status status = SADDLE_OK;
        uint64_t end = play->first_game + play->games * (uint64_t)(shard + 1) / SHARDS;
        for (uint64_t number = play->first_game + play->games * (uint64_t)shard / SHARDS;
             number < end && !play->halted; number++) {
            size_t held_out = number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1;
            sample_set *sets = play->sets[held_out].items + play->sets[held_out].count - SHARDS;
            status = saddle_self_play_game(&play->plan, training->weights,
                                           random_mix(random_mix(training->options.seed) + number),
                                           may_go_on, &thread, sets + shard, play->errors + shard);
            play->played += status == SADDLE_OK;
            if (status != SADDLE_OK)
                play->halted = true;
        }
        play->statuses[shard] = status == SADDLE_STOPPED ? SADDLE_OK : status;
    }
}

static saddle_status play_round(self_play *play, saddle_error *error) {
    for (int i = 0; i < 2 * SHARDS; i++)
        if (!array_push(play->sets[i % 2], (sample_set){0}))
            return SADDLE_OUT_OF_MEMORY(error);
    play->next_shard = 0;
    play->played = 0;
    saddle_run_in_parallel(int_max(1, play->training->options.threads), play_shards, play);
    for (int shard = 0; shard < SHARDS; shard++) {
        if (play->statuses[shard] != SADDLE_OK) {
            saddle_error_set(error, "%s", play->errors[shard].message);
            return play->statuses[shard];
        }
    }
    saddle_training *totals = &play->training->public;
    totals->games += play->played;
    for (int i = 0; i < 2 * SHARDS; i++)
        totals->positions +=
            play->sets[i % 2].items[play->sets[i % 2].count - 1 - (size_t)i / 2].positions;
    return array_push(play->games_by_round, play->played) ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
}

static void forget_oldest_round(self_play *play) {
    for (int i = 0; i < 2; i++) {
        size_t dropped = play->sets[i].count < SHARDS ? play->sets[i].count : SHARDS;
        for (size_t set = 0; set < dropped; set++)
            saddle_samples_release(play->sets[i].items + set);
        play->sets[i].count -= dropped;
        if (dropped > 0)
            memmove(play->sets[i].items, play->sets[i].items + dropped,
                    play->sets[i].count * sizeof(sample_set));
    }
    if (play->games_by_round.count > 0)
        memmove(play->games_by_round.items, play->games_by_round.items + 1,
                --play->games_by_round.count * sizeof(uint64_t));
}

/* Returns how many more games the memory has room for. */
static double forget_old_rounds(self_play *play) {
    const trainer *training = play->training;
    double memory =
        (double)(training->options.memory ? training->options.memory : SADDLE_DEFAULT_MEMORY);
    for (;; forget_oldest_round(play)) {
        uint64_t games = 0;
        double bytes = 1;
        for (size_t i = 0; i < play->games_by_round.count; i++)
            games += play->games_by_round.items[i];
        for (size_t i = 0; i < 2 * play->sets[0].count; i++)
            bytes += (double)samples_bytes(&play->sets[i % 2].items[i / 2]);
        if (play->games_by_round.count <= 1 ||
            (bytes < memory / 2 &&
             (training->options.data ||
              games - play->games_by_round.items[0] < training->public.games / 2)))
            return memory / 4 / bytes * (double)games;
    }
}

static saddle_status fit_round(self_play *play, saddle_error *error) {
    trainer *training = play->training;
    sample_list lists[2];
    for (int i = 0; i < 2; i++) {
        /* The file's samples join the list in a spare slot, and stay the trainer's. */
        if (!array_reserve(play->sets[i], 1))
            return SADDLE_OUT_OF_MEMORY(error);
        play->sets[i].items[play->sets[i].count] = training->data[i];
        lists[i] = (sample_list){play->sets[i].items, play->sets[i].count + 1};
    }
    for (int step = 0;
         step < NEWTON_STEPS && saddle_fit_step(&training->fit, lists[0], training->latest); step++)
        continue;
    return saddle_trainer_validate(training, lists[0], lists[1], error);
}

static saddle_status play_rounds(self_play *play, saddle_error *error) {
    const double growth = 0.25;
    trainer *training = play->training;
    uint64_t most = training->options.games ? training->options.games : UINT64_MAX;
    double time_limit = play->deadline;
    double wanted = training->game->slow ? FIRST_ROUND / 4 : FIRST_ROUND;
    if (training->options.data)
        wanted = ceil((double)most / ROUNDS_AFTER_DATA);
    saddle_status status = SADDLE_OK;
    while (status == SADDLE_OK && !play->halted && watch_allows(&training->watch) &&
           play->first_game < most) {
        play->games = (uint64_t)fmin(wanted, (double)(most - play->first_game));
        status = play_round(play, error);
        play->first_game += play->games;
        if (status != SADDLE_OK || play->played == 0 || !watch_allows(&training->watch))
            break;
        double room = forget_old_rounds(play);
        wanted = fmax(1, fmin(room, fmax(wanted, growth * (double)training->public.games)));
        double before = saddle_timer_read(&training->watch.timer);
        status = fit_round(play, error);
        /* The last fit must end in time too. */
        if (time_limit > 0)
            play->deadline =
                fmax(1e-9, time_limit - (1 + growth) * (training->watch.timer.elapsed - before));
    }
    return status;
}

saddle_status saddle_train_by_self_play(trainer *training, saddle_error *error) {
    self_play *play = calloc(1, sizeof *play);
    if (!play)
        return SADDLE_OUT_OF_MEMORY(error);
    play->training = training;
    const saddle_learn_weights_options *options = &training->options;
    play->deadline = options->seconds > 0 || options->games ? options->seconds : DEFAULT_SECONDS;
    saddle_status status =
        saddle_self_play_plan(training->game, options->depth, play->deadline, &play->plan, error);
    if (status == SADDLE_OK)
        status = play_rounds(play, error);
    while (play->sets[0].count + play->sets[1].count > 0)
        forget_oldest_round(play);
    free(play->sets[0].items);
    free(play->sets[1].items);
    free(play->games_by_round.items);
    saddle_position_free(play->plan.start);
    free(play);
    return status;
}
