#include "base/error.h"
#include "base/limits/timer.h"
#include "base/options.h"
#include "base/platform/mutex.h"
#include "base/platform/threads.h"
#include "game/information/view.h"
#include "game/payoff.h"
#include "match/openings.h"
#include "match/rating.h"
#include <math.h>

enum { DEFAULT_GAMES = 100, LONGEST_GAME = 10000, NO_SEAT = -1 };

typedef struct match {
    const saddle_position *start;
    saddle_match_options options;
    saddle_contestant contestants[2];
    saddle_budget budgets[2];
    int seats, rounds;
    saddle_strategy *shared;

    saddle_mutex lock; /* over all that follows */
    saddle_timer timer;
    int next_round;
    bool stopped;
    saddle_status status;
    saddle_error error;
    match_tally tally;
    double payoffs[2]; /* the sums of the first player's, and of the second's in the same seats */
    saddle_standing *standing;
} match;

typedef struct game_result {
    int payoffs[SADDLE_MAX_PLAYERS];
    bool adjudicated;
    saddle_position *end;
} game_result;

/* One game in progress. */
typedef struct match_game {
    match *match;
    saddle_position *position;
    saddle_opponent *opponents[2];
    saddle_budget budgets[2];
    uint64_t dice, seed; /* the dice are the same in each game of a round */
    bool abandoned;
    saddle_error error;
} match_game;

static bool may_go_on(match *played) {
    mutex_lock(&played->lock);
    played->standing->seconds = saddle_timer_read(&played->timer);
    const saddle_match_options *options = &played->options;
    if (options->on_progress && !played->stopped && saddle_timer_take_report(&played->timer) &&
        !options->on_progress(options->context, played->standing))
        played->stopped = true;
    bool going = !played->stopped;
    mutex_unlock(&played->lock);
    return going;
}

static bool on_watch(const saddle_watch *watch) {
    return may_go_on(watch->context);
}

/* For one thread's work outside the games. */
static saddle_watch watch_for(match *played) {
    return (saddle_watch){.timer = saddle_timer_start(0), .report = on_watch, .context = played};
}

static saddle_status take_turn(match_game *current, int contestant) {
    const double slice = 0.02;
    saddle_opponent *opponent = current->opponents[contestant];
    if (!opponent) {
        current->abandoned = !may_go_on(current->match);
        return saddle_position_play_random(current->position, &current->seed, NULL,
                                           &current->error);
    }
    saddle_budget *budget = &current->budgets[contestant];
    saddle_status status = saddle_think_begin(opponent, current->position, budget, &current->error);
    const saddle_advice *advice = NULL;
    while (status == SADDLE_OK && !current->abandoned && (!advice || !advice->done)) {
        status = saddle_think_continue(opponent, slice, &advice, &current->error);
        current->abandoned = !may_go_on(current->match);
    }
    if (advice && budget->clock > 0)
        budget->clock = fmax(1e-6, budget->clock - advice->seconds) + budget->increment;
    return advice ? saddle_position_advance(current->position, advice->move, &current->error)
                  : status;
}

static saddle_status play_moves(match_game *current, int seat, game_result *result) {
    saddle_position *position = current->position;
    saddle_status status = SADDLE_OK;
    for (int ply = 0;
         status == SADDLE_OK && !current->abandoned && !saddle_position_is_over(position); ply++) {
        if (ply == LONGEST_GAME || position_is_threefold(position)) {
            *result = (game_result){.adjudicated = true};
            return SADDLE_OK;
        }
        int player = saddle_position_player(position);
        status = player == SADDLE_CHANCE
                     ? saddle_position_play_random(position, &current->dice, NULL, &current->error)
                     : take_turn(current, player != seat);
    }
    for (int player = 0; player < current->match->seats; player++)
        result->payoffs[player] = saddle_position_payoff(position, player);
    return status;
}

/* The first player has `seat`, and the second all the others. */
static saddle_status play_game(match_game *current, const saddle_position *opening, int seat,
                               uint64_t seed, game_result *result) {
    const match *played = current->match;
    size_t memory = played->options.memory / 2 / (size_t)played->options.threads;
    current->dice = random_mix(seed);
    current->seed = random_mix(current->dice + (uint64_t)(1 + seat));
    saddle_status status = saddle_position_copy(opening, &current->position, &current->error);
    for (int i = 0; i < 2; i++) {
        saddle_opponent_options options = {.size = sizeof options,
                                           .memory = memory + 1,
                                           .seed = random_next(&current->seed),
                                           .weights = played->contestants[i].weights,
                                           .strategy = played->contestants[i].strategy};
        current->opponents[i] = NULL;
        current->budgets[i] = played->budgets[i];
        if (status == SADDLE_OK && !played->contestants[i].random)
            status = saddle_opponent_new(opening->game, &options, &current->opponents[i],
                                         &current->error);
    }
    if (status == SADDLE_OK)
        status = play_moves(current, seat, result);
    saddle_opponent_free(current->opponents[0]);
    saddle_opponent_free(current->opponents[1]);
    result->end = current->position;
    return status;
}

