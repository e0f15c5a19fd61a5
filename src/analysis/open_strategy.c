/* A saved strategy, to play by. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "formats/strategy/read.h"
#include "search/strategy/strategy.h"

static saddle_status fill(saddle_strategy *strategy, const char *path, saddle_error *error) {
    GUARDED(error);
    posed_game game = {.rules = &strategy->unrolled};
    given_strategy given = saddle_given_new(&game);
    saddle_status status = saddle_read_strategy(path, &given, error);
    if (status == SADDLE_OK && !saddle_given_is_whole(&given)) {
        saddle_watch watch = {.budget_ends = USUAL_SOLVING_WORK};
        xalloc_check(saddle_strategy_improve(strategy, 0, &watch) != UNROLL_NO_MEMORY);
        saddle_float_solver_retire(&strategy->solver);
    }
    if (status == SADDLE_OK) {
        saddle_given_copy(&given, &strategy->solver.profile);
        xalloc_check(saddle_float_solver_evaluate(&strategy->solver));
        strategy->is_given = strategy->is_evaluated = true;
    }
    saddle_given_release(&given);
    return status;
}

saddle_status saddle_strategy_open(const saddle_game *game, const char *path,
                                   const saddle_strategy_options *options,
                                   saddle_strategy **strategy, saddle_error *error) {
    IN_C_LOCALE;
    saddle_status status = saddle_strategy_new_unsolved(game, options, strategy, error);
    if (status == SADDLE_OK)
        status = fill(*strategy, path, error);
    if (game_is_broken(game))
        status = saddle_game_status(game, error);
    if (status != SADDLE_OK) {
        saddle_strategy_free(*strategy);
        *strategy = NULL;
    }
    return status;
}
