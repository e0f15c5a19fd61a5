/* Learning from self-play, in rounds: play with the best weights so far, then fit the results.
 *
 * A game opens with a random number of random moves, so that the samples hold bad positions as well
 * as good ones, as a search's leaves do. From there both sides do their best, and only those
 * positions are kept: the result says what they were worth. Rounds grow, and the older half of the
 * games is forgotten, since weaker players played it.
 *
 * After learning from data the players are already good. The data then joins in every fit, there
 * are only a few rounds, and none is forgotten. */
#include "base/error.h"
#include "base/pages.h"
#include "base/threads.h"
#include "learn/trainer.h"
#include "search/openings.h"
#include <math.h>
#include <saddle/play.h>
#include <string.h>

enum {
    SHIFTS = 64, /* a round is played in so many parts, whatever the threads */
    FIRST_ROUND = 2 * SHIFTS,
    LONGEST_GAME = 2000,
    MOST_KEPT = 64, /* positions of a game */
    ROUNDS_AFTER_DATA = 3,
    NEWTON_STEPS = 4,
    DEFAULT_SECONDS = 10,
};

typedef struct self_play {
    trainer *training;
    saddle_position *start;
    saddle_budget budget;
    int fewest_random, kept_a_game;
    double most_random; /* more plies of the opening */
    /* At each ply back from the end, the target keeps this share of the next one, and takes the
     * rest from the search's score, as in TD(lambda). At 1, it is just the result. */
    double lambda;
    double deadline; /* for the round's games, in seconds; 0 for none */

    /* The round in hand. */
    uint64_t first_game, games;
    _Atomic int next_shift;
    _Atomic uint64_t played;
    atomic_bool halted;
    saddle_status statuses[SHIFTS];
    saddle_error errors[SHIFTS];

    /* SHIFTS sets for each round that is remembered: those to fit, and those held out. */
    ARRAY(sample_set) sets[2];
    ARRAY(uint64_t) games_by_round;
} self_play;

/* What one thread needs for its games. */
typedef struct player_kit {
    self_play *play;
    bool is_caller;
    saddle_timer timer;
    double *scratch;
    unsigned char *states; /* those kept from the game in hand, and a spare */
    int plies[MOST_KEPT + 1];
    int length;                       /* of that game */
    double targets[LONGEST_GAME + 1]; /* for the first player, at each ply */
    saddle_error *error;
} player_kit;

static bool may_go_on(player_kit *kit) {
    self_play *play = kit->play;
    if ((play->deadline > 0 && saddle_timer_read(&kit->timer) > play->deadline) ||
        (kit->is_caller && !watch_spend(&play->training->watch, 20000)))
        play->halted = true;
    return !play->halted;
}

/* An estimate is not meant to see a threat or a capture, which a search would follow. */
static bool is_quiet(const saddle_position *position, const saddle_advice *advice) {
    const saddle_game *game = position->game;
    const saddle_rules *rules = game->rules;
    return !(rules->threatened && rules->threatened(game, position->state)) &&
           !(rules->gain && advice && rules->gain(game, position->state, advice->move) > 0);
}

/* A forced win may have a customary score. */
static double first_players_payoff(const saddle_position *position, const saddle_advice *advice) {
    double limit = game_payoff_limit(position->game, position->game->rules);
    return (position->player ? -1 : 1) * fmax(-limit, fmin(limit, advice->score));
}

/* A game's positions say much the same, so an even sample of them is enough. */
static void offer(player_kit *kit, const saddle_position *position, int seen, uint64_t *seed) {
    const saddle_game *game = position->game;
    int most = kit->play->kept_a_game;
    int place = seen < most ? seen : int_min(most, random_below(seed, seen + 1));
    memcpy(kit->states + (size_t)place * saddle_state_stride(game), position->state,
           game->shape.state_size);
    kit->plies[place] = kit->length;
}

