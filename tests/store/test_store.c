/* Solves that are split into jobs, against plain minimax, on seeded random games. */
#include "support/folder.h"
#include "support/mock_workers.h"
#include "support/random_game.h"

/* Every job ends at its first look at the clock. */
static const double no_time = 1e-12;

typedef struct trial {
    uint64_t seed;
    saddle_game *game;
    saddle_rules rules;
    minimax *oracle;
    mock_workers *mock;
    saddle_store *store;
    saddle_solver *solver;
} trial;

static void begin(trial *made, uint64_t seed, unsigned hooks) {
    *made =
        (trial){.seed = seed, .game = random_game_new(seed, seed % 2, hooks & WITH_KEY ? 14 : 9)};
    made->oracle = minimax_new(made->game);
    made->rules = rules_with_hooks(*made->game->rules, hooks);
    made->game->rules = &made->rules;
}

static void open_store(trial *run, const char *path, int workers, double job_seconds) {
    saddle_error error;
    run->mock = workers ? mock_workers_new(run->game, workers, run->seed) : NULL;
    saddle_store_options keeping = {.size = sizeof keeping,
                                    .job_seconds = job_seconds,
                                    .link = workers ? &run->mock->link : NULL};
    require(saddle_store_open(run->game, path, &keeping, &run->store, &error) == SADDLE_OK, "%s",
            error.message);
    saddle_solver_options options = {.size = sizeof options,
                                     .memory = 1 << 16,
                                     .store = run->store,
                                     .threads = workers == 0 && run->seed % 7 == 0 ? 2 : 1};
    require(saddle_solver_new(run->game, &options, &run->solver, NULL) == SADDLE_OK, "no solver");
    run->solver->pool->grain = 1 + (uint64_t)random_below(&run->seed, 40);
    run->solver->pool->solo_nodes = 0;
    if (run->mock)
        run->mock->keeper = run->store;
}

static void close_store(trial *run) {
    saddle_solver_free(run->solver);
    assert_int_equal(saddle_store_save(run->store, NULL), SADDLE_OK);
    saddle_store_free(run->store);
    mock_workers_free(run->mock);
}

static void end(trial *run) {
    minimax_free(run->oracle);
    saddle_game_free(run->game);
}

static saddle_solve_options random_request(uint64_t *seed) {
    return (saddle_solve_options){.size = sizeof(saddle_solve_options),
                                  .outcome_only = random_below(seed, 4) == 0,
                                  .skip_line = random_below(seed, 4) == 0,
                                  .all_moves = random_below(seed, 2) == 0};
}

static const saddle_solution *solve_rightly(const trial *run, const saddle_position *position,
                                            saddle_solve_options probe) {
    const saddle_solution *solution = solve(run->solver, position, probe);
    minimax_check(run->oracle, position, &probe, solution);
    return solution;
}

/* Returns how many jobs were cancelled. */
static int check_game(uint64_t seed, unsigned hooks, int workers) {
    enum { POSITIONS = 5 };
    trial run;
    begin(&run, seed, hooks);
    open_store(&run, NULL, workers, seed % 5 ? no_time : 0);
    saddle_position *positions[POSITIONS];
    saddle_solve_options probe[POSITIONS];
    for (int i = 0; i < POSITIONS; i++) {
        positions[i] = open_position(run.game, NULL);
        for (int ply = random_below(&seed, 4); ply > 0 && !saddle_position_is_over(positions[i]);
             ply--)
            play_random_move(positions[i], &seed);
        probe[i] = random_request(&seed);
        if (run.seed % 3)
            assert_int_equal(saddle_store_expect(run.store, positions[i], &probe[i], NULL),
                             SADDLE_OK);
    }
    for (int i = 0; i < POSITIONS; i++)
        assert_true(solve_rightly(&run, positions[i], probe[i])->complete);
    for (int i = 0; i < POSITIONS; i++) {
        const saddle_solution *again = solve_rightly(&run, positions[i], probe[i]);
        assert_true(again->complete);
        saddle_position_free(positions[i]);
    }
    int cancelled = run.mock ? run.mock->cancelled : 0;
    close_store(&run);
    end(&run);
    return cancelled;
}

static uint64_t rounds(void) {
    return (uint64_t)BY_LEVEL(1, 6, 100);
}

TEST(every_combination_of_hooks) {
    for (uint64_t seed = 0; seed < rounds() * (ALL_HOOKS + 1); seed++)
        check_game(seed,
                   (unsigned)(seed % (ALL_HOOKS + 1)) ^ (unsigned)(seed / (ALL_HOOKS + 1) % 2), 0);
}

