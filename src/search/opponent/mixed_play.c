#include "search/opponent/mixed_play.h"

#include "base/options.h"
#include "search/opponent/levels.h"
#include "search/opponent/time_management.h"
#include "search/sampling/ismcts.h"
#include "search/sampling/record.h"
#include "search/strategy/strategy.h"
#include <math.h>

struct mixed_player {
    saddle_opponent_options options;
    const atomic_bool *stopped;
    uint64_t seed;
    saddle_strategy *own; /* kept from move to move */
    bool is_too_large;

    /* The move in hand. */
    saddle_position *position;
    void *turn_start;
    int level;
    double seconds, draw;
    uint64_t most_work, work;
    bool solves;
    ismcts *search;
    mixed_move mixed;
};

/* Of a move's budget. The rest is for sampling, if the rules are not unrolled by then. */
static const double SHARE_FOR_UNROLLING = 0.75;

mixed_player *saddle_mixed_player_new(const saddle_opponent_options *options,
                                      const atomic_bool *stopped) {
    mixed_player *player = malloc(sizeof *player);
    if (player)
        *player = (mixed_player){*options, stopped, .seed = random_mix(options->seed)};
    return player;
}

static void forget_move(mixed_player *player) {
    saddle_position_free(player->position);
    saddle_ismcts_free(player->search);
    saddle_mixed_move_clear(&player->mixed);
    free(player->turn_start);
    player->position = NULL;
    player->turn_start = NULL;
    player->search = NULL;
}

void saddle_mixed_player_free(mixed_player *player) {
    if (!player)
        return;
    forget_move(player);
    saddle_strategy_free(player->own);
    free(player);
}

static saddle_status check_request(const mixed_player *player, const saddle_position *position,
                                   const saddle_budget *budget, saddle_error *error) {
    const saddle_game *game = position->game;
    const saddle_strategy *given = player->options.strategy;
    if (given && given->unrolled.graph.game != game)
        return SADDLE_REFUSE(error, "the strategy and the opponent belong to different games");
    if (game->rules->view && !position->from_start)
        return SADDLE_REFUSE(error,
                             "what a player knows depends on how the game went, so give %s "
                             "by its moves from the start, and not as a board",
                             game->name);
    if (budget->depth || budget->moves)
        return SADDLE_REFUSE(error, "a mixed strategy is found to no depth, and among all the "
                                    "moves; give a time, a count of nodes or a level");
    if (budget->without && strcmp(budget->without, "solving") != 0 &&
        strcmp(budget->without, "all") != 0)
        return SADDLE_REFUSE(error, "in %s the only technique to do without is solving",
                             game->name);
    return SADDLE_OK;
}

/* Where all is visible, only what lies ahead needs solving, and that shrinks as the game goes on.
 */
static bool prepare_own(mixed_player *player) {
    const saddle_game *game = player->position->game;
    saddle_strategy *own = player->own;
    bool is_of_use =
        own &&
        (game->rules->view ||
         (own->progress == UNROLL_DONE && own->unrolled.by_stages &&
          saddle_turn_graph_find(&own->unrolled.graph, player->turn_start) != STRING_SET_NONE));
    if (is_of_use)
        return true;
    saddle_strategy_free(own);
    player->own = saddle_strategy_begin(game, game->rules->view ? NULL : player->turn_start,
                                        player->options.memory, player->options.threads);
    if (player->own)
        player->own->is_for_a_move = true;
    return player->own != NULL;
}

saddle_status saddle_mixed_begin(mixed_player *player, const saddle_position *position,
                                 const saddle_budget *budget, saddle_error *error) {
    forget_move(player);
    saddle_status status = check_request(player, position, budget, error);
    if (status == SADDLE_OK)
        status = saddle_position_copy(position, &player->position, error);
    if (status != SADDLE_OK)
        return status;
    player->turn_start = malloc(saddle_state_stride(position->game));
    if (!player->turn_start || !saddle_position_turn_start(position, player->turn_start))
        return SADDLE_OUT_OF_MEMORY(error);
    uint64_t nodes = saddle_level(budget->level).nodes;
    nodes = budget->nodes && budget->nodes < nodes ? budget->nodes : nodes;
    player->most_work =
        nodes < UINT64_MAX / 4 / WORK_OF_A_MOVE ? nodes * WORK_OF_A_MOVE : UINT64_MAX / 4;
    player->work = 0;
    player->level = budget->level;
    player->seconds = fmin(budget->seconds, saddle_time_plan(budget, false).hard_limit);
    player->draw = random_fraction(&player->seed);
    player->solves = !budget->without && !player->is_too_large;
    return SADDLE_OK;
}

static bool is_not_stopped(const saddle_watch *watch) {
    return !*((const mixed_player *)watch->context)->stopped;
}

/* For a share of the move's budget, within a slice that has so many seconds left. */
static saddle_watch watch_for(mixed_player *player, double share, double spent, double slice) {
    double seconds = fmax(1e-9, fmin(slice, share * player->seconds - spent));
    return (saddle_watch){.timer = saddle_timer_start(isinf(seconds) ? 0 : seconds),
                          .report = is_not_stopped,
                          .context = player,
                          .work = player->work,
                          .budget_ends = 1 + (uint64_t)(share * (double)player->most_work),
                          .stopped = *player->stopped};
}

