#include "search/opponent/opponent.h"

#include "base/error.h"
#include "base/options.h"
#include "game/notation/one_move.h"
#include "search/opponent/levels.h"

static bool has_evaluation(const saddle_game *game, const saddle_feature *features) {
    for (int i = 0; game->rules->features && i < game->evaluation.count; i++)
        if (features[i].weight != 0)
            return true;
    return false;
}

/* The finest unit at which every payoff fits, in tens so that scores read well. */
static void set_scale(saddle_thinker *thinker) {
    enum { TIMED_UNIT = 10000, FINEST_UNIT = 1000 * 1000 * 1000 };
    const saddle_rules *rules = thinker->game->rules;
    int limit = game_payoff_limit(thinker->game, rules);
    thinker->unit = rules_are_timed(rules) ? TIMED_UNIT : 1;
    while (!rules_are_timed(rules) && thinker->unit < FINEST_UNIT &&
           thinker->unit * limit <= PLAY_MOST_ESTIMATED / 10)
        thinker->unit *= 10;
    thinker->top = rules_are_timed(rules) ? PLAY_WIN : thinker->unit * limit;
    thinker->margin =
        (play_score)fmin(rules->margin * (double)thinker->unit, (double)PLAY_MOST_ESTIMATED / 4096);
}

static bool make_lanes(saddle_opponent *opponent, size_t memory) {
    const saddle_game *game = opponent->game;
    size_t for_trees = opponent->evaluates ? 0 : memory / 4 * 3;
    opponent->moves = malloc((size_t)game->shape.max_moves * sizeof *opponent->moves);
    if (!opponent->moves || !saddle_play_table_init(&opponent->table, memory - for_trees))
        return false;
    for (int i = 0; i < opponent->threads; i++) {
        play_lane *lane = opponent->lanes[i] = calloc(1, sizeof *lane);
        if (!lane ||
            (!opponent->evaluates &&
             !saddle_sampler_init(&lane->sampler, game, for_trees / (size_t)opponent->threads)))
            return false;
        saddle_thinker *thinker = &lane->deepening.thinker;
        thinker->game = game;
        thinker->features = opponent->features;
        thinker->table = &opponent->table;
        thinker->claims =
            opponent->threads > 1 && rules_have_hash(game->rules) ? opponent->claims : NULL;
        set_scale(thinker);
        if (rules_are_selective(game->rules) && !(thinker->memory = saddle_play_memory_new()))
            return false;
    }
    return true;
}

saddle_status saddle_opponent_new(const saddle_game *game, const saddle_opponent_options *options,
                                  saddle_opponent **opponent, saddle_error *error) {
    *opponent = NULL;
    saddle_opponent_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK)
        status = saddle_threads_vet(chosen.threads, error);
    const saddle_feature *features = NULL;
    if (status == SADDLE_OK)
        status = saddle_weights_choose(game, chosen.weights, &features, error);
    if (status != SADDLE_OK)
        return status;
    saddle_opponent *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    made->threads = int_max(1, chosen.threads);
    made->seed = random_mix(chosen.seed);
    made->features = features;
    made->evaluates = has_evaluation(game, features);
    size_t memory = chosen.memory ? chosen.memory : SADDLE_DEFAULT_MEMORY;
    saddle_solver_options proving = {.size = sizeof proving,
                                     .memory = (memory + 1) / 2,
                                     .threads = chosen.threads,
                                     .store = chosen.store};
    if (!make_lanes(made, chosen.store ? proving.memory : memory))
        status = SADDLE_FAIL(error, "cannot reserve the memory for an opponent; ask for less");
    else if (chosen.store)
        status = saddle_solver_new(game, &proving, &made->solver, error);
    if (status == SADDLE_OK)
        *opponent = made;
    else
        saddle_opponent_free(made);
    return status;
}

