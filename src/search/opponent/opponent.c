/* The opponent behind the public handle: it turns a budget into limits for its book and its search
 * threads, and runs them a slice at a time. */
#include "base/error.h"
#include "base/options.h"
#include "eval/network/shipped.h"
#include "game/information/view.h"
#include "game/notation/one_move.h"
#include "game/payoff.h"
#include "search/mcts/pruning.h"
#include "search/opponent/book.h"
#include "search/opponent/levels.h"
#include "search/opponent/mixed_play.h"
#include "search/opponent/time_management.h"
#include <math.h>

struct saddle_opponent {
    play_pool pool; /* first, for on_iteration */
    play_book book;
    mixed_player *mixer; /* in place of those two, unless the game has perfect information */
    uint64_t seed;
    saddle_move *moves;
    ARRAY(uint64_t) past;

    /* The search that was last begun. */
    bool begun;
    saddle_move advised; /* by the one before */
    saddle_budget budget;
    time_plan plan;
    play_result result;
};

static bool update_advice(saddle_opponent *opponent) {
    opponent->result.advice.nodes = opponent->pool.nodes + opponent->book.nodes;
    return saddle_advise(&opponent->result, &opponent->pool);
}

/* Reports the iteration, and decides whether the clock allows another. */
static void on_iteration(play_pool *pool, double seconds) {
    saddle_opponent *opponent = (saddle_opponent *)pool;
    play_root *root = &pool->threads[0]->root;
    seconds += opponent->result.advice.seconds;
    if (opponent->budget.on_depth && !pool->uses_mcts) {
        root->out_of_memory |= !update_advice(opponent);
        root->finished |= root->out_of_memory;
        saddle_advice so_far = opponent->result.advice;
        so_far.seconds = seconds;
        if (!root->out_of_memory)
            opponent->budget.on_depth(opponent->budget.context, &so_far);
    }
    if (saddle_time_is_spent(&opponent->plan, root, seconds))
        pool->stopped = true;
}

static saddle_status new_mixing_opponent(const saddle_game *game,
                                         const saddle_opponent_options *options,
                                         saddle_opponent **opponent, saddle_error *error) {
    if (options->store || options->weights)
        return saddle_require_open_game(game, options->store ? "a book" : "an evaluation", error);
    saddle_opponent *made = calloc(1, sizeof *made);
    if (!made || !(made->mixer = saddle_mixed_player_new(options, &made->pool.stopped))) {
        free(made);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    made->pool.game = game;
    *opponent = made;
    return SADDLE_OK;
}

saddle_status saddle_opponent_new(const saddle_game *game, const saddle_opponent_options *options,
                                  saddle_opponent **opponent, saddle_error *error) {
    *opponent = NULL;
    saddle_opponent_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK)
        status = saddle_threads_check(chosen.threads, error);
    if (status == SADDLE_OK && !game_has_perfect_information(game))
        return new_mixing_opponent(game, &chosen, opponent, error);
    if (status == SADDLE_OK && chosen.strategy)
        status = SADDLE_REFUSE(error, "the strategy and the opponent belong to different games");
    if (status == SADDLE_OK)
        status = saddle_weights_check(game, chosen.weights, error);
    const saddle_weights *weights = chosen.weights;
    if (status == SADDLE_OK)
        status = saddle_weights_or_shipped(game, &weights, error);
    if (status != SADDLE_OK)
        return status;
    saddle_opponent *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->pool.game = game;
    made->pool.count = int_max(1, chosen.threads);
    made->pool.on_iteration = on_iteration;
    made->seed = random_mix(chosen.seed);
    made->moves = malloc((size_t)game->shape.max_moves * sizeof *made->moves);
    size_t memory = chosen.memory ? chosen.memory : SADDLE_DEFAULT_MEMORY;
    saddle_solver_options proving = {.size = sizeof proving,
                                     .memory = (memory + 1) / 2,
                                     .threads = chosen.threads,
                                     .store = chosen.store,
                                     .weights = chosen.weights};
    if (!made->moves ||
        !saddle_play_pool_init(&made->pool, weights, saddle_weights_features(game, chosen.weights),
                               chosen.store ? proving.memory : memory))
        status = SADDLE_FAIL(error, "cannot reserve the memory for an opponent; ask for less");
    else if (chosen.store)
        status = saddle_solver_new(game, &proving, &made->book.solver, error);
    if (status == SADDLE_OK)
        *opponent = made;
    else
        saddle_opponent_free(made);
    return status;
}