/* Compares the payoff at `own` with the others. A win may be shared, but not by all. */
static void score_game(saddle_standing *standing, match_points *points, const int *payoffs,
                       int count, int own) {
    int ahead = 0;
    int behind = 0;
    for (int other = 0; other < count; other++) {
        ahead += payoffs[own] > payoffs[other];
        behind += payoffs[own] < payoffs[other];
    }
    bool is_draw = ahead + behind == 0;
    standing->wins += ahead > 0 && behind == 0;
    standing->draws += is_draw;
    standing->losses += behind > 0;
    /* A draw is as if the winner were drawn by lot. */
    double by_lot = is_draw ? (count - 1.0) / count : 0;
    points->ahead += ahead + by_lot;
    points->behind += behind + by_lot;
}

/* A round counts whole or not at all, so that neither player gets more of the better seat.
 * `control` is its game without the first player, if it has one. */
static void record_round(match *played, const game_result *results, int games,
                         const game_result *control) {
    saddle_standing *standing = played->standing;
    int compared = standing->by_seat ? 2 : played->seats;
    match_points points = {0, 0};
    double gain = 0;
    int number = standing->wins + standing->draws + standing->losses;
    for (int seat = 0; seat < games; seat++) {
        const game_result *result = results + seat;
        int pair[2] = {result->payoffs[seat], control->payoffs[seat]};
        int draws = standing->draws;
        score_game(standing, &points, standing->by_seat ? pair : result->payoffs, compared,
                   standing->by_seat ? 0 : seat);
        standing->adjudicated += result->adjudicated && standing->draws > draws;
        played->payoffs[0] += pair[0];
        played->payoffs[1] += pair[1];
        gain += (double)pair[0] - pair[1];
        number++;
        if (played->options.on_game)
            played->options.on_game(played->options.context, result->end, number, seat);
    }
    standing->score = (standing->wins + (double)standing->draws / compared) / number;
    standing->mean_payoff = payoff_real(played->start->game, played->payoffs[0]) / number;
    standing->second_mean_payoff = payoff_real(played->start->game, played->payoffs[1]) / number;
    saddle_tally_round(&played->tally, points);
    saddle_tally_gain(&played->tally, payoff_real(played->start->game, gain), games);
    saddle_rate(standing, &played->tally, &played->options);
    standing->complete = standing->decision || played->tally.rounds == played->rounds;
    played->stopped |= standing->complete;
}

static void play_round(match *played, int round) {
    match_game current = {.match = played};
    uint64_t seed = random_mix(random_mix(played->options.seed) + (uint64_t)round);
    int games = int_min(played->seats, played->options.games - round * played->seats);
    game_result results[SADDLE_MAX_PLAYERS] = {0};
    game_result control = {0};
    saddle_position *opening = NULL;
    saddle_watch watch = watch_for(played);
    saddle_status status = saddle_opening_new(played->start, played->standing->opening_plies, seed,
                                              &watch, &opening, &current.error);
    current.abandoned = watch.stopped;
    for (int seat = 0; seat < games && status == SADDLE_OK && !current.abandoned; seat++)
        status = play_game(&current, opening, seat, seed, results + seat);
    if (played->standing->by_seat && status == SADDLE_OK && !current.abandoned)
        status = play_game(&current, opening, NO_SEAT, seed, &control);
    saddle_position_free(opening);

    mutex_lock(&played->lock);
    if (status != SADDLE_OK && played->status == SADDLE_OK) {
        played->status = status;
        played->error = current.error;
        played->stopped = true;
    } else if (!played->stopped) {
        record_round(played, results, games, &control);
    }
    mutex_unlock(&played->lock);
    for (int seat = 0; seat < games; seat++)
        saddle_position_free(results[seat].end);
    saddle_position_free(control.end);
}

static void play_rounds(void *context, int thread) {
    (void)thread;
    match *played = context;
    while (may_go_on(played)) {
        mutex_lock(&played->lock);
        int round = played->next_round++;
        mutex_unlock(&played->lock);
        if (round >= played->rounds)
            return;
        play_round(played, round);
    }
}

