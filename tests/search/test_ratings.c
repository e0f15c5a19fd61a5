/* Matches at games that are no duel: teams, shared payoffs, and games for one. */
#include "support/program.h"
#include <math.h>

/* Who takes the last of ten wins for their team. */
static const char teams[] =
    "players = 4 start = {n = 10, p = 1} function turn(s) return s.n > 0 and s.p or nil end\n"
    "function moves(s) return s.n > 1 and {1, 2} or {1} end\n"
    "function play(s, m) s.n, s.last, s.p = s.n - m, s.p, s.p % 4 + 1 end\n"
    "function payoffs(s) local a = s.last % 2 * 2 - 1 return {a, -a, a, -a} end";

/* Each in turn adds from 0 to 3 to their own pile. */
#define PILES(count, pays)                                                                         \
    "players = " count " start = {0, 0, 0, n = 0} function moves(s) return {0, 1, 2, 3} end\n"     \
    "function turn(s) return s.n < 2 * players and s.n % players + 1 or nil end\n"                 \
    "function play(s, m) local p = turn(s) s[p], s.n = s[p] + m, s.n + 1 end\n"                    \
    "function payoffs(s) return {" pays "} end"

static const char *match(const char *script, const char *first, const char *second) {
    return output_of(saddle_script(script, "match", "--first", first, "--second", second, "--games",
                                   "120", "--json"),
                     0);
}

static void require_fair_ratings(const char *script, const char *strong, const char *keys) {
    const char *result = match(script, strong, "random");
    require_json(result, keys);
    require(json_number_in(result, "elo") > 50, "%s", result);
    result = match(script, "random", strong);
    require(json_number_in(result, "elo") < -50, "%s", result);
    result = match(script, "random", "random");
    require(fabs(json_number_in(result, "elo")) < 1.5 * json_number_in(result, "elo_error"), "%s",
            result);
}

TEST(a_win_may_be_shared) {
    require_fair_ratings(teams, "depth=12", "{'draws': 0, 'by_seat': false}");
    const char *result = match(teams, "depth=12", "random");
    double odds = json_number_in(result, "wins") / json_number_in(result, "losses");
    assert_true(fabs(json_number_in(result, "elo") - 400 * log10(odds)) < 1e-3);
}

TEST(every_place_in_a_ranking_counts) {
    require_fair_ratings(PILES("3", "2 * s[1] - s[2] - s[3] + 1, 2 * s[2] - s[1] - s[3], "
                                    "2 * s[3] - s[1] - s[2]"),
                         "depth=4", "{'by_seat': false}");
}

TEST(other_payoffs_are_compared_seat_by_seat) {
    static const char *const scripts[] = {
        PILES("1", "s[1]"),
        PILES("2", "s[1] + s[2], s[1] + s[2]"),
        PILES("2", "s[1] + 100, s[2]"),
        PILES("2", "100 + s[1] - s[2], s[2] - s[1]"),
        PILES("2", "") " payoffs = nil function margin(s) return 100 + s[1] - s[2] end",
        /* Playing well pays the other player even more. */
        PILES("2", "s[1] + 2 * s[2], s[2] + 2 * s[1]"),
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++)
        require_fair_ratings(scripts[i], "depth=4", "{'by_seat': true}");
    require_json(match(scripts[1], "depth=4", "depth=4"), "{'draws': 120, 'elo': 0.0}");
}

TEST(a_payoffs_interval_leaves_out_the_luck_that_both_players_share) {
    static const char die_and_choice[] =
        "players = 1 start = {} function outcomes(s) return {0, 100} end\n"
        "function turn(s) return #s == 0 and 'chance' or #s == 1 and 1 or nil end\n"
        "function moves(s) return {0, 2} end function play(s, m) s[#s + 1] = m end\n"
        "function payoffs(s) return {s[1] + s[2]} end";
    const char *result = match(die_and_choice, "depth=2", "random");
    /* The lead is 0 or 2, so its standard deviation is near 1. */
    require(fabs(json_number_in(result, "payoff_error") - 1.98 / sqrt(120)) < 0.005, "%s", result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_may_be_shared),
        cmocka_unit_test(every_place_in_a_ranking_counts),
        cmocka_unit_test(other_payoffs_are_compared_seat_by_seat),
        cmocka_unit_test(a_payoffs_interval_leaves_out_the_luck_that_both_players_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
