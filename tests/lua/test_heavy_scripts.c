/* Limits of time and memory on scripts with slow rules or long states. */
#include "game/game.h"
#include "support/folder.h"

static void write_script(const char *first, const char *rest) {
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    fprintf(file, "%s\n%s", first, rest);
    fclose(file);
}

/* The moves of one position take many minutes to play, even compiled. */
static const char slow_rules[] =
    "start = {n = 0} function turn(s) return s.n < 9 and s.n % 2 + 1 end\n"
    "function moves() local all = {} for i = 1, 100000 do all[i] = i end return all end\n"
    "function play(s, m) local x = m for i = 1, 3e6 do x = (31 * x + i) % 1000003 end\n"
    "  s.n, s.last = s.n + 1, x end\n"
    "function winner(s) return 1 end\n"
    "weights = {n = 1} function features(s) return {n = s.n} end";

static void require_end(const char *command, int status) {
    char line[256];
    snprintf(line, sizeof line, "timeout -s KILL 100 \"$1\" %s game.lua --time 0.5s", command);
    const run_result *run = shell(line);
    /* On a busy machine, the time may be up before the game is open. */
    require(run->status == status || run->status == 3, "%s: status %d", command, run->status);
}

TEST(the_clock_is_read_between_a_positions_moves) {
    write_script("", slow_rules);
    require_end("solve", 3);
    require_end("count --distinct --depth 1", 3);
}

TEST(every_other_kind_of_work_stops_between_moves) {
    if (current_level() == LIGHT)
        skip();
    write_script("", slow_rules);
    require_end("solve --store s.db", 3);
    require_end("solve --store s.db --book-depth 2", 3);
    require_end("check", 0);
    require_end("learn weights --out w.json", 3);
    require_end("learn network --out w.net", 3);
    output_of(shell("timeout -k 100 --preserve-status -s INT 3 \"$1\" match game.lua --first "
                    "random --second random --opening 2"),
              3);
    write_script("repeats = true", slow_rules);
    require_end("solve", 3);
}

/* Each side adds to a number that decides the game. Many lines of play meet. */
static const char padded_rules[] =
    "function start() return {n = 0, sum = 0, pad = ('x'):rep(PAD)} end\n"
    "function turn(s) return s.n < 8 and s.n % 2 + 1 end function moves() return {1, 2, 3} end\n"
    "function play(s, m) s.n, s.sum = s.n + 1, (s.sum * 7 + m * m + SALT) % 211\n"
    "  s.pad = ('x'):rep(PAD) .. s.sum end\n"
    "function margin(s) return s.sum * 37 % 101 - 50 end";

static double answer(int pad, int salt, const char *more, const char *command, const char *key) {
    char text[256];
    snprintf(text, sizeof text, "PAD, SALT = %d, %d %s", pad, salt, more);
    write_script(text, padded_rules);
    snprintf(text, sizeof text, "\"$1\" %s game.lua --json", command);
    return json_number_in(output_of(shell(text), 0), key);
}

TEST(long_states_that_are_forgotten_change_no_answer) {
    for (int salt = 0; salt < BY_LEVEL(1, 3, 3); salt++) {
        double score = answer(0, salt, "", "solve", "score");
        assert_true(answer(9000, salt, "", "solve --memory 64K", "score") == score);
        assert_true(answer(9000, salt, "", "solve --memory 1M --threads 2", "score") == score);
        assert_true(answer(9000, salt, "repeats = true", "solve", "score") == score);
    }
    assert_true(answer(9000, 0, "", "count --distinct", "total") ==
                answer(0, 0, "", "count --distinct", "total"));
}

TEST(a_search_keeps_long_states_within_its_memory) {
    enum { MEMORY = 1 << 20 };
    write_script("PAD, SALT = 9000, 0", padded_rules);
    saddle_input *input = open_input("game.lua");
    saddle_position *position = open_position(input->game, NULL);
    /* The second limit shows that the search does meet more than the first. */
    for (size_t memory = MEMORY; memory <= 64 * (size_t)MEMORY; memory *= 64) {
        saddle_solver *solver = open_solver(input->game, memory, 1);
        assert_true(solve(solver, position, (saddle_solve_options){0})->complete);
        assert_int_equal(input->game->forget_long_keys(input->game, 2 * (size_t)MEMORY),
                         memory > MEMORY);
        saddle_solver_free(solver);
    }
    saddle_position_free(position);
    saddle_input_free(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(the_clock_is_read_between_a_positions_moves),
        folder_test(every_other_kind_of_work_stops_between_moves),
        folder_test(long_states_that_are_forgotten_change_no_answer),
        folder_test(a_search_keeps_long_states_within_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
