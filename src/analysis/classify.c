/* What kind of game an input is, and which method solves it. */
#include "base/error.h"
#include "base/options.h"
#include "exact/guard.h"
#include "matrix/continuous/solution.h"
#include "matrix/matrix.h"
#include "search/graph/explore.h"
#include "sequence/decisions.h"
#include "text/setting.h"
#include <saddle/open.h>
#include <stdarg.h>

static saddle_truth truth(bool holds) {
    return holds ? SADDLE_TRUTH_YES : SADDLE_TRUTH_NO;
}

typedef struct outcome_survey {
    int players;
    bool positive, negative;
    const player_view *views;
    bool someone_idle; /* in some play, a player who has a move does not make it */
} outcome_survey;

static void note_total(outcome_survey *survey, const fmpq *payoffs) {
    saddle_guard_poll((uint64_t)survey->players);
    LOCAL_RATIONAL(total);
    rationals_sum(total, payoffs, survey->players);
    survey->positive |= fmpq_sgn(total) > 0;
    survey->negative |= fmpq_sgn(total) < 0;
}

static void note_leaf(void *context, const leaf_visit *leaf) {
    outcome_survey *survey = context;
    note_total(survey, leaf->payoffs);
    for (int player = 0; player < survey->players; player++)
        survey->someone_idle |= survey->views[player].decisions.count && !leaf->sequences[player];
}

static saddle_sum sum_by_signs(bool positive, bool negative) {
    if (positive == negative)
        return positive ? SADDLE_SUM_MIXED : SADDLE_SUM_ZERO;
    return positive ? SADDLE_SUM_POSITIVE : SADDLE_SUM_NEGATIVE;
}

/* The advice may name commands as the caller spells them, so it is kept with the result. */
typedef struct classified_game {
    saddle_classification public;
    char advice[2 * sizeof(phrase)];
} classified_game;

static void SADDLE_PRINTF(3)
    advise(saddle_classification *found, const char *method, const char *format, ...) {
    classified_game *whole = (classified_game *)found;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole->advice, sizeof whole->advice, format, arguments);
    va_end(arguments);
    found->method = method;
    found->advice = whole->advice;
}

/* The grid may miss all that matters, so points between its own are tried too. */
static void classify_intervals(const saddle_matrix *matrix, saddle_classification *found) {
    saddle_watch unwatched = {0};
    payoff_oracle game = oracle_of(matrix, &unwatched, NULL);
    payoff_sums sums = saddle_survey_sums(&game);
    bool known = game.status == SADDLE_OK;
    found->constant_sum = known ? truth(sums.constant) : SADDLE_TRUTH_UNKNOWN;
    found->sum = known ? sum_by_signs(sums.positive, sums.negative) : SADDLE_SUM_UNKNOWN;
    advise(found, "grid",
           "Equilibria are sought from a grid, refined, and checked against best responses over "
           "the whole of each interval, so the answer is approximate. The sum is judged from a "
           "sample of points.");
}

static void classify_matrix(const saddle_matrix *matrix, saddle_classification *found) {
    int players = matrix->player_count;
    outcome_survey survey = {.players = players};
    for (slong cell = 0; cell < (matrix->constant_sum ? 1 : matrix->cell_count); cell++)
        note_total(&survey, matrix_cell(matrix, cell));
    found->player_count = players;
    found->discrete = truth(!matrix->continuous);
    found->deterministic = truth(!matrix->random);
    found->simultaneous = truth(players > 1);
    found->perfect_information = truth(players == 1);
    found->constant_sum = truth(matrix->constant_sum);
    found->sum = sum_by_signs(survey.positive, survey.negative);
    if (matrix->continuous)
        classify_intervals(matrix, found);
    else if (players == 1)
        advise(found, "best-responses", "Take the strategy that pays most.");
    else if (players > 2)
        advise(found, "best-responses",
               "Best responses give the pure equilibria. With three or more players, mixed ones "
               "are not sought.");
    else if (matrix->constant_sum)
        advise(found, "linear-program",
               "Look for a saddle point; failing that, a linear program gives the value and the "
               "optimal mixed strategies.");
    else
        advise(found, "enumeration",
               "List the extreme Nash equilibria; in a table too large for that, Lemke-Howson "
               "finds one.");
}

static void advise_on_tree(const decision_map *map, saddle_classification *found) {
    const saddle_tree *tree = map->tree;
    bool recalls = map->forgetful == NOBODY;
    if (tree->perfect_information && !tree_is_strictly_competitive(tree))
        advise(found, "backward-induction",
               "Backward induction gives a subgame-perfect equilibrium.");
    else if (tree->perfect_information && tree->has_chance)
        advise(found, "expectiminimax", "Expectiminimax gives the value and best play.");
    else if (tree->perfect_information)
        advise(found, "minimax",
               "Minimax gives the value and best play, and alpha-beta does so sooner.");
    else if (tree_is_strictly_competitive(tree) && recalls)
        advise(found, "sequence-form",
               "A linear program in the sequence form gives the value, and a probability for each "
               "action at each information set.");
    else if (tree->player_count == 2 || (tree->player_count == 1 && recalls))
        advise(found, "reduced-table",
               "The equilibria are those of the tree's reduced table, if that is small enough to "
               "make.");
    else
        advise(found, "none",
               "No method here solves the tree itself. Its reduced table, which %s writes, gives "
               "the pure equilibria.",
               COMMAND_WITH("convert", "format", "nfg"));
}