void saddle_opponent_free(saddle_opponent *opponent) {
    if (!opponent)
        return;
    saddle_mixed_player_free(opponent->mixer);
    saddle_play_pool_release(&opponent->pool);
    saddle_solver_free(opponent->book.solver);
    saddle_position_free(opponent->book.position);
    saddle_name_list_clear(&opponent->result.names);
    free(opponent->result.alternatives.items);
    free((void *)opponent->result.alternative_list.items);
    free(opponent->past.items);
    free(opponent->moves);
    free(opponent);
}

static saddle_status read_budget(saddle_budget *budget, const saddle_budget *given,
                                 saddle_error *error) {
    saddle_status status = saddle_options_read(budget, sizeof *budget, given, error);
    if (status != SADDLE_OK)
        return status;
    if (budget->level < 0 || budget->level > SADDLE_MAX_LEVEL)
        return SADDLE_REFUSE(error, "the level must be from 1 to %d", SADDLE_MAX_LEVEL);
    if (budget->depth < 0 || budget->depth > SADDLE_MAX_THINKING_DEPTH)
        return SADDLE_REFUSE(error, "the depth must be from 1 to %d", SADDLE_MAX_THINKING_DEPTH);
    if (!(budget->seconds >= 0 && budget->clock >= 0 && budget->increment >= 0))
        return SADDLE_REFUSE(error, "the time must not be negative");
    if (budget->seconds == 0)
        budget->seconds =
            budget->depth || budget->nodes || budget->level || budget->clock > 0 ? INFINITY : 1;
    return SADDLE_OK;
}

