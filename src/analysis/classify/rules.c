/* Rules, which declare some things, and are explored for the rest. */
#include "analysis/classify/findings.h"
#include "base/options.h"
#include "exact/guard.h"
#include "search/graph/explore.h"
#include "search/strategy/strategy.h"

/* The search's memory is not in a guard's records, so the guard is entered only to be polled. */
static saddle_status poll_stop(saddle_error *error) {
    GUARDED(error);
    saddle_guard_poll(UINT32_MAX);
    return SADDLE_OK;
}

static bool is_not_stopped(const saddle_watch *watch) {
    (void)watch;
    return poll_stop(NULL) == SADDLE_OK;
}

static saddle_watch exploring_watch(saddle_classify_options limits) {
    enum { MOST_WORK = 200 * 1000 * 1000, DEFAULT_SECONDS = 10 };
    return (saddle_watch){
        .timer = saddle_timer_start(limits.seconds > 0 ? limits.seconds : DEFAULT_SECONDS),
        .report = is_not_stopped,
        .budget_ends = MOST_WORK};
}

/* Lists positions until one comes up again, or there are no more, or a limit is reached. */
static saddle_status explore(const saddle_game *game, saddle_classify_options limits,
                             saddle_truth *finite, saddle_error *error) {
    enum { FIRST_LOOK = 64, LOOK_GROWTH = 4 };
    saddle_watch watch = exploring_watch(limits);
    saddle_graph graph = {.game = game,
                          .memory = limits.memory ? limits.memory : SADDLE_DEFAULT_MEMORY,
                          .watch = &watch};
    void *start = calloc(1, saddle_state_stride(game));
    if (!start)
        return SADDLE_OUT_OF_MEMORY(error);
    game->rules->start(game, start);
    graph_result result = saddle_graph_begin(&graph, start);
    for (size_t nodes = FIRST_LOOK;
         result == GRAPH_DONE && !graph.has_cycle && !graph_is_whole(&graph);
         nodes *= LOOK_GROWTH) {
        result = saddle_graph_explore(&graph, nodes);
        if (result != GRAPH_OUT_OF_MEMORY && !saddle_graph_look_for_cycle(&graph))
            result = GRAPH_OUT_OF_MEMORY;
    }
    *finite =
        graph.has_cycle || graph_is_whole(&graph) ? truth(!graph.has_cycle) : SADDLE_TRUTH_UNKNOWN;
    saddle_graph_release(&graph);
    free(start);
    if (result == GRAPH_OUT_OF_MEMORY)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_status status = saddle_game_status(game, error);
    return status == SADDLE_OK && watch.stopped ? poll_stop(error) : status;
}

/* `seen` is whether exploring found the game finite. Where a script does not declare `repeats`, it
 * was set only if a random playout repeated a position, so false proves nothing. */
static void judge_length(const saddle_game *game, saddle_truth seen, saddle_classification *found) {
    bool repeats = game->rules->repeats;
    if (!seen && repeats && game->repeats_unstated)
        seen = SADDLE_TRUTH_NO;
    found->explored = seen != SADDLE_TRUTH_UNKNOWN;
    found->finite = game->rules->threefold_repetition ? SADDLE_TRUTH_YES
                    : seen || game->repeats_unstated  ? seen
                                                      : truth(!repeats);
    found->declared = seen != SADDLE_TRUTH_NO || (repeats && !game->repeats_unstated);
    if (!found->declared && !game->repeats_unstated)
        found->contradiction = "the rules declare that no position repeats, but one does";
}

static void classify_rules(const saddle_game *game, saddle_truth seen,
                           saddle_classification *found) {
    const saddle_rules *rules = game->rules;
    bool is_zero_sum = rules_are_zero_sum(rules);
    bool repeats = seen ? seen == SADDLE_TRUTH_NO : rules->repeats;
    judge_length(game, seen, found);
    found->player_count = rules_players(rules);
    found->deterministic = truth(!rules->chance);
    found->simultaneous = SADDLE_TRUTH_NO;
    found->perfect_information = SADDLE_TRUTH_YES;
    found->constant_sum = is_zero_sum ? SADDLE_TRUTH_YES : SADDLE_TRUTH_UNKNOWN;
    found->sum = is_zero_sum ? SADDLE_SUM_ZERO : SADDLE_SUM_UNKNOWN;
    if (rules_prove_by_depth(rules))
        advise(found, "alpha-beta",
               "It is too large to solve. Alpha-beta search finds a good move (%s), and proves "
               "short wins (%s).",
               COMMAND("best"), COMMAND_WITH("solve", "depth", NULL));
    else if (rules_are_combinatorial(rules) && !rules->repeats && !repeats)
        advise(found, "alpha-beta", "Alpha-beta search proves the value and best play.");
    else if (rules_are_combinatorial(rules))
        advise(found, "retrograde-analysis",
               "Retrograde analysis works back from the finished games; endless play is a draw.");
    else if (repeats && (is_zero_sum || rules_players(rules) == 1))
        advise(found, "value-iteration",
               "Value iteration over all the positions closes in on the value and best play.");
    else if (repeats)
        advise(found, "none",
               "Such a game may have no best play to prove. %s searches for a good move.",
               COMMAND("best"));
    else if (is_zero_sum)
        advise(found, "expectiminimax", "Expectiminimax gives the value and best play.");
    else
        advise(found, "backward-induction",
               "Backward induction gives a subgame-perfect equilibrium.");
}