static void classify_tree(const saddle_tree *tree, saddle_classification *found) {
    decision_map map;
    saddle_decisions_find(&map, tree);
    outcome_survey survey = {.players = tree->player_count, .views = map.players};
    saddle_visit_leaves(&map, note_leaf, &survey);
    size_t movers = 0;
    size_t approaches = 0;
    for (int player = 0; player < tree->player_count; player++) {
        movers += map.players[player].approaches.count > 0;
        approaches += map.players[player].approaches.count;
    }
    found->player_count = tree->player_count;
    found->deterministic = truth(!tree->has_chance);
    found->simultaneous = truth(!tree->perfect_information && movers > 1 && approaches == movers &&
                                !survey.someone_idle);
    found->perfect_information = truth(tree->perfect_information);
    found->perfect_recall = truth(map.forgetful == NOBODY);
    found->constant_sum = truth(tree->constant_sum);
    found->sum = sum_by_signs(survey.positive, survey.negative);
    advise_on_tree(&map, found);
    saddle_decisions_release(&map);
}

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

/* Lists positions until one comes up again, or there are no more, or a limit is reached. */
static saddle_status explore(const saddle_game *game, saddle_classify_options limits,
                             saddle_truth *finite, saddle_error *error) {
    enum { MOST_WORK = 200 * 1000 * 1000, FIRST_LOOK = 64, LOOK_GROWTH = 4, DEFAULT_SECONDS = 10 };
    saddle_watch watch = {
        .timer = saddle_timer_start(limits.seconds > 0 ? limits.seconds : DEFAULT_SECONDS),
        .report = is_not_stopped,
        .budget_ends = MOST_WORK};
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

/* A script's declaration counts only where nothing was worked out. */
static void take_claim(saddle_classification *found, saddle_truth *known, saddle_truth claimed,
                       const char *contradiction) {
    if (*known == SADDLE_TRUTH_UNKNOWN)
        *known = claimed;
    else if (claimed != SADDLE_TRUTH_UNKNOWN && claimed != *known)
        found->contradiction = contradiction;
}

#define TAKE_CLAIM(name)                                                                           \
    take_claim(found, &found->name, claims->name,                                                  \
               "the script declares " #name ", but its game shows the opposite")

static void take_claims(const saddle_classification *claims, bool has_rules,
                        saddle_classification *found) {
    /* Rules that never come back to a position may still go on for ever. */
    if (has_rules && !found->explored && claims->finite == SADDLE_TRUTH_NO)
        found->finite = SADDLE_TRUTH_NO;
    TAKE_CLAIM(discrete);
    TAKE_CLAIM(finite);
    TAKE_CLAIM(deterministic);
    TAKE_CLAIM(simultaneous);
    TAKE_CLAIM(perfect_information);
    TAKE_CLAIM(perfect_recall);
    TAKE_CLAIM(constant_sum);
    if (found->sum && claims->sum && found->sum != claims->sum)
        found->contradiction = "the script declares a sum that its payoffs do not have";
    found->sum = found->sum ? found->sum : claims->sum;
    if (found->sum == SADDLE_SUM_ZERO)
        take_claim(found, &found->constant_sum, SADDLE_TRUTH_YES,
                   "a sum of zero is a constant sum");
    if (found->player_count && claims->player_count != found->player_count)
        found->contradiction = "the script declares another number of players than its game has";
    found->player_count = found->player_count ? found->player_count : claims->player_count;
}

static saddle_status classify_numbers(const saddle_input *input, saddle_classification *found,
                                      saddle_error *error) {
    GUARDED(error);
    if (input->matrix)
        classify_matrix(input->matrix, found);
    else
        classify_tree(input->tree, found);
    return SADDLE_OK;
}

saddle_status saddle_classify(const saddle_input *input, saddle_classification **classification,
                              saddle_error *error) {
    return saddle_classify_within(input, NULL, classification, error);
}

saddle_status saddle_classify_within(const saddle_input *input,
                                     const saddle_classify_options *options,
                                     saddle_classification **classification, saddle_error *error) {
    *classification = NULL;
    saddle_classify_options limits;
    saddle_truth seen = SADDLE_TRUTH_UNKNOWN;
    saddle_status status = saddle_options_read(&limits, sizeof limits, options, error);
    /* Only a script or a plug-in has a digest. */
    if (status == SADDLE_OK && input->game &&
        (*input->game->digest || input->game->repeats_unstated) && !limits.skip_exploring &&
        !input->game->rules->intractable)
        status = explore(input->game, limits, &seen, error);
    if (status != SADDLE_OK)
        return status;
    classified_game *whole = calloc(1, sizeof *whole);
    if (!whole)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_classification *found = *classification = &whole->public;
    found->discrete = found->finite = found->deterministic = found->perfect_recall =
        SADDLE_TRUTH_YES;
    if (input->matrix || input->tree)
        status = classify_numbers(input, found, error);
    else if (input->game)
        classify_rules(input->game, seen, found);
    else
        *found = (saddle_classification){
            .declared = true,
            .method = "none",
            .advice = "With no rules or payoffs given, there is nothing to solve."};
    if (input->declared)
        take_claims(input->declared, input->game != NULL, found);
    if (status != SADDLE_OK) {
        free(found);
        *classification = NULL;
    }
    return status;
}

void saddle_classification_free(saddle_classification *classification) {
    free(classification);
}
