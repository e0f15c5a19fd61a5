/* A store that another program has locked. */
#include "support/folder.h"
#include <signal.h>
#include <sqlite3.h>
#include <unistd.h>

#define EXCLUSIVE "BEGIN EXCLUSIVE"
static const char *const locks[] = {EXCLUSIVE, "BEGIN IMMEDIATE",
                                    "BEGIN; SELECT count(*) FROM bounds"};

/* Each costs a second or so of waiting. */
static size_t lock_count(void) {
    return current_level() == LIGHT ? 1 : SADDLE_LENGTH(locks);
}

static sqlite3 *lock_store(const char *statements) {
    sqlite3 *holder = NULL;
    assert_int_equal(sqlite3_open("s.db", &holder), SQLITE_OK);
    sqlite3_busy_timeout(holder, 30000);
    assert_int_equal(sqlite3_exec(holder, statements, NULL, NULL, NULL), SQLITE_OK);
    return holder;
}

static void make_store(const char *game) {
    output_of(saddle("solve", game, "--store", "s.db", "--depth", "1"), 0);
}

typedef struct running {
    pid_t process;
    FILE *said; /* both streams */
} running;

static running start(const char *const *arguments) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    running run = {program_start(arguments, STDIN_FILENO, ends[1], ends[1]), fdopen(ends[0], "r")};
    close(ends[1]);
    return run;
}

static void await_text(running run, const char *text) {
    char line[4096] = "";
    while (!strstr(line, text))
        require(fgets(line, sizeof line, run.said), "'%s' never came", text);
}

static int finish(running run) {
    int status = program_wait(run.process);
    fclose(run.said);
    return status;
}

TEST(the_answer_comes_under_any_lock_and_is_stored_after_it) {
    for (size_t i = 0; i < lock_count(); i++) {
        unlink("s.db");
        make_store("connect4:5x4");
        sqlite3 *holder = lock_store(locks[i]);
        running run = start((const char *[]){"solve", "connect4:5x4", "--store", "s.db", NULL});
        await_text(run, "Proven");
        sqlite3_close(holder);
        assert_int_equal(finish(run), 0);
        require_json(output_of(saddle("solve", "connect4:5x4", "--store", "s.db", "--json"), 0),
                     "{'value': '0', 'nodes': 0}");
    }
}

TEST(ctrl_c_is_heard_under_any_lock) {
    make_store("connect4:8x7");
    for (size_t i = 0; i < lock_count(); i++) {
        sqlite3 *holder = lock_store(locks[i]);
        running run = start((const char *[]){"solve", "connect4:8x7", "--store", "s.db",
                                             "--job-time", "20ms", "--memory", "8M", NULL});
        await_text(run, "another program has s.db locked");
        kill(run.process, SIGINT);
        assert_int_equal(finish(run), 3);
        sqlite3_close(holder);
    }
}

TEST(the_time_limit_ends_the_wait) {
    make_store("connect4:4x4");
    sqlite3 *holder = lock_store(EXCLUSIVE);
    const run_result *run = saddle("solve", "connect4:4x4", "--store", "s.db", "--time", "0.2s");
    output_of(run, 3);
    require_text(run->err, "the latest proofs are not in it");
    run = saddle("best", "connect4:4x4", "--store", "s.db", "--depth", "2");
    output_of(run, 0);
    require_text(run->err, "going on without it");
    sqlite3_close(holder);
}

TEST(a_locked_store_of_another_game_is_never_written) {
    make_store("connect4:4x4");
    long long rows = query("s.db", "SELECT count(*) FROM bounds");
    sqlite3 *holder = lock_store(EXCLUSIVE);
    running run = start((const char *[]){"solve", "tictactoe", "--store", "s.db", NULL});
    await_text(run, "Proven");
    sqlite3_close(holder);
    await_text(run, "is a store for connect4:4x4");
    assert_int_equal(finish(run), 2);
    assert_int_equal(query("s.db", "SELECT count(*) FROM bounds"), rows);
}

static bool give_up(void *context, double seconds) {
    (void)context;
    (void)seconds;
    return false;
}

/* What was written before the lock cannot be read during it. */
TEST(a_lock_that_comes_and_goes_changes_no_answer) {
    saddle_game *game = open_game("connect4:4x4");
    saddle_store_options options = {
        .size = sizeof options, .job_seconds = 1e-9, .on_locked = give_up};
    saddle_solver_options kept = {.size = sizeof kept, .memory = 1 << 20};
    assert_int_equal(saddle_store_open(game, "s.db", &options, &kept.store, NULL), SADDLE_OK);
    saddle_solver *solver = NULL;
    assert_int_equal(saddle_solver_new(game, &kept, &solver, NULL), SADDLE_OK);
    const char *const lines[] = {"1213", "121", "12", "1", ""};
    for (size_t i = 0; i < SADDLE_LENGTH(lines); i++) {
        sqlite3 *holder = i % 2 ? lock_store(EXCLUSIVE) : NULL;
        saddle_position *position = open_position(game, lines[i]);
        const saddle_verdict *verdict = solve(solver, position, (saddle_solve_options){0})->verdict;
        assert_true(verdict->proven);
        assert_int_equal(verdict->score.lower, solve_once("connect4:4x4", lines[i]).score.lower);
        assert_int_equal(saddle_store_save(kept.store, NULL), holder ? SADDLE_STOPPED : SADDLE_OK);
        sqlite3_close(holder);
        saddle_position_free(position);
    }
    saddle_solver_free(solver);
    saddle_store_free(kept.store);
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(the_answer_comes_under_any_lock_and_is_stored_after_it),
        folder_test(ctrl_c_is_heard_under_any_lock),
        folder_test(the_time_limit_ends_the_wait),
        folder_test(a_locked_store_of_another_game_is_never_written),
        folder_test(a_lock_that_comes_and_goes_changes_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
