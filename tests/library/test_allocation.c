/* The core, with each of its allocations failing in turn: it gives the right answer or says that
 * memory ran out. The asan build also sees that nothing leaks. The linker does the wrapping. */
#include "support/graph_game.h"
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

static atomic_long asked;
static long doomed; /* which request fails, from 1; 0 for none */
static bool fails_from_then_on;

static bool is_refused(void) {
    long number = ++asked;
    return doomed && (fails_from_then_on ? number >= doomed : number == doomed);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define WRAP(type, name, parameters, arguments, failure)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return is_refused() ? (failure) : __real_##name arguments;                                 \
    }
WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), MAP_FAILED)
WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *how, void *(*run)(void *), void *with),
     (thread, how, run, with), EAGAIN)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)

typedef struct scene {
    saddle_game *game;
    saddle_position *position;
    int threads;
    saddle_error error;
    long answer; /* whatever must not depend on the memory to be had */
} scene;

typedef saddle_status job(scene *at);

static saddle_status solve_job(scene *at) {
    saddle_solver_options options = {
        .size = sizeof options, .memory = 1 << 20, .threads = at->threads};
    saddle_solve_options wanted = {.size = sizeof wanted, .all_moves = true};
    saddle_solver *solver = NULL;
    const saddle_solution *solution = NULL;
    saddle_status status = saddle_solver_new(at->game, &options, &solver, &at->error);
    if (status == SADDLE_OK)
        status = saddle_solve(solver, at->position, &wanted, &solution, &at->error);
    if (status == SADDLE_OK) {
        const saddle_verdict *verdict = solution->verdict;
        at->answer =
            verdict->payoffs ? (long)(verdict->payoffs->lower * 1e6) : verdict->score.lower;
        at->answer = 1000 * at->answer + 2 * (long)solution->move_count + solution->complete;
    }
    saddle_solver_free(solver);
    return status;
}

static saddle_status think_job(scene *at) {
    saddle_opponent_options options = {
        .size = sizeof options, .memory = 1 << 18, .threads = at->threads};
    saddle_budget budget = {.size = sizeof budget, .nodes = 300, .lines = 2};
    saddle_opponent *opponent = NULL;
    const saddle_advice *advice = NULL;
    saddle_status status = saddle_opponent_new(at->game, &options, &opponent, &at->error);
    if (status == SADDLE_OK)
        status = saddle_think(opponent, at->position, &budget, &advice, &at->error);
    if (status == SADDLE_OK)
        status = saddle_position_play(at->position, advice->move_name, &at->error);
    saddle_opponent_free(opponent);
    return status;
}

static saddle_status count_job(scene *at) {
    saddle_count_options options = {
        .size = sizeof options, .unit = SADDLE_COUNT_SYMMETRY_CLASSES, .memory = 1 << 18};
    saddle_tally *tally = NULL;
    saddle_status status = saddle_count(at->position, 3, &options, &tally, &at->error);
    at->answer = tally ? (long)tally->leaves : 0;
    saddle_tally_free(tally);
    return status;
}

static saddle_status match_job(scene *at) {
    saddle_budget budget = {.size = sizeof budget, .depth = 1};
    saddle_contestant thinker = {.size = sizeof thinker, .budget = &budget};
    saddle_contestant fool = {.size = sizeof fool, .random = true};
    saddle_match_options options = {.size = sizeof options,
                                    .first = &thinker,
                                    .second = &fool,
                                    .games = 2,
                                    .threads = at->threads,
                                    .memory = 1 << 18};
    saddle_standing *standing = NULL;
    saddle_status status = saddle_match(at->position, &options, &standing, &at->error);
    at->answer = standing ? standing->wins + standing->draws + standing->losses : 0;
    saddle_standing_free(standing);
    return status;
}

static saddle_status check_job(scene *at) {
    saddle_check_options options = {.size = sizeof options, .games = 1};
    saddle_inspection *inspection = NULL;
    saddle_status status = saddle_check(at->game, &options, &inspection, &at->error);
    at->answer = inspection ? (long)inspection->fault_count : 0;
    saddle_inspection_free(inspection);
    return status;
}