TEST(any_number_of_workers_agree_and_pointless_jobs_are_cancelled) {
    static const int worker_counts[] = {1, 2, 4, MOST_MOCK_WORKERS};
    int cancelled = 0;
    for (uint64_t seed = 0; seed < rounds() * 20; seed++)
        for (size_t i = 0; i < SADDLE_LENGTH(worker_counts); i++)
            cancelled += check_game(seed, (unsigned)random_mix(seed) & ALL_HOOKS, worker_counts[i]);
    assert_true(cancelled > 0);
}

static saddle_status (*usual_solve)(saddle_store *, saddle_solver *, const saddle_position *,
                                    saddle_error *);

/* Progress is then reported at every chance, and not by the clock. */
static saddle_status solve_reporting_at_once(saddle_store *store, saddle_solver *solver,
                                             const saddle_position *position, saddle_error *error) {
    solver->watch.timer.next_report = 0;
    return usual_solve(store, solver, position, error);
}

static bool allow_a_few_jobs(void *context, const saddle_solution *so_far) {
    trial *run = context;
    run->solver->watch.timer.next_report = 0;
    return so_far->jobs->done < 12;
}

/* Each run starts with empty tables, so it can only get to the end through the file. */
TEST(a_solve_that_is_stopped_again_and_again_gets_there) {
    int restarts = 0;
    for (uint64_t seed = 0; seed < rounds() * 4; seed++) {
        trial run;
        const char *path = file_with("s.db", "");
        begin(&run, seed, (unsigned)random_mix(seed) & ALL_HOOKS & ~(unsigned)WITH_BOUNDS);
        saddle_position *position = open_position(run.game, NULL);
        saddle_solve_options probe = random_request(&run.seed);
        probe.on_progress = allow_a_few_jobs;
        probe.context = &run;
        for (bool complete = false; !complete; restarts += !complete) {
            open_store(&run, path, (int)(run.seed % 3), no_time);
            usual_solve = run.store->solve;
            run.store->solve = solve_reporting_at_once;
            complete = solve_rightly(&run, position, probe)->complete;
            close_store(&run);
        }
        saddle_position_free(position);
        end(&run);
    }
    assert_true(restarts > (int)rounds());
}

static void require_in_book(const trial *run, const saddle_position *position, int plies) {
    if (saddle_position_is_over(position))
        return;
    const saddle_solution *solution =
        solve_rightly(run, position, (saddle_solve_options){.skip_line = true});
    assert_true(solution->complete);
    assert_int_equal(solution->nodes, 0);
    saddle_move moves[MOST_MOVES];
    for (int i = plies ? run->game->rules->moves(run->game, position->state, moves) : 0; i-- > 0;) {
        saddle_position *next = NULL;
        assert_int_equal(saddle_position_copy(position, &next, NULL), SADDLE_OK);
        assert_int_equal(saddle_position_advance(next, moves[i], NULL), SADDLE_OK);
        require_in_book(run, next, plies - 1);
        saddle_position_free(next);
    }
}

TEST(a_book_answers_each_of_its_positions_with_no_search) {
    for (uint64_t seed = 0; seed < rounds() * 12; seed++) {
        trial run;
        begin(&run, seed, (unsigned)random_mix(seed) & ALL_HOOKS);
        open_store(&run, NULL, (int)(seed % 4), seed % 3 ? no_time : 0);
        saddle_position *position = open_position(run.game, NULL);
        const saddle_solution *solution =
            solve_rightly(&run, position, (saddle_solve_options){.book_depth = 3});
        assert_true(solution->complete);
        require_in_book(&run, position, 3);
        saddle_position_free(position);
        close_store(&run);
        end(&run);
    }
}

