/* Matches, and the figures that come of them. */
#include "match/rating.h"
#include "support/program.h"
#include <math.h>

static saddle_standing rate(int seats, int rounds, const double *shares, int kinds,
                            saddle_match_options options) {
    match_tally tally = {0};
    saddle_standing standing = {0};
    for (int round = 0; round < rounds; round++) {
        int wins = (int)lround(shares[round % kinds] * seats);
        saddle_tally_round(&tally, (match_points){wins * (seats - 1), seats - wins});
        standing.wins += wins;
        standing.losses += seats - wins;
    }
    saddle_rate(&standing, &tally, &options);
    return standing;
}

TEST(elo_and_its_error_follow_the_textbook) {
    saddle_standing standing =
        rate(2, 10000, (const double[]){1, 0.5}, 2, (saddle_match_options){0});
    assert_true(fabs(standing.elo - 400 * log10(3)) < 1e-6);
    double margin = 1.96 * 0.25 / 100;
    double spread =
        400 * (log10((0.75 + margin) / (0.25 - margin)) - log10((0.75 - margin) / (0.25 + margin)));
    assert_true(fabs(standing.elo_error - spread / 2) < 0.01);
    assert_true(fabs(rate(3, 30, (const double[]){1.0 / 3}, 1, (saddle_match_options){0}).elo) <
                1e-6);
    standing = rate(2, 5, (const double[]){1}, 1, (saddle_match_options){0});
    assert_true(fabs(standing.elo - 400 * log10(19)) < 1e-6 && isfinite(standing.elo_error) &&
                standing.elo_error > 100);
}

/* Simulated matches of ten rounds, whose gains are nearly normal about 3 a game. */
TEST(the_payoffs_interval_misses_about_as_often_as_it_says) {
    uint64_t seed = 1;
    int misses = 0;
    for (int match = 0; match < 10000; match++) {
        match_tally tally = {0};
        saddle_standing standing = {0};
        for (int round = 0; round < 10; round++) {
            assert_true(round == 0 || isnan(standing.payoff_error));
            double gain = 0;
            for (int coin = 0; coin < 12; coin++)
                gain += random_below(&seed, 1001) / 1000.0;
            saddle_tally_round(&tally, (match_points){1, 1});
            saddle_tally_gain(&tally, gain, 2);
            saddle_rate(&standing, &tally, &(saddle_match_options){0});
        }
        misses += fabs(tally.mean_gain - 3) > standing.payoff_error;
    }
    assert_in_range(misses, 440, 600);
}

/* Simulated matches between players whose true lead is one of the two that are tested. */
TEST(the_sequential_test_errs_about_as_often_as_it_says) {
    saddle_match_options options = {.sequential = true, .lower_elo = 0, .upper_elo = 60};
    uint64_t seed = 1;
    for (int upper = 0; upper < 2; upper++) {
        double chance = 1 / (1 + pow(10, -60.0 * upper / 400));
        int mistakes = 0;
        for (int match = 0; match < 1000; match++) {
            match_tally tally = {0};
            saddle_standing standing = {0};
            while (!standing.decision) {
                int won = (random_fraction(&seed) < chance) + (random_fraction(&seed) < chance);
                standing.wins += won;
                standing.losses += 2 - won;
                saddle_tally_round(&tally, (match_points){won, 2 - won});
                saddle_rate(&standing, &tally, &options);
            }
            mistakes += (standing.decision == SADDLE_DECISION_UPPER) != upper;
        }
        assert_in_range(mistakes, 20, 80);
    }
}

#define match(game, first, second, games, ...)                                                     \
    output_of(saddle("match", game, "--first", first, "--second", second, "--games", games,        \
                     __VA_ARGS__),                                                                 \
              0)

TEST(openings_leave_perfect_play_unbeaten) {
    require_json(match("tictactoe", "depth=9", "random", "40", "--opening", "3", "--json"),
                 "{'losses': 0, 'games': 40}");
    require_json(match("tictactoe", "depth=9", "nodes=50k", "11", "--json"),
                 "{'draws': 11, 'elo': 0.0, 'complete': true}");
}

TEST(seats_alternate) {
    require_json(match("nim:1,2", "depth=5", "depth=5", "6", "--json"), "{'wins': 3, 'losses': 3}");
    require_json(
        match(LUA_EXAMPLE("coin-row"), "depth=12", "depth=12", "3", "--opening", "0", "--json"),
        "{'wins': 1, 'losses': 2}");
}

TEST(a_seed_fixes_the_result_whatever_the_threads) {
    double payoff =
        json_number_in(match("kalah", "level=3", "level=2", "20", "--json"), "mean_payoff");
    assert_true(payoff == json_number_in(match("kalah", "level=3", "level=2", "20", "--threads",
                                               "3", "--json"),
                                         "mean_payoff"));
    bool varies = false;
    for (char seed[] = "1"; *seed <= '3' && !varies; ++*seed)
        varies = payoff != json_number_in(
                               match("kalah", "level=3", "level=2", "20", "--seed", seed, "--json"),
                               "mean_payoff");
    assert_true(varies);
}

TEST(a_game_without_end_is_drawn) {
    require_json(match(LUA_EXAMPLE("first-to-name-5"), "depth=2", "level=2", "4", "--json"),
                 "{'draws': 4, 'adjudicated': 4}");
}

TEST(each_level_beats_the_one_below) {
    static const char *const players[] = {"random",  "level=1", "level=2",
                                          "level=3", "level=4", "level=5"};
    for (size_t level = 1; level < (size_t)BY_LEVEL(3, 6, 6); level++)
        assert_true(json_number_in(match("connect4", players[level], players[level - 1],
                                         current_level() == LIGHT ? "40" : "300", "--json"),
                                   "elo") > 0);
}

TEST(the_sequential_test_ends_a_match_early) {
    const char *result =
        match("connect4", "level=3", "random", "1000", "--sprt", "0,100", "--json");
    require_text(result, "\"accepted\": \"upper\"");
    assert_true(json_number_in(result, "games") < 100);
    require_text(match("connect4", "random", "level=3", "1000", "--sprt", "0,100"),
                 "A lead of 0 is accepted");
}

TEST(bad_requests_are_refused) {
    require_refusal(saddle("match", "nim", "--first", "random"), "match needs --second");
    require_refusal(saddle("match", "nim", "--first", "level=11", "--second", "random"),
                    "level=1..10");
    require_refusal(saddle("match", "nim", "--first", "random,depth=2", "--second", "random"),
                    "--first must be");
    require_refusal(
        saddle("match", "nim", "--first", "random", "--second", "random", "--sprt", "5,0"),
        "the lower first");
    require_refusal(
        saddle("match", "nim:1", "--moves", "1:1", "--first", "random", "--second", "random"),
        "already over");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elo_and_its_error_follow_the_textbook),
        cmocka_unit_test(the_payoffs_interval_misses_about_as_often_as_it_says),
        cmocka_unit_test(the_sequential_test_errs_about_as_often_as_it_says),
        cmocka_unit_test(openings_leave_perfect_play_unbeaten),
        cmocka_unit_test(seats_alternate),
        cmocka_unit_test(a_seed_fixes_the_result_whatever_the_threads),
        cmocka_unit_test(a_game_without_end_is_drawn),
        cmocka_unit_test(each_level_beats_the_one_below),
        cmocka_unit_test(the_sequential_test_ends_a_match_early),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
