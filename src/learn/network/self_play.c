#include "learn/network/self_play.h"

#include "game/payoff.h"
#include "search/mcts/mcts.h"

enum {
    RECENT_PLIES = 64, /* among which a repetition is sought */
    LONGEST_OPENING = 12,
};

bool saddle_self_play_init(self_play *own, const saddle_weights *weights, size_t memory,
                           uint64_t seed) {
    const saddle_game *game = weights->game;
    own->net = weights->network;
    own->seed = seed;
    own->branch_ply = -1;
    own->teacher = network_plays_selectively(weights) ? saddle_alpha_beta_teacher_new(weights)
                                                      : saddle_best_first_teacher_new(weights);
    own->states = malloc(3 * saddle_state_stride(game));
    own->moves = malloc((size_t)game->shape.max_moves * sizeof *own->moves);
    return own->teacher && own->states && own->moves &&
           saddle_replay_init(&own->examples, own->net, memory, own->teacher->fresh_eighths) &&
           saddle_replay_init(&own->line, own->net, SELF_PLAY_LONGEST * example_stride(own->net),
                              0) &&
           saddle_endgames_init(&own->endgames, game);
}

void saddle_self_play_release(self_play *own) {
    saddle_replay_release(&own->examples);
    saddle_replay_release(&own->line);
    saddle_endgames_release(&own->endgames);
    free(own->states);
    free(own->moves);
    if (own->teacher)
        own->teacher->free(own->teacher);
}

/* `payoffs` are those after the line's last move. */
static void end_game(self_play *own, double *payoffs) {
    const network *net = own->net;
    for (int ply = (int)own->line.count - 1; ply >= own->random_plies; ply--) {
        example *judged = replay_at(&own->line, (uint64_t)ply);
        double trust = own->plies[ply].is_chance ? 1
                       : own->plies[ply].strays  ? 0
                                                 : own->teacher->lambda;
        for (int i = 0; i < net->output_count; i++) {
            payoffs[i] = trust * mcts_discount(net->game->rules) * payoffs[i] +
                         (1 - trust) * judged->payoffs[i];
            judged->payoffs[i] = (float)payoffs[i];
        }
        for (int copy = 0; !own->plies[ply].is_unquiet && copy < own->teacher->line_copies; copy++)
            memcpy(replay_add(&own->examples), judged, own->line.stride);
    }
    own->games++;
    own->line.count = 0;
}

static bool has_come_round(const self_play *own) {
    const saddle_game *game = own->net->game;
    if (!game->rules->repeats)
        return false;
    uint64_t hash = game_hash(game, game->rules, own->states);
    for (int back = 1; back <= int_min(own->since_chance, RECENT_PLIES); back++)
        if (own->hashes[(int)own->line.count - back] == hash)
            return true;
    return false;
}

/* A game that goes on too long, or comes round again, is a draw. */
static void make_move(self_play *own, saddle_move move) {
    const saddle_game *game = own->net->game;
    void *next = own->states + saddle_state_stride(game);
    game->rules->play(game, own->states, move, next);
    memcpy(own->states, next, game->shape.state_size);
    bool is_over = game_turn(game, game->rules, own->states) == SADDLE_GAME_OVER;
    if (!is_over && !has_come_round(own) && own->line.count < SELF_PLAY_LONGEST)
        return;
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    for (int i = 0; is_over && i < own->net->output_count; i++)
        payoffs[i] = payoff_real(game, game_payoff(game, game->rules, own->states, i));
    end_game(own, payoffs);
}

/* Where only a mate ends it, a won game can drag on and teach nothing. Some are played out. */
static bool is_given_up(self_play *own) {
    const float hopeless = 0.95F;
    const double chance = 0.15;
    const saddle_rules *rules = own->net->game->rules;
    return rules->intractable && rules->win_draw_loss &&
           fabsf(own->lesson.judged->payoffs[0]) > hopeless && random_fraction(&own->seed) < chance;
}

static void finish_turn(self_play *own) {
    const lesson *taught = &own->lesson;
    int ply = (int)own->line.count - 1;
    saddle_move move = random_fraction(&own->seed) < own->wildness ? own->moves[0] : taught->move;
    bool gives_up = is_given_up(own);
    own->plies[ply].strays = taught->strays || taught->is_exact || move != taught->move || gives_up;
    own->plies[ply].is_unquiet = taught->is_unquiet;
    if (gives_up)
        end_game(own, (double[SADDLE_MAX_PLAYERS]){0});
    else
        make_move(own, move);
}