static saddle_status small_jobs(scene *at) {
    saddle_position *copy = NULL;
    saddle_moves *moves = NULL;
    saddle_weights *weights = NULL;
    saddle_assessment *assessment = NULL;
    saddle_learner *learner = NULL;
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_status status =
        saddle_position_play_random(at->position, &(uint64_t){1}, name, &at->error);
    if (status == SADDLE_OK)
        status = saddle_position_copy(at->position, &copy, &at->error);
    if (status == SADDLE_OK)
        status = saddle_position_moves(copy, &moves, &at->error);
    if (status == SADDLE_OK)
        status = saddle_position_name_move(copy, moves->names[0], name, &at->error);
    if (status == SADDLE_OK)
        status = saddle_weights_new(at->game, NULL, &weights, &at->error);
    if (status == SADDLE_OK)
        status = saddle_evaluate(copy, weights, &assessment, &at->error);
    if (status == SADDLE_OK)
        status = saddle_learner_new(3, NULL, &learner, &at->error);
    at->answer = moves ? (long)moves->count : 0;
    saddle_learner_free(learner);
    saddle_assessment_free(assessment);
    saddle_weights_free(weights);
    saddle_moves_free(moves);
    saddle_position_free(copy);
    return status;
}

/* With no `name`, the scene already has its game. */
static saddle_status stage(scene *at, const char *name, const char *moves, job *work) {
    saddle_game *game = NULL;
    saddle_status status = name ? saddle_game_new_builtin(name, &game, &at->error) : SADDLE_OK;
    at->game = name ? game : at->game;
    if (status == SADDLE_OK)
        status = saddle_position_new(at->game, moves, NULL, &at->position, &at->error);
    if (status == SADDLE_OK)
        status = work(at);
    saddle_position_free(at->position);
    saddle_game_free(game);
    return status;
}

static void fail_each_allocation(scene given, const char *name, const char *moves, job *work) {
    scene sound = given;
    asked = 0;
    require(stage(&sound, name, moves, work) == SADDLE_OK, "%s", sound.error.message);
    long requests = asked;
    int failures = 0;
    for (long trial = 2; trial < 2 * requests + 2; trial++) {
        scene starved = given;
        asked = 0;
        doomed = trial / 2;
        fails_from_then_on = trial % 2;
        saddle_status status = stage(&starved, name, moves, work);
        doomed = 0;
        require(status == SADDLE_OK
                    ? starved.answer == sound.answer
                    : status == SADDLE_SYSTEM_FAILURE && strstr(starved.error.message, "memory"),
                "%s, request %ld of %ld: status %d, answer %ld for %ld, '%s'",
                name ? name : "a graph", trial / 2, requests, status, starved.answer, sound.answer,
                starved.error.message);
        failures += status != SADDLE_OK;
    }
    assert_true(failures > 0);
}

static job *const jobs[] = {solve_job, think_job, count_job, match_job, check_job, small_jobs};

TEST(built_in_games) {
    static const char *const games[][2] = {{"nim:2,3", ""},
                                           {"tictactoe", "b2 a1"},
                                           {"connect4:4x3", "22"},
                                           {"kalah:3,1", ""},
                                           {"othello:4", "b1 a1"},
                                           {"pig:4", ""},
                                           {"chess", "7k/8/5K2/8/8/8/8/6R1 w - - 95 1"}};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++)
        for (size_t j = 0; j < SADDLE_LENGTH(jobs); j++) {
            /* This pair takes several times as long as all the rest. */
            if (current_level() == LIGHT && jobs[j] == match_job && !strcmp(games[i][0], "chess"))
                continue;
            fail_each_allocation((scene){.threads = 1 + (int)((i + j) % 2)}, games[i][0],
                                 games[i][1], jobs[j]);
        }
}

TEST(games_of_every_other_kind) {
    static const graph_kind kinds[] = {{.layers = 4, .keyless = true},
                                       {.layers = 4, .players = 3, .features = true},
                                       {.layers = 4, .chance = true, .features = true},
                                       {.cyclic_nodes = 8, .win_draw_loss = true},
                                       {.cyclic_nodes = 8, .chance = true}};
    for (size_t i = 0; i < SADDLE_LENGTH(kinds); i++) {
        graph_game *made = NULL;
        for (uint64_t seed = 0; !made || made->nodes[0].turn < 0; seed++) {
            if (made)
                graph_game_free(made);
            made = graph_game_new(kinds[i], seed);
        }
        fail_each_allocation((scene){.game = made->game}, NULL, NULL, solve_job);
        fail_each_allocation((scene){.game = made->game}, NULL, NULL, think_job);
        graph_game_free(made);
    }
}

TEST(games_that_need_exact_fractions) {
    static const graph_kind kinds[] = {{.layers = 5, .chance = true, .players = 3},
                                       {.cyclic_nodes = 9, .chance = true}};
    for (uint64_t seed = 0; seed < 20; seed++) {
        graph_game *made = graph_game_of_close_calls(kinds[seed % 2], seed);
        fail_each_allocation((scene){.game = made->game}, NULL, NULL, solve_job);
        graph_game_free(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_games),
        cmocka_unit_test(games_of_every_other_kind),
        cmocka_unit_test(games_that_need_exact_fractions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
