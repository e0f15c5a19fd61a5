#include "support/harness.h"

#include "search/runtime_engine.h"

#ifndef _WIN32
/* Even a test that is run by hand leaves the user's cache of compiled games alone. */
__attribute__((constructor)) static void use_the_builds_cache(void) {
    setenv("XDG_CACHE_HOME", BUILD_FOLDER "/cache", 1);
}
#endif

test_level current_level(void) {
    const char *level = getenv("SADDLE_TEST_LEVEL");
    require(!level || strcmp(level, "thorough") == 0 || strcmp(level, "full") == 0,
            "SADDLE_TEST_LEVEL must be thorough or full, or not be set");
    return !level ? LIGHT : strcmp(level, "full") == 0 ? FULL : THOROUGH;
}

int trial_count(int thorough) {
    return BY_LEVEL(int_max(1, thorough / 10), thorough, 20 * thorough);
}

#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT: GCC before 14 lacks it */
#endif

bool is_sanitized_build(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    return true;
#else
    return false;
#endif
}

bool is_slow_build(void) {
#ifdef __OPTIMIZE__
    return is_sanitized_build();
#else
    return true;
#endif
}

static size_t table_memory(void) {
    return (size_t)BY_LEVEL(256, 256, 4096) << 20;
}

saddle_game *open_game(const char *name) {
    saddle_game *game = NULL;
    saddle_error error;
    require(saddle_game_new_builtin(name, &game, &error) == SADDLE_OK, "%s", error.message);
    return game;
}

saddle_rules rules_with_hooks(saddle_rules rules, unsigned hooks) {
    rules.key = hooks & WITH_KEY ? rules.key : NULL;
    rules.canonical = hooks & WITH_CANONICAL ? rules.canonical : NULL;
    rules.value_key = hooks & WITH_VALUE_KEY ? rules.value_key : NULL;
    rules.candidates = hooks & WITH_CANDIDATES ? rules.candidates : NULL;
    rules.bounds = hooks & WITH_BOUNDS ? rules.bounds : NULL;
    rules.rank = hooks & WITH_RANK ? rules.rank : NULL;
    rules.effort = hooks & WITH_EFFORT ? rules.effort : NULL;
    return rules;
}

void use_rules(saddle_game *game, const saddle_rules *rules) {
    game->rules = rules;
    game->engine = &saddle_runtime_engine;
}

saddle_position *open_position(const saddle_game *game, const char *text) {
    saddle_position *position = NULL;
    saddle_error error;
    require(saddle_position_new(game, text, NULL, &position, &error) == SADDLE_OK, "%s",
            error.message);
    return position;
}

saddle_solver *open_solver(const saddle_game *game, size_t memory, int threads) {
    saddle_solver_options options = {.size = sizeof options, .memory = memory, .threads = threads};
    saddle_solver *solver = NULL;
    saddle_error error;
    require(saddle_solver_new(game, &options, &solver, &error) == SADDLE_OK, "%s", error.message);
    return solver;
}

const saddle_solution *solve(saddle_solver *solver, const saddle_position *position,
                             saddle_solve_options options) {
    options.size = sizeof options;
    const saddle_solution *solution = NULL;
    saddle_error error;
    require(saddle_solve(solver, position, &options, &solution, &error) == SADDLE_OK, "%s",
            error.message);
    return solution;
}

saddle_verdict solve_once(const char *game_name, const char *position_text) {
    saddle_game *game = open_game(game_name);
    saddle_position *position = open_position(game, position_text);
    saddle_solver *solver = open_solver(game, table_memory(), 1);
    saddle_verdict verdict =
        *solve(solver, position, (saddle_solve_options){.skip_line = true})->verdict;
    assert_true(verdict.proven);
    assert_int_equal(verdict.score.lower, verdict.score.upper);
    assert_int_equal(verdict.plies.lower, verdict.plies.upper);
    verdict.move_name = NULL;
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
    return verdict;
}

saddle_tally *count_once(const char *game_name, int depth, saddle_count_unit unit) {
    saddle_game *game = open_game(game_name);
    saddle_position *position = open_position(game, NULL);
    saddle_count_options options = {.size = sizeof options, .unit = unit, .memory = table_memory()};
    saddle_tally *tally = NULL;
    saddle_error error;
    require(saddle_count(position, depth, &options, &tally, &error) == SADDLE_OK, "%s",
            error.message);
    assert_true(tally->complete);
    saddle_position_free(position);
    saddle_game_free(game);
    return tally;
}

saddle_move play_random_move(saddle_position *position, uint64_t *seed) {
    const saddle_game *game = position->game;
    saddle_move moves[MOST_MOVES];
    saddle_move move = moves[random_below(seed, game->rules->moves(game, position->state, moves))];
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_name_move(game, position->state, move, name);
    saddle_error error;
    require(saddle_position_play(position, name, &error) == SADDLE_OK, "%s", error.message);
    return move;
}

bool has_test_data(void) {
    const char *folder = getenv("SADDLE_TEST_DATA");
    if (!folder || !*folder)
        puts("Skipped: SADDLE_TEST_DATA is not set.");
    return folder && *folder;
}

const char *data_path(const char *folder, const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s", getenv("SADDLE_TEST_DATA"), folder, name);
    return path;
}

saddle_opponent *open_opponent(const saddle_game *game, uint64_t seed, size_t memory, int threads) {
    saddle_opponent_options options = {
        .size = sizeof options, .memory = memory, .threads = threads, .seed = seed};
    saddle_opponent *opponent = NULL;
    saddle_error error;
    require(saddle_opponent_new(game, &options, &opponent, &error) == SADDLE_OK, "%s",
            error.message);
    return opponent;
}

const saddle_advice *think(saddle_opponent *opponent, const saddle_position *position,
                           saddle_budget budget) {
    budget.size = sizeof budget;
    const saddle_advice *advice = NULL;
    saddle_error error;
    require(saddle_think(opponent, position, &budget, &advice, &error) == SADDLE_OK, "%s",
            error.message);
    assert_true(advice->done);
    return advice;
}

void require_legal_line(const saddle_position *position, const saddle_advice *advice) {
    saddle_position *copy = NULL;
    require(saddle_position_copy(position, &copy, NULL) == SADDLE_OK, "no copy");
    require(advice->line_length > 0, "no line");
    assert_string_equal(advice->line[0], advice->move_name);
    for (size_t i = 0; i < advice->line_length; i++)
        assert_int_equal(saddle_position_play(copy, advice->line[i], NULL), SADDLE_OK);
    saddle_position_free(copy);
}

FILE *open_data(const char *folder, const char *name) {
    const char *path = data_path(folder, name);
    FILE *file = fopen(path, "r");
    require(file, "cannot read %s", path);
    return file;
}