static void *branch_state(const self_play *own) {
    return own->states + 2 * saddle_state_stride(own->net->game);
}

/* Any position that the solver has not yet reached is as likely as another. */
static void offer_branch(self_play *own, int ply) {
    if (own->endgames.pool && random_below(&own->seed, ply - own->random_plies + 1) == 0) {
        memcpy(branch_state(own), own->states, own->net->game->shape.state_size);
        own->branch_ply = own->first_ply + ply;
    }
}

/* Where there is a solver, most games branch from the last one, which brings them sooner to an
 * exact result. Most are nearly clean, and a few are wild, since a search meets such positions all
 * the time. */
static void begin_game(self_play *own) {
    const double branching = 0.8;
    const double wildest = 0.25;
    const saddle_game *game = own->net->game;
    if (own->branch_ply >= 0 && random_fraction(&own->seed) < branching) {
        memcpy(own->states, branch_state(own), game->shape.state_size);
        own->first_ply = own->branch_ply;
        own->random_plies = 1 + random_below(&own->seed, 2);
    } else {
        game->rules->start(game, own->states);
        own->first_ply = 0;
        own->random_plies =
            random_below(&own->seed, 1 + random_below(&own->seed, LONGEST_OPENING + 1));
    }
    own->wildness = wildest * pow(random_fraction(&own->seed), 5);
    own->since_chance = 0;
}

/* The solver may take a few times the teacher's nodes for a game, as its own are cheaper. */
static bool solves(self_play *own, int ply) {
    enum { TIMES = 3, FEWEST_NODES = 1000, MOST_NODES = 100 * 1000 };
    const proof_pool *pool = own->endgames.pool;
    if (!pool)
        return false;
    uint64_t spent = pool->nodes;
    double nodes = fmin(MOST_NODES, FEWEST_NODES + TIMES * (double)(own->nodes - spent) /
                                                       (double)(own->games + 1));
    bool is_solved = saddle_endgames_teach(&own->endgames, &own->lesson, own->first_ply + ply,
                                           own->teacher->evaluator, (uint64_t)nodes);
    own->nodes += pool->nodes - spent;
    return is_solved;
}

static void begin_turn(self_play *own) {
    const saddle_game *game = own->net->game;
    const saddle_rules *rules = game->rules;
    int ply = (int)own->line.count;
    if (ply == 0)
        begin_game(own);
    int turn = game_turn(game, rules, own->states);
    int count = turn == SADDLE_GAME_OVER
                    ? 0
                    : game_check_count(game, rules->moves(game, own->states, own->moves));
    if (count == 0) {
        own->games++;
        return;
    }
    example *judged = replay_add(&own->line);
    example_describe(own->net, own->states, turn, judged);
    own->hashes[ply] = rules->repeats ? game_hash(game, rules, own->states) : 0;
    own->plies[ply].is_chance = turn == SADDLE_CHANCE;
    own->plies[ply].is_unquiet = false;
    own->since_chance = turn == SADDLE_CHANCE ? 0 : own->since_chance + 1;
    if (turn == SADDLE_CHANCE || ply < own->random_plies) {
        make_move(own, own->moves[game_draw_move(game, rules, own->states, turn, own->moves, count,
                                                 &own->seed)]);
        return;
    }
    random_shuffle(&own->seed, own->moves, count);
    int past = rules->repeats ? int_min(own->since_chance, RECENT_PLIES) : 0;
    own->lesson = (lesson){own->states,
                           turn,
                           own->moves,
                           count,
                           own->hashes + ply + 1 - past,
                           past,
                           .is_new_game = ply == own->random_plies,
                           .judged = judged};
    if (solves(own, ply)) {
        finish_turn(own);
        return;
    }
    offer_branch(own, ply);
    own->teacher->begin(own->teacher, &own->lesson, &own->seed);
    own->is_searching = true;
}

void saddle_self_play_step(self_play *own) {
    own->nodes++;
    if (!own->is_searching) {
        begin_turn(own);
    } else if (own->teacher->search(own->teacher, &own->lesson, &own->examples, &own->seed,
                                    &own->nodes)) {
        own->is_searching = false;
        finish_turn(own);
    }
}
