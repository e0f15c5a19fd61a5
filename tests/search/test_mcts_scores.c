/* Monte Carlo scores claim no more than their trials show. */
#include "support/program.h"
#include <math.h>

/* The first move is one of so many, and then ten dice decide. */
#define LOTTERY(count, ending)                                                                     \
    "start = {n = 0, sum = 0} function outcomes() return {1, 2, 3, 4, 5, 6} end\n"                 \
    "function turn(s) return s.n == 0 and 1 or s.n <= 10 and 'chance' or nil end\n"                \
    "function moves(s) local m = {} for i = 1, " count " do m[i] = i end return m end\n"           \
    "function play(s, m) s.n, s.sum, s.pick = s.n + 1, s.sum + m, s.pick or m end\n" ending

#define EVEN_ODDS "function winner(s) return s.sum % 2 + 1 end"

static const char *best(const char *script, const char *nodes, const char *seed) {
    return output_of(saddle_script(script, "best", "--nodes", nodes, "--seed", seed, "--json"), 0);
}

TEST(the_luckiest_of_many_moves_is_no_sure_win) {
    static const char *const scripts[] = {
        LOTTERY("2000", EVEN_ODDS),
        LOTTERY("2000", "function margin(s) return s.sum % 2 * 2 - 1 end"),
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++) {
        assert_true(fabs(json_number_in(best(scripts[i], "6000", "1"), "score")) < 0.3);
        assert_true(fabs(json_number_in(best(scripts[i], "50k", "2"), "score")) < 0.3);
    }
}

TEST(one_trial_of_a_long_game_says_little) {
    static const char script[] =
        "start = {n = 3000, p = 1} function turn(s) return s.n > 0 and s.p or nil end\n"
        "function moves(s) return {1, 2} end function winner(s) return 3 - s.p end\n"
        "function play(s, m) s.n, s.p = s.n - m, 3 - s.p end";
    for (char seed[] = "0"; *seed <= '3'; ++*seed)
        assert_true(fabs(json_number_in(best(script, "4000", seed), "score")) < 0.5);
}

TEST(a_move_that_keeps_winning_is_found_and_believed) {
    const char *result =
        best(LOTTERY("30", "function winner(s) return s.pick == 17 and 1 or s.sum % 2 + 1 end"),
             "40k", "0");
    require_json(result, "{'best_move': '17', 'method': 'monte-carlo'}");
    assert_true(json_number_in(result, "score") > 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_luckiest_of_many_moves_is_no_sure_win),
        cmocka_unit_test(one_trial_of_a_long_game_says_little),
        cmocka_unit_test(a_move_that_keeps_winning_is_found_and_believed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
