/* What a user sees of compiled rules: the interpreter's answers, errors and stores. */
#include "support/folder.h"

/* The trial games do not find the line "1 1 1 1 1 1 1 1", on which DEEP runs. */
static const char rules[] =
    "function start() return {n = 0, ones = 0, sum = 0} end\n"
    "function turn(s) return s.n < 9 and s.n % 2 + 1 end\n"
    "function moves(s) return s.ones == s.n and {1, 2, 3, 4, 5} or {2} end\n"
    "function margin(s) return s.sum % 7 - 3 end\n"
    "function play(s, m)\n"
    "  s.n, s.ones, s.sum = s.n + 1, s.ones + (m == 1 and 1 or 0), s.sum * 3 + m\n"
    "  if s.ones == 8 then\n";

static void write_rules(const char *deep, const char *outside) {
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    fprintf(file, "%s %s%s\n  end\nend\n", outside, rules, deep);
    fclose(file);
}

/* The result lasts until the next run. */
static const run_result *count_in(const char *mode) {
    return saddle("count", "game.lua", "--json", "--distinct", "--compile", mode);
}

static void require_same_error(const char *deep, const char *part) {
    write_rules(deep, "");
    char *expected = strdup(count_in("off")->err);
    require_text(expected, part);
    require_text(expected, "game.lua:8:");
    require_text(expected, "\"1 1 1 1 1 1 1\"");
    const run_result *run = count_in("on");
    assert_int_equal(run->status, 2);
    assert_string_equal(run->err, expected);
    free(expected);
}

TEST(errors_are_the_interpreters) {
    require_same_error("s.sum = s.board[1]", "attempt to index a nil value");
    require_same_error("s.sum = s.sum // (s.n - 8)", "divide by zero");
    require_same_error("s.sum = m % (s.n - 8)", "'n%0'");
    require_same_error("local t = {} t[s.none] = 1", "index is nil");
    require_same_error("error('no ' .. s.n)", "no 8");
    require_same_error("local function f(n) return f(n) + 1 end f(1)", "stack overflow");
}

/* Each loop runs for the whole of a call's time, in each tier. */
TEST(what_runs_away_is_stopped) {
    if (current_level() == LIGHT)
        skip();
    require_same_error("while s.n > 0 do s.sum = s.sum + 1 end", "endless loop");
    require_same_error("for _ = 1, math.maxinteger do end", "endless loop");
    require_same_error("local function f() return f() end f()", "endless loop");
    write_rules("local t = {} while true do t[#t + 1] = ('x'):rep(1 << 20) .. #t end", "");
    require_refusal(count_in("on"), "game.lua:5: in play, it needs more than the 256 MiB");
}

static void require_same_answers(const char *deep, const char *outside) {
    write_rules(deep, outside);
    const char *const jobs[][2] = {{"count --distinct", "total"},
                                   {"solve --threads 2 --moves '1 1 1 1 1 1 1'", "score"},
                                   {"best --nodes 300 --moves '1 1 1 1 1'", "score"}};
    for (size_t i = 0; i < SADDLE_LENGTH(jobs); i++) {
        double answers[2];
        for (int on = 0; on < 2; on++) {
            char line[128];
            snprintf(line, sizeof line, "\"$1\" %s game.lua --json --compile %s", jobs[i][0],
                     on ? "on" : "off");
            const char *out = output_of(shell(line), 0);
            require_json(out, on ? "{'compiled': true}" : "{'compiled': false}");
            answers[on] = json_number_in(out, jobs[i][1]);
        }
        require(answers[0] == answers[1], "%s: %s differs", deep, jobs[i][0]);
    }
}

TEST(a_state_may_leave_the_shape_that_the_trials_saw) {
    require_same_answers("s.sum = s.sum * math.maxinteger + m", "");
    require_same_answers("s.sum, s.extra = s.sum + 0.0, {m, {'new'}}", "");
    require_same_answers("s.sum = select(2, xpcall(error, function() return m end))", "");
}

