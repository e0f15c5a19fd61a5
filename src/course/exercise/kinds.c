#include "course/exercise/kinds.h"

#include "base/error.h"
#include "text/spelling.h"
#include <strings.h>

const exercise_kind saddle_exercise_kinds[EXERCISE_KINDS] = {
    [KIND_ALPHA_BETA] =
        {"alphabeta",
         "Alpha-beta",
         SADDLE_ALGORITHM_ALPHA_BETA,
         {"value", "line", "pruned"},
         "Search from left to right, and cut when α ≥ β. Give the value and the best "
         "line, and cross out the branches that are cut."},
    [KIND_MINIMAX] = {"minimax",
                      "Minimax",
                      SADDLE_ALGORITHM_MINIMAX,
                      {"value", "line"},
                      "Write the minimax value beside each node, and give the best line."},
    [KIND_CHANCE] = {"chance",
                     "Expectiminimax",
                     SADDLE_ALGORITHM_MINIMAX,
                     {"value", "best_move"},
                     "Write the expected value beside each node, and give Max's best move."},
    [KIND_SADDLE_POINT] = {"saddle-point",
                           "Saddle points",
                           SADDLE_ALGORITHM_AUTOMATIC,
                           {"value", "saddle_point"},
                           "Column pays Row what the cell says. Fill in the margins, and give the "
                           "saddle point and the value."},
    [KIND_MIXED] = {"mixed",
                    "Mixed strategies",
                    SADDLE_ALGORITHM_AUTOMATIC,
                    {"value", "row", "column"},
                    "Column pays Row what the cell says. Show that there is no saddle point, and "
                    "give the value and each player's optimal probabilities."},
    [KIND_DOMINANCE] = {"dominance",
                        "Dominance",
                        SADDLE_ALGORITHM_AUTOMATIC,
                        {"eliminated", "remaining"},
                        "Each cell has the payoffs of Row and Column. Remove strictly dominated "
                        "strategies, one at a time. List them in order, and say what remains."},
};

saddle_status saddle_exercise_kind(const char *name, const exercise_kind **kind,
                                   saddle_error *error) {
    name = !name ? "" : strcasecmp(name, "alpha-beta") == 0 ? "alphabeta" : name;
    for (*kind = saddle_exercise_kinds; *kind < saddle_exercise_kinds + EXERCISE_KINDS; ++*kind)
        if (strcasecmp(name, (*kind)->name) == 0)
            return SADDLE_OK;
    guess meant = saddle_guess_at(name, strlen(name));
    if (*name)
        saddle_error_set(error, "no exercise is called '%.*s'; the kinds are ",
                         SADDLE_QUOTED(name));
    else
        saddle_error_set(error, "say which kind of exercise; they are ");
    for (size_t i = 0; i < EXERCISE_KINDS; i++) {
        saddle_error_append(error, "%s%s", saddle_list_joint(i, EXERCISE_KINDS),
                            saddle_exercise_kinds[i].name);
        saddle_guess_consider(&meant, saddle_exercise_kinds[i].name);
    }
    return saddle_suggest(error, meant.nearest);
}