/* Ends the attempt for this move once it has failed, or its share is spent. */
static unroll_result solve_more(mixed_player *player, saddle_timer *timer, double spent,
                                double slice) {
    if (player->work == 0 && !prepare_own(player))
        return UNROLL_NO_MEMORY;
    saddle_watch watch =
        watch_for(player, SHARE_FOR_UNROLLING, spent + saddle_timer_read(timer), slice);
    watch.work += watch.work == 0;
    unroll_result result = saddle_strategy_unroll(player->own, &watch);
    player->work = watch.work;
    double elapsed = saddle_timer_read(timer);
    if (result == UNROLL_DONE) {
        watch = watch_for(player, 1, spent + elapsed, slice - elapsed);
        result = saddle_strategy_improve(player->own, 0, &watch);
        player->work = watch.work;
        return result;
    }
    player->solves = result == UNROLL_PAUSED && !*player->stopped &&
                     watch.work < watch.budget_ends &&
                     spent + elapsed < SHARE_FOR_UNROLLING * player->seconds;
    if (result != UNROLL_PAUSED) {
        player->is_too_large = player->position->game->rules->view != NULL;
        saddle_strategy_free(player->own);
        player->own = NULL;
    }
    return UNROLL_PAUSED;
}

static bool sample_more(mixed_player *player, double spent, double slice) {
    size_t memory = player->options.memory ? player->options.memory : SADDLE_DEFAULT_MEMORY;
    if (!player->search)
        player->search = saddle_ismcts_new(player->position, memory, random_next(&player->seed));
    saddle_watch watch = watch_for(player, 1, spent, slice);
    bool has_room = player->search && saddle_ismcts_run(player->search, &watch);
    player->work = watch.work;
    return has_room && saddle_ismcts_advise(player->search, &player->mixed);
}

static bool look_up(mixed_player *player, saddle_strategy *strategy, saddle_advice *advice) {
    if (!saddle_strategy_look_up(strategy, player->position, player->turn_start, &player->mixed))
        return false;
    if (player->mixed.probabilities.count > 0) {
        advice->method = strategy->is_given             ? "strategy"
                         : strategy->unrolled.by_stages ? "stage-games"
                                                        : "cfr";
        advice->gap = saddle_strategy_gap(strategy);
    }
    return true;
}

static saddle_status mix_evenly(mixed_player *player, saddle_error *error) {
    saddle_moves *moves = NULL;
    saddle_status status = saddle_position_moves(player->position, &moves, error);
    for (size_t i = 0; status == SADDLE_OK && i < moves->count; i++)
        if (!saddle_mixed_move_add(&player->mixed, moves->names[i], 1 / (double)moves->count))
            status = SADDLE_OUT_OF_MEMORY(error);
    saddle_moves_free(moves);
    return status;
}

/* A level plays at random for a share of the time. */
static saddle_status draw_move(mixed_player *player, saddle_advice *advice, saddle_error *error) {
    const saddle_position *position = player->position;
    double *probabilities = player->mixed.probabilities.items;
    size_t count = player->mixed.probabilities.count;
    double noise = player->level ? pow(1 - player->level / (double)SADDLE_MAX_LEVEL, 2) : 0;
    double left = player->draw;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        probabilities[i] += noise * (1 / (double)count - probabilities[i]);
        chosen = left >= 0 && probabilities[i] > 0 ? i : chosen;
        left -= probabilities[i];
    }
    advice->choices = (saddle_moves){count, player->mixed.names.list.items};
    advice->probabilities = probabilities;
    advice->line = advice->choices.names + chosen;
    advice->line_length = 1;
    advice->move_name = *advice->line;
    advice->score = player->mixed.expected;
    advice->estimated = true;
    if (position->game->notation->read_move(position->game, position->state, advice->move_name,
                                            &(size_t){0}, &advice->move, error) == SADDLE_READ_OK)
        return SADDLE_OK;
    saddle_game_break(position->game, "unseen-moves",
                      "a player's moves depend on what they cannot see; their view must show it");
    return saddle_game_status(position->game, error);
}

saddle_status saddle_mixed_think(mixed_player *player, double seconds, saddle_advice *advice,
                                 saddle_error *error) {
    saddle_timer timer = saddle_timer_start(0);
    double slice = seconds > 0 ? seconds : INFINITY;
    double spent = advice->seconds;
    *advice = (saddle_advice){.plies = -1, .method = "sampling", .gap = NAN};
    saddle_mixed_move_clear(&player->mixed);
    bool has_room = !player->options.strategy || look_up(player, player->options.strategy, advice);
    advice->done = player->mixed.probabilities.count > 0;
    if (has_room && !advice->done && player->solves) {
        unroll_result result = solve_more(player, &timer, spent, slice);
        has_room = result != UNROLL_NO_MEMORY &&
                   (!player->solves || player->own->progress != UNROLL_DONE ||
                    look_up(player, player->own, advice));
        advice->done = result == UNROLL_DONE;
    }
    if (has_room && !advice->done && !player->solves)
        has_room = sample_more(player, spent + saddle_timer_read(&timer), slice - timer.elapsed);
    saddle_status status =
        has_room ? saddle_game_status(player->position->game, error) : SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK && player->mixed.probabilities.count == 0) {
        advice->method = "random";
        status = mix_evenly(player, error);
    }
    advice->nodes = player->work / WORK_OF_A_MOVE;
    advice->seconds = spent + saddle_timer_read(&timer);
    advice->done |=
        *player->stopped || player->work >= player->most_work || advice->seconds >= player->seconds;
    return status == SADDLE_OK ? draw_move(player, advice, error) : status;
}
