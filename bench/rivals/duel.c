#include "duel.h"

#include "base/error.h"
#include "base/platform/threads.h"
#include "base/random.h"
#include "game/position.h"
#include <math.h>

enum { OPENING_PLIES = 2 };

typedef struct match {
    const rival *against;
    const saddle_game *game;
    const saddle_weights *weights;
    int rounds;
    double seconds;
    atomic_int next_round;
    double *scores; /* by round */
} match;

static void require(saddle_status status, const saddle_error *error) {
    if (status == SADDLE_OK)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

/* saddle's share of the points, against each of the others. A game that does not end is a draw. */
static double play_game(const match *all, int round, int seat) {
    saddle_error error;
    saddle_position *position = NULL;
    saddle_opponent *opponent = NULL;
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = 64 << 20,
                                       .seed = (uint64_t)round,
                                       .weights = all->weights};
    saddle_budget budget = {.size = sizeof budget, .seconds = all->seconds};
    require(saddle_position_new(all->game, NULL, NULL, &position, &error), &error);
    require(saddle_opponent_new(all->game, &options, &opponent, &error), &error);
    const saddle_game *game = all->game;
    uint64_t dice = random_mix((uint64_t)round);
    void *other_side = all->against->begin(game, random_mix(dice + (uint64_t)seat));
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    for (int plies = 0; moves && plies < LONGEST_LINE && !saddle_position_is_over(position) &&
                        !position_is_threefold(position);
         plies++) {
        int turn = saddle_position_player(position);
        saddle_move move = 0;
        if (plies < OPENING_PLIES || turn == SADDLE_CHANCE) {
            int count = game->rules->moves(game, position->state, moves);
            move = moves[game_draw_move(game, game->rules, position->state, turn, moves, count,
                                        &dice)];
        } else if (turn == seat) {
            const saddle_advice *advice = NULL;
            require(saddle_think(opponent, position, &budget, &advice, &error), &error);
            move = advice->move;
        } else {
            move = all->against->think(other_side, position, all->seconds);
        }
        if (all->against->hear)
            all->against->hear(other_side, position, move);
        require(saddle_position_advance(position, move, &error), &error);
    }
    free(moves);
    all->against->end(other_side);
    int players = saddle_game_player_count(all->game);
    double points = 0;
    for (int other = 0; other < players; other++)
        points += int_sign(saddle_position_payoff(position, seat) -
                           saddle_position_payoff(position, other));
    saddle_opponent_free(opponent);
    saddle_position_free(position);
    return (1 + points / (players - 1)) / 2;
}

static void play_rounds(void *context, int thread) {
    match *all = context;
    int players = saddle_game_player_count(all->game);
    (void)thread;
    for (int round = 0; (round = all->next_round++) < all->rounds;)
        for (int seat = 0; seat < players; seat++)
            all->scores[round] += play_game(all, round, seat) / players;
}

void duel(const rival *against, int count, char **words, const char *usage) {
    saddle_error error;
    saddle_error_set(&error, "%s", usage);
    saddle_open_options compiled = {.size = sizeof compiled, .compile = SADDLE_COMPILE_ON};
    saddle_input *input = NULL;
    saddle_weights *weights = NULL;
    require(count < 3 ? SADDLE_BAD_INPUT : saddle_open(words[0], &compiled, &input, &error),
            &error);
    int players = input && input->game ? saddle_game_player_count(input->game) : 0;
    require(players < 2 ? SADDLE_BAD_INPUT : SADDLE_OK, &error);
    if (count > 3)
        require(saddle_weights_open(input->game, words[3], &weights, &error), &error);
    match all = {against, input->game, weights,
                 int_max(2, (int)strtol(words[1], NULL, 10) / players),
                 .seconds = strtod(words[2], NULL) / 1000};
    if (!(all.scores = calloc((size_t)all.rounds, sizeof(double))))
        abort();
    saddle_run_in_parallel(saddle_processor_count(), play_rounds, &all);
    double mean = 0;
    double squares = 0;
    for (int i = 0; i < all.rounds; i++)
        mean += all.scores[i] / all.rounds;
    for (int i = 0; i < all.rounds; i++)
        squares += (all.scores[i] - mean) * (all.scores[i] - mean);
    printf("%.1f%% +/- %.1f in %d games\n", 100 * mean,
           196 * sqrt(squares / (all.rounds - 1) / all.rounds), all.rounds * players);
    free(all.scores);
    saddle_weights_free(weights);
    saddle_input_free(input);
}
