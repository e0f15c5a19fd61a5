#include "learn/payoffs/repeated_play.h"

#include "base/error.h"
#include "base/limits/timer.h"
#include "base/options.h"
#include "base/random.h"
#include <string.h>

enum { MOST_CELLS = 1000 * 1000, DEFAULT_ROUNDS = 100 * 1000 };

typedef struct play_state {
    repeated_play *record;
    saddle_learn_payoffs_options options;
    uint64_t seed;
    saddle_learner *learners[MATRIX_MAX_PLAYERS];
    /* For Brown's fictitious play: what each action would have earned, and how often it was played.
     */
    double *earnings[MATRIX_MAX_PLAYERS], *counts[MATRIX_MAX_PLAYERS];
    double *by_action[2]; /* scratch */
} play_state;

static double true_payoff(const repeated_play *record, slong cell, int player) {
    return record->truth[cell * record->matrix->player_count + player];
}

/* Marsaglia's polar method. */
static double draw_normal(uint64_t *seed) {
    for (;;) {
        double x = 2 * random_fraction(seed) - 1;
        double y = 2 * random_fraction(seed) - 1;
        double square = x * x + y * y;
        if (square < 1 && square > 0)
            return x * sqrt(-2 * log(square) / square);
    }
}

static slong index_of_greatest(const double *numbers, slong count) {
    slong best = 0;
    for (slong i = 1; i < count; i++)
        best = numbers[i] > numbers[best] ? i : best;
    return best;
}

static void add_counterfactual_payoffs(play_state *play, slong cell, int player) {
    const saddle_matrix *matrix = play->record->matrix;
    const matrix_player *mover = matrix->players + player;
    slong first = cell - matrix_strategy(matrix, cell, player) * mover->stride;
    play->counts[player][matrix_strategy(matrix, cell, player)]++;
    for (slong action = 0; action < mover->count; action++)
        play->earnings[player][action] +=
            true_payoff(play->record, first + action * mover->stride, player);
}

static saddle_status play_round(play_state *play, saddle_error *error) {
    repeated_play *record = play->record;
    const saddle_matrix *matrix = record->matrix;
    int players = matrix->player_count;
    slong cell = 0;
    for (int player = 0; player < players; player++)
        cell += matrix->players[player].stride *
                (play->learners[player]
                     ? (slong)saddle_learner_choose(play->learners[player])
                     : index_of_greatest(play->earnings[player], matrix->players[player].count));
    double rewards[MATRIX_MAX_PLAYERS];
    memcpy(rewards, record->truth + cell * players, (size_t)players * sizeof *rewards);
    saddle_status status = matrix->draw ? matrix->draw(matrix, cell, rewards, error) : SADDLE_OK;
    for (int player = 0; player < players && status == SADDLE_OK; player++) {
        double reward =
            rewards[player] + (record->noise > 0 ? record->noise * draw_normal(&play->seed) : 0);
        running_add(&record->observed[cell * players + player], reward);
        if (play->learners[player])
            status = saddle_learner_report(play->learners[player], reward, error);
        else
            add_counterfactual_payoffs(play, cell, player);
    }
    record->public.rounds++;
    return status;
}

/* One pass gives each action's payoff against the others' actual play [0], for the regret, and
 * against their average strategies [1], for the gain. */