static void advise_on_mixing(const unrolled_game *unrolled, saddle_classification *found) {
    if (!unrolled)
        advise(found, "sampling",
               "It is endless, or too large to unroll in a moment. %s and %s can search it by "
               "sampling.",
               COMMAND("best"), COMMAND("play"));
    else if (!unrolled->form.is_opposed)
        advise(found, unrolled->form.players == 2 ? "sequence-form" : "logit",
               "%s leads to an equilibrium if the game is small. Otherwise counterfactual regret "
               "minimisation gives strategies, and what each player could gain by deviating.",
               unrolled->form.players == 2 ? "The sequence form" : "The logit path");
    else if (unrolled->by_stages)
        advise(found, "stage-games",
               "Each position is a payoff table, whose entries are the values of the next.");
    else
        advise(found, "sequence-form",
               "A linear program in the sequence form gives the value and a mixed strategy; in a "
               "large game, counterfactual regret minimisation comes as near as is wanted.");
}

static void classify_endings(const turn_graph *graph, saddle_classification *found) {
    int players = rules_players(graph->game->rules);
    int64_t least = graph->has_cycle ? 0 : INT64_MAX;
    int64_t greatest = graph->has_cycle ? 0 : INT64_MIN;
    for (uint32_t ending = 0; ending < string_set_count(&graph->endings); ending++) {
        int64_t total = 0;
        for (int player = 0; player < players; player++)
            total += graph_payoffs(graph, ending)[player];
        least = total < least ? total : least;
        greatest = total > greatest ? total : greatest;
    }
    found->constant_sum = truth(least == greatest);
    found->sum = sum_by_signs(greatest > 0, least < 0);
}

/* Rules with views or simultaneous turns are unrolled, as far as the limits allow. */
static saddle_status classify_by_unrolling(const saddle_game *game, saddle_classify_options limits,
                                           saddle_classification *found, saddle_error *error) {
    saddle_watch watch = exploring_watch(limits);
    saddle_strategy *trial =
        limits.skip_exploring ? NULL : saddle_strategy_begin(game, NULL, limits.memory, 1);
    if (!trial && !limits.skip_exploring)
        return SADDLE_OUT_OF_MEMORY(error);
    watch.budget_ends *= 4;
    const turn_graph *graph = trial ? &trial->unrolled.graph : &(turn_graph){0};
    bool is_whole = trial && trial->progress == UNROLL_PAUSED &&
                    saddle_unroll(&trial->unrolled, &watch) == UNROLL_DONE;
    classify_rules(game,
                   is_whole || graph->has_cycle ? truth(!graph->has_cycle) : SADDLE_TRUTH_UNKNOWN,
                   found);
    found->simultaneous = truth(graph->has_joint_turn || (!is_whole && game->simultaneous));
    found->perfect_information = truth(is_whole && !graph->has_joint_turn &&
                                       !(game->rules->view && trial->unrolled.has_shared_set));
    if (is_whole) {
        found->deterministic = truth(!graph->has_chance);
        classify_endings(graph, found);
    }
    advise_on_mixing(is_whole ? &trial->unrolled : NULL, found);
    saddle_strategy_free(trial);
    saddle_status status = saddle_game_status(game, limits.skip_exploring ? NULL : error);
    return limits.skip_exploring                  ? SADDLE_OK
           : status == SADDLE_OK && watch.stopped ? poll_stop(error)
                                                  : status;
}

saddle_status saddle_classify_rules(const saddle_game *game, saddle_classify_options limits,
                                    saddle_classification *found, saddle_error *error) {
    if (!game_has_perfect_information(game))
        return classify_by_unrolling(game, limits, found, error);
    saddle_truth seen = SADDLE_TRUTH_UNKNOWN;
    /* Only a script or a plug-in has a digest. */
    bool explores = (*game->digest || game->repeats_unstated) && !limits.skip_exploring &&
                    !game->rules->intractable;
    saddle_status status = explores ? explore(game, limits, &seen, error) : SADDLE_OK;
    classify_rules(game, seen, found);
    return status;
}