void saddle_opponent_free(saddle_opponent *opponent) {
    if (!opponent)
        return;
    for (int i = 0; i < opponent->threads && opponent->lanes[i]; i++) {
        saddle_deepening_release(&opponent->lanes[i]->deepening);
        saddle_sampler_release(&opponent->lanes[i]->sampler);
        free(opponent->lanes[i]);
    }
    saddle_solver_free(opponent->solver);
    saddle_position_free(opponent->consulted);
    saddle_play_table_release(&opponent->table);
    saddle_name_list_clear(&opponent->line);
    free(opponent->alternatives.items);
    free((void *)opponent->alternative_list.items);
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

static bool begin_lane(saddle_opponent *opponent, int index, const saddle_position *position,
                       const saddle_budget *budget, int count) {
    play_lane *lane = opponent->lanes[index];
    saddle_deepening *root = &lane->deepening;
    int depth = saddle_level(budget->level).depth;
    depth = budget->depth ? int_min(depth, budget->depth) : depth;
    lane->nodes = lane->leg_ends = 0;
    if (!saddle_deepening_begin(root, position->state, position->player, opponent->moves, count,
                                opponent->sampling ? 1 : budget->lines))
        return false;
    root->most_depth = depth;
    root->judge_all = opponent->sampling && rules_are_timed(opponent->game->rules);
    root->thinker.informed = budget->level % SADDLE_MAX_LEVEL == 0;
    root->thinker.techniques = opponent->techniques;
    uint64_t bets = opponent->techniques & TECHNIQUE_SELECTIVE;
    root->thinker.salt = random_mix(bets << 32 | (uint64_t)depth << 8 | (uint64_t)budget->level);
    root->thinker.past = opponent->past.items;
    root->thinker.past_count = (int)opponent->past.count;
    /* A script may repeat without saying so, and beside its moves the looking costs nothing. */
    root->thinker.looks_for_repeats = opponent->game->slow;
    root->thinker.has_seen_repeat |= position->repetitions > 0;
    if (opponent->sampling)
        saddle_sampler_begin(&lane->sampler, position->state, opponent->moves, count,
                             random_mix(opponent->seed + (uint64_t)index));
    else if (index == 0 && budget->level && opponent->evaluates)
        saddle_level_take_likings(root, saddle_level(budget->level).whim, &opponent->seed);
    return !root->out_of_memory;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Lists the positions that have come up twice. */
static bool recall_past(saddle_opponent *opponent, const saddle_position *position) {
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
    const saddle_game *game = opponent->game;
    const saddle_rules *rules = game->rules;
    const saddle_budget *budget = &opponent->budget;
    if (budget->moves)
        return saddle_moves_read_set(position, budget->moves, opponent->moves, count, error);
    bool narrowed = rules->candidates && rules_are_plain(rules) &&
                    budget->level % SADDLE_MAX_LEVEL == 0 && budget->lines <= 1;
    *count = game_vet_count(game, (narrowed ? rules->candidates : rules->moves)(
                                      game, position->state, opponent->moves));
    return saddle_game_status(game, error);
}

static saddle_status begin_unfinished(saddle_opponent *opponent, const saddle_position *position,
                                      const saddle_budget *budget, saddle_error *error) {
    const saddle_game *game = opponent->game;
    int count = 0;
    saddle_status status = list_root_moves(opponent, position, &count, error);
    if (status != SADDLE_OK)
        return status;
    random_next(&opponent->seed);
    random_shuffle(&opponent->seed, opponent->moves, count);
    if (!recall_past(opponent, position))
        return SADDLE_OUT_OF_MEMORY(error);

    /* With no choice to make, a little thinking is enough for a score. */
    const double share_if_forced = 0.05;
    opponent->sampling = !opponent->evaluates && !budget->depth;
    if (!opponent->evaluates)
        opponent->techniques &= TECHNIQUE_PACING;
    opponent->plan =
        saddle_clock_plan(budget, opponent->techniques & TECHNIQUE_PACING && !opponent->sampling);
    opponent->seconds = fmin(budget->seconds, opponent->plan.most) *
                        (count == 1 && !budget->moves ? share_if_forced : 1);
    opponent->most_nodes = saddle_level(budget->level).nodes;
    if (budget->nodes && budget->nodes < opponent->most_nodes)
        opponent->most_nodes = budget->nodes;
    opponent->table.age++;
    for (int i = 0; i < opponent->threads; i++)
        if (!begin_lane(opponent, i, position, budget, count))
            return SADDLE_OUT_OF_MEMORY(error);
    status = saddle_consult_begin(opponent, position, error);
    return status == SADDLE_OK ? saddle_game_status(game, error) : status;
}

saddle_status saddle_think_begin(saddle_opponent *opponent, const saddle_position *position,
                                 const saddle_budget *budget, saddle_error *error) {
    const saddle_game *game = opponent->game;
    saddle_timer timer = saddle_timer_start(0);
    opponent->begun = false;
    opponent->stopped = false;
    opponent->nodes = opponent->book_nodes = 0;
    opponent->advice = (saddle_advice){.plies = -1, .method = "alpha-beta"};
    saddle_status status = read_budget(&opponent->budget, budget, error);
    if (status == SADDLE_OK)
        status = saddle_techniques_choose(game, &opponent->budget, &opponent->techniques, error);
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
        bool timed = rules_are_timed(game->rules) && payoff != 0;
        opponent->advice.done = true;
        opponent->advice.score =
            payoff * (timed ? saddle_customary_win(game, position->state, 0) : 1);
        opponent->advice.plies = timed ? 0 : -1;
    } else {
        status = begin_unfinished(opponent, position, &opponent->budget, error);
    }
    opponent->advice.seconds = saddle_timer_read(&timer);
    opponent->begun = status == SADDLE_OK;
    return status;
}

saddle_status saddle_think_continue(saddle_opponent *opponent, double seconds,
                                    const saddle_advice **advice, saddle_error *error) {
    const double instant = 1e-9;
    saddle_advice *so_far = &opponent->advice;
    *advice = NULL;
    if (!opponent->begun)
        return SADDLE_REFUSE(error, "no thinking has been begun");
    if (!so_far->done) {
        double left = fmax(instant, opponent->seconds - so_far->seconds);
        opponent->slice = saddle_timer_start(seconds > 0 ? fmin(seconds, left) : left);
        saddle_status status = opponent->consulted ? saddle_consult(opponent, error) : SADDLE_OK;
        if (status != SADDLE_OK || so_far->done) {
            *advice = status == SADDLE_OK ? so_far : NULL;
            return status;
        }
        opponent->paused = false;
        if (!opponent->consulted)
            saddle_run_in_parallel(opponent->threads, saddle_lane_run, opponent);
        if (opponent->lanes[0]->deepening.out_of_memory || !saddle_advise(opponent))
            return SADDLE_OUT_OF_MEMORY(error);
        so_far->seconds += saddle_timer_read(&opponent->slice);
        so_far->done = opponent->stopped || so_far->seconds >= opponent->seconds ||
                       opponent->slice.elapsed >= left;
    }
    saddle_status status = saddle_game_status(opponent->game, error);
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
    opponent->stopped = true;
}