TEST(a_scripts_text_is_never_code) {
    require_same_answers("s[ODD] = '\\n#error x\\n' s.sum = #ODD + #s['\"); abort(); /* \\\\'] + m",
                         "local ODD, int, main = '\"); abort(); /* \\\\', 1, 2");
    output_of(shell("cp game.lua '\"; *? $(x).lua' && \"$1\" count ./*x*.lua --compile on"), 0);
}

static void require_obstacle(const char *play, const char *outside, const char *words) {
    char text[512];
    snprintf(text, sizeof text,
             "%s start = {n = 5} function turn(s) return s.n > 0 and s.n %% 2 + 1 end\n"
             "function moves() return {1, 2} end function winner(s) return s.n %% 2 + 1 end\n"
             "function play(s, m) s.n = s.n - m\n%s end",
             outside, play);
    file_with("game.lua", text);
    require_text(output_of(saddle("check", "game.lua"), 0), words);
    require_refusal(count_in("on"), words);
    require_json(output_of(count_in("auto"), 0), "{'compiled': false, 'complete': true}");
}

TEST(check_names_the_line_in_the_way) {
    require_obstacle("xpcall(math.abs, print, m)", "", "game.lua:4: it calls xpcall");
    require_obstacle("local x <close> = nil", "", "game.lua:4:");
    require_obstacle("calls = calls + 1", "calls = 0", "game.lua:4:");
}

TEST(with_no_compiler_the_interpreter_serves) {
    write_rules("", "");
#define WITHOUT_CC "XDG_CACHE_HOME=$PWD CC=./absent \"$1\" "
    require_json(output_of(shell(WITHOUT_CC "solve game.lua --json"), 0),
                 "{'compiled': false, 'proven': true}");
    require_text(output_of(shell(WITHOUT_CC "check game.lua"), 0), "absent");
    assert_int_not_equal(shell(WITHOUT_CC "solve game.lua --compile on")->status, 0);
}

#define WITH_OWN_CACHE "XDG_CACHE_HOME=$PWD \"$1\" count " SOURCE_FOLDER "/examples/connect4.lua "

TEST(a_short_job_is_interpreted) {
    require_json(output_of(shell(WITH_OWN_CACHE "--json --depth 1"), 0), "{'compiled': false}");
}

TEST(a_long_job_changes_to_compiled_code_and_the_next_starts_with_it) {
    if (current_level() == LIGHT)
        skip();
    require_json(output_of(shell(WITH_OWN_CACHE "--json --depth 9"), 0),
                 "{'compiled': true, 'leaves': 39452034}");
    require_json(output_of(shell(WITH_OWN_CACHE "--json --depth 1"), 0), "{'compiled': true}");
}

TEST(a_store_serves_both) {
    write_rules("s.extra = {m}", "");
    for (int first = 0; first < 2; first++) {
        const char *store = first ? "a.db" : "b.db";
        double score = json_number_in(output_of(saddle("solve", "game.lua", "--json", "--store",
                                                       store, "--compile", first ? "on" : "off"),
                                                0),
                                      "score");
        const char *again = output_of(saddle("solve", "game.lua", "--json", "--store", store,
                                             "--compile", first ? "off" : "on"),
                                      0);
        require_json(again, "{'proven': true, 'nodes': 0}");
        assert_true(json_number_in(again, "score") == score);
    }
    output_of(shell("cp " SOURCE_FOLDER "/tests/formats/1.0/rules.* . && chmod u+w rules.db"), 0);
    require_json(
        output_of(saddle("solve", "rules.lua", "--store", "rules.db", "--json", "--compile", "on"),
                  0),
        "{'compiled': true, 'proven': true, 'nodes': 0}");
}

int main(void) {
    if (shell_run("", "command -v ${CC:-cc}", "")->status != 0) {
        print_message("skipped: there is no C compiler\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        folder_test(errors_are_the_interpreters),
        folder_test(what_runs_away_is_stopped),
        folder_test(a_state_may_leave_the_shape_that_the_trials_saw),
        folder_test(a_scripts_text_is_never_code),
        folder_test(check_names_the_line_in_the_way),
        folder_test(with_no_compiler_the_interpreter_serves),
        folder_test(a_short_job_is_interpreted),
        folder_test(a_long_job_changes_to_compiled_code_and_the_next_starts_with_it),
        folder_test(a_store_serves_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