static bool begin_thread(saddle_opponent *opponent, int index, const saddle_position *position,
                         unsigned techniques, int count) {
    const saddle_budget *budget = &opponent->budget;
    const play_pool *pool = &opponent->pool;
    play_thread *thread = pool->threads[index];
    play_root *root = &thread->root;
    play_level level = saddle_level(budget->level);
    thread->nodes = thread->batch_end = 0;
    if (!saddle_play_root_begin(root, position->state, position->player, opponent->moves, count,
                                pool->uses_mcts ? 1 : budget->lines))
        return false;
    root->most_depth = budget->depth ? int_min(level.depth, budget->depth) : level.depth;
    root->full_windows = pool->uses_mcts && rules_score_distance(pool->game->rules);
    play_stack *stack = &root->stack;
    stack->uses_knowledge = budget->level % SADDLE_MAX_LEVEL == 0;
    stack->techniques = techniques;
    /* A depth asks for the textbook's search, which explain can show, so the game's own network
     * gives way to its features. */
    bool is_textbook = stack->features && budget->depth && !pool->game->rules->intractable;
    stack->evaluator = pool->uses_mcts || is_textbook ? NULL : thread->evaluator;
    stack->salt = random_mix((uint64_t)(techniques & TECHNIQUE_SELECTIVE) << 32 |
                             (uint64_t)(stack->evaluator != NULL) << 31 |
                             (uint64_t)root->most_depth << 8 | (uint64_t)budget->level);
    stack->past = opponent->past.items;
    stack->past_count = (int)opponent->past.count;
    /* A script may repeat without saying so, and beside its moves the looking costs nothing. */
    stack->looks_for_repeats = pool->game->slow;
    stack->has_seen_repeat |= position->repetitions > 0;
    thread->tree.past = stack->past;
    thread->tree.past_count = stack->past_count;
    if (pool->uses_mcts)
        saddle_mcts_begin_again(&thread->tree, opponent->advised, position->state, opponent->moves,
                                count, random_mix(opponent->seed + (uint64_t)index));
    else if (index == 0 && budget->level && pool->evaluates)
        return saddle_level_add_noise(root, level.noise, &opponent->seed);
    return true;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static bool list_repeated_positions(saddle_opponent *opponent, const saddle_position *position) {
    opponent->past.count = 0;
    for (size_t i = position->past_chance; i < position->past.count; i++)
        if (!array_push(opponent->past, position->past.items[i].hash))
            return false;
    uint64_t *hashes = opponent->past.items;
    size_t count = opponent->past.count;
    if (count > 0)
        qsort(hashes, count, sizeof *hashes, compare_hashes);
    opponent->past.count = 0;
    for (size_t i = 1; i < count; i++)
        if (hashes[i] == hashes[i - 1] && (i + 1 == count || hashes[i] != hashes[i + 1]))
            hashes[opponent->past.count++] = hashes[i];
    return true;
}

static saddle_status list_root_moves(saddle_opponent *opponent, const saddle_position *position,
                                     int *count, saddle_error *error) {
    const saddle_game *game = opponent->pool.game;
    const saddle_rules *rules = game->rules;
    const saddle_budget *budget = &opponent->budget;
    if (budget->moves)
        return saddle_moves_read_set(position, budget->moves, opponent->moves, count, error);
    bool narrowed = rules->candidates && rules_are_combinatorial(rules) &&
                    budget->level % SADDLE_MAX_LEVEL == 0 && budget->lines <= 1;
    *count = game_check_count(game, (narrowed ? rules->candidates : rules->moves)(
                                        game, position->state, opponent->moves));
    return saddle_game_status(game, error);
}

static saddle_status begin_search(saddle_opponent *opponent, const saddle_position *position,
                                  unsigned techniques, saddle_error *error) {
    const saddle_budget *budget = &opponent->budget;
    play_pool *pool = &opponent->pool;
    int count = 0;
    saddle_status status = list_root_moves(opponent, position, &count, error);
    if (status != SADDLE_OK)
        return status;
    random_next(&opponent->seed);
    random_shuffle(&opponent->seed, opponent->moves, count);
    if (!list_repeated_positions(opponent, position))
        return SADDLE_OUT_OF_MEMORY(error);

    /* The lower levels' noise, and several lines, need alpha-beta's scores. */
    bool needs_scores = budget->level % SADDLE_MAX_LEVEL != 0 || budget->lines > 1;
    pool->uses_mcts = pool->has_trees && !budget->depth && !(pool->evaluates && needs_scores);
    if (!pool->evaluates || pool->uses_mcts)
        techniques &= TECHNIQUE_PACING;
    time_plan *plan = &opponent->plan;
    *plan = saddle_time_plan(budget, techniques & TECHNIQUE_PACING && !pool->uses_mcts);
    /* With no choice to make, a little thinking is enough for a score. */
    const double share_if_forced = 0.05;
    plan->hard_limit = fmin(budget->seconds, plan->hard_limit) *
                       (count == 1 && !budget->moves ? share_if_forced : 1);
    pool->most_nodes = saddle_level(budget->level).nodes;
    if (budget->nodes && budget->nodes < pool->most_nodes)
        pool->most_nodes = budget->nodes;
    pool->tt.age++;
    for (int i = 0; i < pool->count; i++)
        if (!begin_thread(opponent, i, position, techniques, count))
            return SADDLE_OUT_OF_MEMORY(error);
    status =
        saddle_play_book_begin(&opponent->book, position, budget,
                               fmin(plan->hard_limit, plan->soft_limit), opponent->seed, error);
    return status == SADDLE_OK ? saddle_game_status(pool->game, error) : status;
}

saddle_status saddle_think_begin(saddle_opponent *opponent, const saddle_position *position,
                                 const saddle_budget *budget, saddle_error *error) {
    const saddle_game *game = opponent->pool.game;
    saddle_timer timer = saddle_timer_start(0);
    opponent->begun = false;
    opponent->advised = opponent->result.advice.move;
    opponent->pool.stopped = false;
    opponent->pool.nodes = 0;
    unsigned techniques = 0;
    opponent->result.advice = (saddle_advice){.plies = -1, .method = "alpha-beta"};
    saddle_status status = read_budget(&opponent->budget, budget, error);
    if (status == SADDLE_OK && !opponent->mixer)
        status =
            saddle_techniques_choose(game, opponent->pool.threads[0]->root.stack.history != NULL,
                                     &opponent->budget, &techniques, error);
    if (status != SADDLE_OK)
        return status;
    if (position->game != game)
        return SADDLE_REFUSE(error, "the position and the opponent belong to different games");
    if (saddle_position_player(position) == SADDLE_CHANCE)
        return SADDLE_REFUSE(error, "it is chance's turn, so there is no move to choose; play one "
                                    "of its outcomes first");
    if (saddle_position_is_over(position) &&
        !(opponent->budget.play_on && game_may_go_on(game, game->rules, position->state))) {
        int payoff = saddle_position_payoff(position, position->player);
        bool timed = rules_score_distance(game->rules) && payoff != 0;
        opponent->result.advice.done = true;
        opponent->result.advice.score =
            payoff_real(game, payoff) *
            (timed ? saddle_customary_win(game, position->state, 0) : 1);
        opponent->result.advice.plies = timed ? 0 : -1;
    } else if (opponent->mixer) {
        status = saddle_mixed_begin(opponent->mixer, position, &opponent->budget, error);
    } else {
        status = begin_search(opponent, position, techniques, error);
    }
    opponent->result.advice.seconds = saddle_timer_read(&timer);
    opponent->begun = status == SADDLE_OK;
    return status;
}

static saddle_status think_for(saddle_opponent *opponent, double seconds, saddle_error *error) {
    const double instant = 1e-9;
    play_pool *pool = &opponent->pool;
    play_book *book = &opponent->book;
    saddle_advice *so_far = &opponent->result.advice;
    double left = fmax(instant, opponent->plan.hard_limit - so_far->seconds);
    pool->slice = saddle_timer_start(seconds > 0 ? fmin(seconds, left) : left);
    saddle_status status =
        book->position ? saddle_play_book_probe(book, pool, &opponent->result, error) : SADDLE_OK;
    if (status != SADDLE_OK || so_far->done)
        return status;
    if (!book->position)
        saddle_play_pool_run(pool);
    if (pool->threads[0]->root.out_of_memory || !update_advice(opponent))
        return SADDLE_OUT_OF_MEMORY(error);
    so_far->seconds += saddle_timer_read(&pool->slice);
    so_far->done = pool->stopped || so_far->seconds >= opponent->plan.hard_limit ||
                   pool->slice.elapsed >= left;
    return SADDLE_OK;
}

saddle_status saddle_think_continue(saddle_opponent *opponent, double seconds,
                                    const saddle_advice **advice, saddle_error *error) {
    saddle_advice *so_far = &opponent->result.advice;
    *advice = NULL;
    if (!opponent->begun)
        return SADDLE_REFUSE(error, "no thinking has been begun");
    saddle_status status = so_far->done ? SADDLE_OK
                           : opponent->mixer
                               ? saddle_mixed_think(opponent->mixer, seconds, so_far, error)
                               : think_for(opponent, seconds, error);
    if (status == SADDLE_OK)
        status = saddle_game_status(opponent->pool.game, error);
    *advice = status == SADDLE_OK ? so_far : NULL;
    return status;
}

saddle_status saddle_think(saddle_opponent *opponent, const saddle_position *position,
                           const saddle_budget *budget, const saddle_advice **advice,
                           saddle_error *error) {
    *advice = NULL;
    saddle_status status = saddle_think_begin(opponent, position, budget, error);
    return status == SADDLE_OK ? saddle_think_continue(opponent, 0, advice, error) : status;
}

void saddle_opponent_stop(saddle_opponent *opponent) {
    opponent->pool.stopped = true;
}