static saddle_status read_options(match *played, const saddle_match_options *given,
                                  saddle_error *error) {
    saddle_match_options *options = &played->options;
    saddle_status status = saddle_options_read(options, sizeof *options, given, error);
    for (int i = 0; i < 2 && status == SADDLE_OK; i++)
        status = saddle_options_read(&played->contestants[i], sizeof(saddle_contestant),
                                     i ? options->second : options->first, error);
    for (int i = 0; i < 2 && status == SADDLE_OK; i++)
        status = saddle_options_read(&played->budgets[i], sizeof(saddle_budget),
                                     played->contestants[i].budget, error);
    if (status == SADDLE_OK)
        status = saddle_threads_check(options->threads, error);
    if (status != SADDLE_OK)
        return status;
    if (saddle_position_is_over(played->start))
        return SADDLE_REFUSE(error, "the game is already over");
    if (options->games < 0 || options->opening_plies < 0 || options->opening_plies > LONGEST_GAME)
        return SADDLE_REFUSE(error, "the games must not be negative, and an opening has from 0 to "
                                    "10,000 plies");
    if (options->sequential && !(options->lower_elo < options->upper_elo &&
                                 isfinite(options->upper_elo - options->lower_elo)))
        return SADDLE_REFUSE(error, "a sequential test needs two leads in Elo, the lower first");
    options->games = options->games ? options->games : DEFAULT_GAMES;
    options->threads = int_max(1, options->threads);
    options->memory = options->memory ? options->memory : SADDLE_DEFAULT_MEMORY;
    played->rounds = (options->games - 1) / played->seats + 1;
    return SADDLE_OK;
}

static bool on_solving(void *played, double seconds) {
    (void)seconds;
    return may_go_on(played);
}

/* Or each game's opponents would solve it afresh. */
static saddle_status share_strategy(match *played) {
    const saddle_game *game = played->start->game;
    saddle_strategy_options options = {.size = sizeof options,
                                       .seconds = 10,
                                       .memory = played->options.memory,
                                       .threads = played->options.threads,
                                       .on_progress = on_solving,
                                       .context = played};
    saddle_status status = SADDLE_OK;
    for (int i = 0; i < 2; i++) {
        saddle_contestant *each = played->contestants + i;
        if (each->random || each->strategy || played->budgets[i].without)
            continue;
        if (!played->shared && status == SADDLE_OK)
            status = saddle_strategy_new(game, &options, &played->shared, &played->error);
        each->strategy = played->shared;
        if (!played->shared && game->rules->view)
            played->budgets[i].without = "solving";
    }
    return status == SADDLE_SYSTEM_FAILURE ? status : saddle_game_status(game, &played->error);
}

static saddle_status prepare(match *played) {
    bool is_open = game_has_perfect_information(played->start->game);
    saddle_watch watch = watch_for(played);
    int plies = played->options.opening_plies;
    bool are_rivals = false;
    saddle_status status =
        played->options.fix_opening_plies || !is_open
            ? SADDLE_OK
            : saddle_opening_length(played->start, played->rounds, &watch, &plies, &played->error);
    if (status == SADDLE_OK)
        status = saddle_players_are_rivals(played->start, &watch, &are_rivals, &played->error);
    if (status == SADDLE_OK && !is_open)
        status = share_strategy(played);
    played->standing->opening_plies = plies;
    played->standing->by_seat = !are_rivals;
    return status;
}

saddle_status saddle_match(const saddle_position *position, const saddle_match_options *options,
                           saddle_standing **standing, saddle_error *error) {
    *standing = NULL;
    match played = {.start = position, .seats = rules_players(position->game->rules)};
    saddle_status status = read_options(&played, options, error);
    if (status != SADDLE_OK)
        return status;
    played.timer = saddle_timer_start(0);
    played.standing = calloc(1, sizeof *played.standing);
    if (!played.standing)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_rate(played.standing, &played.tally, &played.options);

    mutex_init(&played.lock);
    played.status = prepare(&played);
    if (played.status == SADDLE_OK)
        saddle_run_in_parallel(played.options.threads, play_rounds, &played);
    mutex_destroy(&played.lock);
    saddle_strategy_free(played.shared);
    if (played.status == SADDLE_OK) {
        *standing = played.standing;
        return SADDLE_OK;
    }
    saddle_error_set(error, "%s", played.error.message);
    free(played.standing);
    return played.status;
}

void saddle_standing_free(saddle_standing *standing) {
    free(standing);
}