static void measure_regret(play_state *play, int player) {
    repeated_play *record = play->record;
    const saddle_matrix *matrix = record->matrix;
    const matrix_player *mover = matrix->players + player;
    double got[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        memset(play->by_action[i], 0, (size_t)mover->count * sizeof(double));
    for (slong first = 0; first < matrix->cell_count; first++) {
        if (matrix_strategy(matrix, first, player) != 0)
            continue;
        double shares[2] = {0, 1};
        for (int other = 0; other < matrix->player_count; other++)
            shares[1] *= other == player
                             ? 1
                             : record->strategies[other][matrix_strategy(matrix, first, other)];
        for (slong action = 0; action < mover->count; action++) {
            slong cell = first + action * mover->stride;
            double played = (double)record->observed[cell * matrix->player_count].count /
                            (double)record->public.rounds;
            shares[0] += played;
            got[0] += played * true_payoff(record, cell, player);
            got[1] +=
                shares[1] * record->strategies[player][action] * true_payoff(record, cell, player);
        }
        for (slong i = 0; i < 2 * mover->count; i++)
            play->by_action[i % 2][i / 2] +=
                shares[i % 2] * true_payoff(record, first + i / 2 * mover->stride, player);
    }
    record->regrets[player] =
        play->by_action[0][index_of_greatest(play->by_action[0], mover->count)] - got[0];
    record->gains[player] =
        fmax(0, play->by_action[1][index_of_greatest(play->by_action[1], mover->count)] - got[1]);
}

static void add_curve_point(play_state *play) {
    repeated_play *record = play->record;
    const saddle_matrix *matrix = record->matrix;
    curve_point point = {record->public.rounds, -INFINITY, 0};
    for (int player = 0; player < matrix->player_count; player++)
        for (slong action = 0; action < matrix->players[player].count; action++)
            record->strategies[player][action] =
                play->learners[player]
                    ? saddle_learner_average(play->learners[player], (size_t)action)
                    : play->counts[player][action] / (double)point.rounds;
    for (int player = 0; player < matrix->player_count; player++) {
        measure_regret(play, player);
        point.regret = fmax(point.regret, record->regrets[player]);
        point.gain = fmax(point.gain, record->gains[player]);
    }
    array_xpush(record->curve, point);
}

static saddle_status play_rounds(play_state *play, saddle_error *error) {
    const saddle_learn_payoffs_options *options = &play->options;
    saddle_practice *so_far = &play->record->public;
    saddle_timer timer = saddle_timer_start(options->seconds);
    saddle_status status = SADDLE_OK;
    bool going = true;
    for (uint64_t next_point = 1; status == SADDLE_OK && going;) {
        status = play_round(play, error);
        so_far->complete = so_far->rounds == options->rounds;
        going = !so_far->complete;
        if (going && so_far->rounds % 64 == 0) {
            UNGUARDED;
            so_far->seconds = saddle_timer_read(&timer);
            going = !saddle_timer_expired(&timer) &&
                    (!options->on_progress || !saddle_timer_take_report(&timer) ||
                     options->on_progress(options->context, so_far));
        }
        if (status == SADDLE_OK && (so_far->rounds == next_point || !going)) {
            add_curve_point(play);
            next_point += 1 + next_point / 4;
        }
    }
    so_far->seconds = saddle_timer_read(&timer);
    return status;
}

static saddle_status choose_method(repeated_play *record, saddle_learning asked,
                                   saddle_error *error) {
    int choosers = 0;
    for (int player = 0; player < record->matrix->player_count; player++)
        choosers += record->matrix->players[player].count > 1;
    record->method = asked ? asked : choosers > 1 ? SADDLE_LEARNING_EXP3 : SADDLE_LEARNING_UCB;
    if (record->method == SADDLE_LEARNING_UCB && choosers > 1)
        return SADDLE_REFUSE(error,
                             "UCB is for one player against a world that does not adapt; for "
                             "several, use Exp3 or regret matching");
    return SADDLE_OK;
}

static saddle_status set_up(play_state *play, saddle_error *error) {
    repeated_play *record = play->record;
    const saddle_matrix *matrix = record->matrix;
    if (matrix->cell_count > MOST_CELLS)
        return SADDLE_REFUSE(error, "the table has over a million cells, too many to learn");
    if (!(record->noise >= 0 && record->noise <= 1e90))
        return SADDLE_REFUSE(error, "the noise must be a finite number from 0 up");
    slong payoffs = matrix->cell_count * matrix->player_count;
    record->truth = saddle_xcalloc(payoffs, sizeof *record->truth);
    record->observed = saddle_xcalloc(payoffs, sizeof *record->observed);
    for (slong i = 0; i < payoffs; i++) {
        record->truth[i] = rational_to_double(matrix->payoffs + i);
        if (!(fabs(record->truth[i]) <= 1e90))
            return SADDLE_REFUSE(error, "a payoff is too large to learn from: past 1e90");
    }
    play->by_action[0] = saddle_xcalloc(2 * matrix->cell_count, sizeof(double));
    play->by_action[1] = play->by_action[0] + matrix->cell_count;
    saddle_status status = choose_method(record, play->options.method, error);
    for (int player = 0; player < matrix->player_count && status == SADDLE_OK; player++) {
        slong count = matrix->players[player].count;
        saddle_learner_options options = {
            .size = sizeof options, .method = record->method, .seed = random_next(&play->seed)};
        record->strategies[player] = saddle_xcalloc(count, sizeof(double));
        play->earnings[player] = saddle_xcalloc(2 * count, sizeof(double));
        play->counts[player] = play->earnings[player] + count;
        if (record->method != SADDLE_LEARNING_FICTITIOUS_PLAY)
            status = saddle_learner_new((size_t)count, &options, &play->learners[player], error);
    }
    return status;
}

static void free_learners(void *context) {
    play_state *play = context;
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++)
        saddle_learner_free(play->learners[player]);
}

saddle_status saddle_learn_payoffs(const saddle_matrix *matrix,
                                   const saddle_learn_payoffs_options *options,
                                   saddle_practice **practice, saddle_error *error) {
    *practice = NULL;
    GUARDED_MAKING(practice, 0, error);
    play_state play = {0};
    ON_UNWIND(free_learners, &play);
    saddle_status status = saddle_options_read(&play.options, sizeof play.options, options, error);
    if (status != SADDLE_OK)
        return status;
    play.options.rounds = play.options.rounds ? play.options.rounds : DEFAULT_ROUNDS;
    play.seed = random_mix(play.options.seed);
    repeated_play *record = play.record = saddle_xcalloc(1, sizeof *record);
    record->matrix = matrix;
    record->noise = play.options.noise;
    record->public = (saddle_practice){.strategies = (const double *const *)record->strategies,
                                       .regrets = record->regrets,
                                       .gains = record->gains};
    status = set_up(&play, error);
    if (status == SADDLE_OK)
        status = play_rounds(&play, error);
    free_learners(&play);
    for (int player = 0; player < matrix->player_count; player++)
        free(play.earnings[player]);
    free(play.by_action[0]);
    if (status == SADDLE_OK)
        *practice = &record->public;
    else
        saddle_practice_free(&record->public);
    return status;
}

void saddle_practice_free(saddle_practice *practice) {
    repeated_play *record = (repeated_play *)practice;
    if (!record)
        return;
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++)
        free(record->strategies[player]);
    free(record->truth);
    free(record->observed);
    free(record->curve.items);
    free(record);
}
