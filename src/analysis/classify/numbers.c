/* Tables and trees, of which all can be worked out. */
#include "analysis/classify/findings.h"
#include "matrix/continuous/solution.h"
#include "sequence/decisions.h"
#include "sequence/reduced_table.h"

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
        advise(found, "logit",
               "Best responses give the pure equilibria, and the logit path leads to a mixed one. "
               "In a small table, every support can be tried.");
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
    else if (recalls && tree->player_count > 2 && !is_listed_unasked(map))
        advise(found, "logit", "The logit path leads to an equilibrium of each subgame.");
    else if (recalls && !is_listed_unasked(map))
        advise(found, "sequence-form", "The sequence form gives an equilibrium of each subgame.");
    else if (!recalls && tree->player_count == 1)
        advise(found, "branch-and-bound",
               "The payoff is a polynomial in the moves' probabilities, and is maximised by branch "
               "and bound.");
    else
        advise(found, "reduced-table",
               "The equilibria are those of the tree's reduced table, if that is small enough to "
               "make.");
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

saddle_status saddle_classify_numbers(const saddle_input *input, saddle_classification *found,
                                      saddle_error *error) {
    GUARDED(error);
    if (input->matrix)
        classify_matrix(input->matrix, found);
    else
        classify_tree(input->tree, found);
    return SADDLE_OK;
}