/* A stored key, and the limit that its scores count from, must mean the same in every release. */
TEST(keys_are_as_they_were_first_stored) {
    static const struct {
        const char *game, *position, *key;
    } samples[] = {
        {"connect4", "4455", "43 8140a110080400"},
        {"connect4:6x5", "665", "31 8610044100"},
        {"connect4:9x7", "9912", "64 050101010101010203"},
        {"tictactoe", "c3 b3", "10 004100"},
        {"mnk:9,9,5", "e5 a9 b2", "82 000000000000000000000100000000020000020000"},
        {"nim:3,4,5", "2:3", "13 b302"},
        {"kalah:6,4", "3 6", "48 200421180421080310"},
        {"othello", "F5 D6 C3", "64 0000080800000000000000301804000001"},
        {"othello:6", "", "36 0000080400000000000004080000000000"},
        {"chess", "e4 c5 e5 d5",
         "4194303 2cef00001c00f32c76000000000000769900000000000099ffef0000100000"
         "00d6c04064000000"},
        {SOURCE_FOLDER "/examples/connect4.lua", "45",
         "4194303 f400f502f30673746f6e657312f307636f6c756d6e73f407f400f6f400f6f4"
         "00f6f40111f6f40112f6f400f6f400f6f6f6"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        saddle_input *input = open_input(samples[i].game);
        saddle_position *position = open_position(input->game, samples[i].position);
        position_keyer keyer;
        keyed_position *at = NULL;
        require(saddle_keyer_init(&keyer, input->game) &&
                    saddle_keyed_of(&keyer, position, &at, NULL) == SADDLE_OK,
                "no key");
        char buffer[512];
        saddle_text key = {.buffer = buffer, .size = sizeof buffer};
        saddle_text_add(&key, "%d ", input->game->shape.score_limit);
        for (size_t byte = 0; byte < at->key.length; byte++)
            saddle_text_add(&key, "%02x", at->key.bytes[byte]);
        assert_string_equal(buffer, samples[i].key);
        free(at);
        saddle_keyer_release(&keyer);
        saddle_position_free(position);
        saddle_input_free(input);
    }
}

TEST(a_worker_with_another_game_is_refused) {
    trial run = {.game = open_game("connect4:4x4")};
    saddle_game *other = open_game("connect4:5x4");
    open_store(&run, NULL, 1, 0);
    run.mock->workers[0].runner.fingerprint = saddle_message_fingerprint(other);
    saddle_position *position = open_position(run.game, NULL);
    saddle_error error;
    assert_int_equal(
        saddle_solve(run.solver, position, NULL, &(const saddle_solution *){NULL}, &error),
        SADDLE_BAD_INPUT);
    require_text(error.message, "another game");
    close_store(&run);
    saddle_position_free(position);
    saddle_game_free(other);
    saddle_game_free(run.game);
}

TEST(an_opponent_with_a_book_plays_best_moves_in_slices_and_varies_them) {
    trial run = {.game = open_game("connect4:4x4")};
    run.oracle = minimax_new(run.game);
    open_store(&run, NULL, 0, 0);
    unsigned first_moves = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        saddle_opponent_options options = {
            .size = sizeof options, .memory = 1 << 20, .seed = seed, .store = run.store};
        saddle_opponent *opponent = NULL;
        assert_int_equal(saddle_opponent_new(run.game, &options, &opponent, NULL), SADDLE_OK);
        saddle_position *position = open_position(run.game, NULL);
        if (seed == 1)
            solve(run.solver, position, (saddle_solve_options){.book_depth = 1});
        /* The shorter is over before a proof can begin, on any machine. */
        double slice = seed < 6 ? 1e-4 : 1e-9;
        for (int ply = 0; !saddle_position_is_over(position); ply++) {
            const saddle_advice *advice = NULL;
            saddle_budget budget = {.size = sizeof budget, .seconds = 600};
            assert_int_equal(saddle_think_begin(opponent, position, &budget, NULL), SADDLE_OK);
            while (!advice || !advice->done) {
                require(saddle_think_continue(opponent, slice, &advice, NULL) == SADDLE_OK,
                        "it failed");
                require_legal_line(position, advice);
            }
            assert_true(advice->proven);
            assert_int_equal(minimax_move_score(run.oracle, position->state, advice->move),
                             minimax_score(run.oracle, position->state, position->player));
            first_moves |= ply == 0 ? 1U << advice->move : 0;
            play_random_move(position, &run.seed);
        }
        saddle_position_free(position);
        saddle_opponent_free(opponent);
    }
    assert_true(bits_count(first_moves) > 1);
    close_store(&run);
    end(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_of_hooks),
        cmocka_unit_test(any_number_of_workers_agree_and_pointless_jobs_are_cancelled),
        folder_test(a_solve_that_is_stopped_again_and_again_gets_there),
        cmocka_unit_test(a_book_answers_each_of_its_positions_with_no_search),
        cmocka_unit_test(keys_are_as_they_were_first_stored),
        cmocka_unit_test(a_worker_with_another_game_is_refused),
        cmocka_unit_test(an_opponent_with_a_book_plays_best_moves_in_slices_and_varies_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
