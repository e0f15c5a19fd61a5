/* Games that repeat positions without saying so, and the memory that solving them takes. */
#include "support/program.h"
#include <sys/resource.h>

/* Random games are resigned long before the loop from 14 to 29. */
#define RARE_REPEAT                                                                                \
    "start = {n = 0, p = 1} function turn(s) return not s.w and s.p or nil end\n"                  \
    "function moves(s) return s.n < 14 and {'resign', 'keep'} or {'keep', 'skip', 'jump'} end\n"   \
    "function play(s, m) if m == 'resign' then s.w = 3 - s.p else\n"                               \
    "  s.n = s.n + ({keep = 1, skip = 2, jump = 3})[m] s.n = s.n > 29 and s.n - 16 or s.n end\n"   \
    "  s.p = 3 - s.p end\n"                                                                        \
    "function winner(s) return s.w end\n"

/* No position comes up twice, and there is no end to them. */
#define COUNTING_UP                                                                                \
    "start = {n = 1, p = 1} function turn(s) return s.n > 0 and s.p or nil end\n"                  \
    "function moves(s) return {1, 2} end function winner(s) return s.p end\n"                      \
    "function play(s, m) s.n, s.p = s.n + m, 3 - s.p end\n"

static const char *classified(const char *script) {
    return output_of(saddle_script(script, "classify", "--json", "--memory", "100K"), 0);
}

/* It comes first, since the system keeps only the largest of all the runs so far. */
TEST(memory_bounds_a_search_and_a_graph) {
    static const char wide_and_long[] =
        "start = {n = 0, x = 0} function turn(s) return s.n < 200 and s.n % 2 + 1 or nil end\n"
        "function moves(s) local m = {} for i = 1, 200 do m[i] = i end return m end\n"
        "function play(s, m) s.n, s.x = s.n + 1, m % 2 end function margin(s) return s.x end";
    struct rusage before;
    struct rusage after;
    output_of(saddle_script(RARE_REPEAT, "solve", "--depth", "1"), 0);
    getrusage(RUSAGE_CHILDREN, &before);
    require_json(
        output_of(saddle_script(RARE_REPEAT, "solve", "--memory", "1M", "--threads", "4", "--json"),
                  0),
        "{'value': '0', 'endless': true, 'method': 'retrograde-analysis'}");
    require_json(output_of(saddle_script(wide_and_long, "solve", "--memory", "1M", "--json"), 0),
                 "{'value': '0', 'proven': true}");
    require_text(output_of(saddle_script(COUNTING_UP, "solve", "--memory", "100K"), 3),
                 "more than --memory allows");
    getrusage(RUSAGE_CHILDREN, &after);
    assert_true(is_sanitized_build() || after.ru_maxrss - before.ru_maxrss < 10 * 1024L);
}

TEST(a_guess_is_never_called_declared) {
    require_json(classified(RARE_REPEAT), "{'finite': false, 'explored': true, 'declared': false, "
                                          "'method': 'retrograde-analysis'}");
    require_json(classified(COUNTING_UP), "{'finite': null, 'explored': false}");
    require_json(classified(COUNTING_UP "properties = {finite = false}"), "{'finite': false}");
    require_json(classified(COUNTING_UP "function turn(s) return s.n < 9 and s.p or nil end"),
                 "{'finite': true, 'explored': true}");
    const run_result *run = saddle_script(RARE_REPEAT "repeats = false", "classify", "--json");
    require_json(output_of(run, 0), "{'finite': false, 'declared': false}");
    require_text(run->err, "but one does");
}

TEST(a_count_to_the_end_says_why_there_is_none) {
    require_refusal(saddle_script(RARE_REPEAT, "count", "--distinct"), "repeats positions");
    require_refusal(saddle("count", "pig:5"), "needs a depth");
    require_json(output_of(saddle_script(RARE_REPEAT, "count", "--depth", "16", "--json"), 0),
                 "{'leaves': 23}");
}

TEST(a_match_sees_the_repetition) {
    require_json(
        output_of(saddle_script(RARE_REPEAT "repeats = false", "match", "--first", "depth=3",
                                "--second", "depth=2", "--games", "2", "--json"),
                  0),
        "{'draws': 2, 'adjudicated': 2}");
}

#define RING                                                                                       \
    "start = {n = 0} function turn(s) return not s.over and 1 or nil end\n"                        \
    "function moves(s) return s.n == 20 and {-1, 1, 0} or {-1, 1, 2, -2} end\n"                    \
    "function play(s, m) s.n, s.over = (s.n + m) % 41, m == 0 or nil end\n"                        \
    "function margin(s) return 5 end\n"

TEST(play_searches_as_if_the_script_had_said_so) {
    const char *result =
        output_of(saddle_script(RING "repeats = true", "best", "--depth", "8", "--json"), 0);
    double nodes = json_number_in(result, "nodes");
    result = output_of(saddle_script(RING "repeats = false", "best", "--depth", "8", "--json"), 0);
    assert_true(json_number_in(result, "nodes") == nodes);
}

/* The graph has no end, but the search can still find the win past the loop. */
TEST(a_graph_that_is_too_large_leaves_the_search_its_chance) {
    static const char script[] =
        "repeats = false start = {n = 0, x = 0} function turn(s) return s.n < 50 and 1 or nil end\n"
        "function moves(s) return s.n > 0 and {'wait', 'on'} or {'on', 'a'} end\n"
        "function play(s, m) if m == 'on' then s.n = s.n + 1 elseif m == 'a' then s.x = s.x + 1 "
        "end "
        "end\n"
        "function bounds(s) if s.x > 0 then return 0, 0 end end function winner(s) return 1 end";
    require_json(output_of(saddle_script(script, "solve", "--memory", "2K", "--json"), 0),
                 "{'plies': 50, 'method': 'alpha-beta'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_bounds_a_search_and_a_graph),
        cmocka_unit_test(a_guess_is_never_called_declared),
        cmocka_unit_test(a_count_to_the_end_says_why_there_is_none),
        cmocka_unit_test(a_match_sees_the_repetition),
        cmocka_unit_test(play_searches_as_if_the_script_had_said_so),
        cmocka_unit_test(a_graph_that_is_too_large_leaves_the_search_its_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