/* Returns how many positions were kept. */
static int play_out(player_kit *kit, saddle_opponent *opponent, saddle_position *position,
                    uint64_t seed, saddle_status *status) {
    const self_play *play = kit->play;
    double share = random_fraction(&seed);
    int random_plies = play->fewest_random + (int)(share * share * play->most_random);
    int seen = 0;
    for (kit->length = 0; *status == SADDLE_OK && !saddle_position_is_over(position);
         kit->length++) {
        if (kit->length == LONGEST_GAME || position_is_threefold(position) || !may_go_on(kit))
            break;
        const saddle_advice *advice = NULL;
        bool in_earnest = kit->length >= random_plies;
        if (in_earnest && saddle_position_player(position) != SADDLE_CHANCE)
            *status = saddle_think(opponent, position, &play->budget, &advice, kit->error);
        if (in_earnest && is_quiet(position, advice))
            offer(kit, position, seen++, &seed);
        kit->targets[kit->length] = advice ? first_players_payoff(position, advice) : 0;
        if (*status == SADDLE_OK)
            *status = advice ? saddle_position_advance(position, advice->move, kit->error)
                             : saddle_position_play_random(position, &seed, NULL, kit->error);
    }
    return int_min(seen, play->kept_a_game);
}

static saddle_status take_samples(player_kit *kit, const saddle_position *end, int kept,
                                  sample_set *set) {
    const saddle_game *game = end->game;
    double lambda = kit->play->lambda;
    double payoffs[SADDLE_MAX_PLAYERS];
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        payoffs[player] = saddle_position_payoff(end, player);
    kit->targets[kit->length] = payoffs[0];
    for (int ply = kit->length - 1; ply >= 0; ply--)
        kit->targets[ply] = (1 - lambda) * kit->targets[ply] + lambda * kit->targets[ply + 1];
    saddle_status status = SADDLE_OK;
    for (int i = 0; i < kept && status == SADDLE_OK; i++) {
        payoffs[0] = kit->targets[kit->plies[i]];
        status = saddle_samples_add(set, game, kit->states + (size_t)i * saddle_state_stride(game),
                                    payoffs, kit->scratch, kit->error);
    }
    return status;
}

static saddle_status play_game(player_kit *kit, uint64_t number, sample_set *set) {
    self_play *play = kit->play;
    const saddle_game *game = play->training->game;
    uint64_t seed = random_mix(random_mix(play->training->options.seed) + number);
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = game->vast ? 1 << 20 : 1 << 16,
                                       .seed = seed,
                                       .weights = play->training->weights};
    saddle_opponent *opponent = NULL;
    saddle_position *position = NULL;
    saddle_status status = saddle_opponent_new(game, &options, &opponent, kit->error);
    if (status == SADDLE_OK)
        status = saddle_position_copy(play->start, &position, kit->error);
    int kept = position ? play_out(kit, opponent, position, seed, &status) : 0;
    if (status == SADDLE_OK && !play->halted) {
        status = take_samples(kit, position, kept, set);
        play->played++;
    }
    saddle_position_free(position);
    saddle_opponent_free(opponent);
    return status;
}

static void play_shifts(void *context, int thread) {
    self_play *play = context;
    const saddle_game *game = play->training->game;
    player_kit kit = {.play = play,
                      .is_caller = thread == 0,
                      .timer = {.started = play->training->watch.timer.started},
                      .scratch = saddle_samples_scratch(game),
                      .states = malloc((MOST_KEPT + 1) * saddle_state_stride(game))};
    for (int shift = play->next_shift++; shift < SHIFTS; shift = play->next_shift++) {
        kit.error = &play->errors[shift];
        saddle_status status =
            kit.scratch && kit.states ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(kit.error);
        for (uint64_t game_index = play->games * (uint64_t)shift / SHIFTS;
             game_index < play->games * (uint64_t)(shift + 1) / SHIFTS && status == SADDLE_OK &&
             !play->halted;
             game_index++) {
            uint64_t number = play->first_game + game_index;
            size_t held_out = number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1;
            status = play_game(
                &kit, number,
                &play->sets[held_out].items[play->sets[held_out].count - SHIFTS + (size_t)shift]);
        }
        play->statuses[shift] = status;
        if (status != SADDLE_OK)
            play->halted = true;
    }
    free(kit.scratch);
    free(kit.states);
}

static saddle_status play_round(self_play *play, saddle_error *error) {
    for (int i = 0; i < 2 * SHIFTS; i++)
        if (!array_push(play->sets[i % 2], (sample_set){0}))
            return SADDLE_OUT_OF_MEMORY(error);
    play->next_shift = 0;
    play->played = 0;
    saddle_run_in_parallel(int_max(1, play->training->options.threads), play_shifts, play);
    for (int shift = 0; shift < SHIFTS; shift++) {
        if (play->statuses[shift] != SADDLE_OK) {
            saddle_error_set(error, "%s", play->errors[shift].message);
            return play->statuses[shift];
        }
    }
    saddle_training *totals = &play->training->public;
    totals->games += play->played;
    for (int i = 0; i < 2 * SHIFTS; i++)
        totals->positions +=
            play->sets[i % 2].items[play->sets[i % 2].count - 1 - (size_t)i / 2].positions;
    return array_push(play->games_by_round, play->played) ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
}

static void forget_oldest_round(self_play *play) {
    for (int i = 0; i < 2; i++) {
        size_t dropped = play->sets[i].count < SHIFTS ? play->sets[i].count : SHIFTS;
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
        /* The data is lent, just past the end. */
        if (!array_reserve(play->sets[i], 1))
            return SADDLE_OUT_OF_MEMORY(error);
        play->sets[i].items[play->sets[i].count] = training->data[i];
        lists[i] = (sample_list){play->sets[i].items, play->sets[i].count + 1};
    }
    for (int step = 0;
         step < NEWTON_STEPS && saddle_fit_step(&training->fit, lists[0], training->latest); step++)
        continue;
    return saddle_trainer_judge(training, lists[0], lists[1], error);
}

/* Play by such a theory leads only to artificial positions, and never consults the weights. */
static bool is_solved_by_theory(const saddle_position *start) {
    const saddle_rules *rules = start->game->rules;
    if (!rules->bounds || !rules_are_plain(rules))
        return false;
    saddle_bounds known = rules->bounds(start->game, start->state, 1);
    return known.lower == known.upper;
}

/* Deep enough to play sensibly, and shallow enough for thousands of games. */
static saddle_status size_up(self_play *play, saddle_error *error) {
    const saddle_training_options *options = &play->training->options;
    game_sketch sketch;
    saddle_status status =
        saddle_position_new(play->training->game, NULL, NULL, &play->start, error);
    if (status == SADDLE_OK)
        status = saddle_game_sketch(play->start, &sketch, error);
    if (status != SADDLE_OK)
        return status;
    if (sketch.plies < 2)
        return SADDLE_REFUSE(error, "the games of %s are too short to learn from",
                             play->training->game->name);
    /* A vast game yields few results for the time, and is unlike itself after many random moves. */
    bool vast = play->training->game->vast;
    play->fewest_random = vast ? 4 : 1;
    play->most_random = vast ? 24 : sketch.plies;
    play->kept_a_game = vast ? MOST_KEPT : MOST_KEPT / 4;
    play->lambda = vast ? 0.9 : 1;
    int depth = sketch.branching < 7.5 ? 4 : sketch.branching < 12 ? 3 : 2;
    depth = play->training->game->slow || !rules_are_plain(play->training->game->rules)
                ? (depth + 1) / 2
                : depth;
    depth = vast ? 5 : depth;
    play->budget = (saddle_budget){.size = sizeof play->budget,
                                   .depth = options->depth ? options->depth : depth};
    play->budget.level = is_solved_by_theory(play->start) ? SADDLE_MAX_LEVEL - 1 : 0;
    play->deadline = options->seconds > 0 || options->games ? options->seconds : DEFAULT_SECONDS;
    return SADDLE_OK;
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
    saddle_status status = size_up(play, error);
    if (status == SADDLE_OK)
        status = play_rounds(play, error);
    while (play->sets[0].count + play->sets[1].count > 0)
        forget_oldest_round(play);
    free(play->sets[0].items);
    free(play->sets[1].items);
    free(play->games_by_round.items);
    saddle_position_free(play->start);
    free(play);
    return status;
}
