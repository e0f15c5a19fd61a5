/* Learning to play from rewards alone. */
#include "base/running_mean.h"
#include "support/program.h"
#include <math.h>

#define TABLE(name) (SOURCE_FOLDER "/examples/tables/" name ".csv")

static saddle_practice *practise(const saddle_matrix *matrix, saddle_learning method,
                                 uint64_t rounds, double noise, uint64_t seed) {
    saddle_learn_payoffs_options options = {
        .size = sizeof options, .method = method, .rounds = rounds, .noise = noise, .seed = seed};
    saddle_practice *practice = NULL;
    saddle_error error;
    require(saddle_learn_payoffs(matrix, &options, &practice, &error) == SADDLE_OK, "%s",
            error.message);
    return practice;
}

/* What both players together could gain, worked out apart from the library. */
static double exploitability(const double *payoffs, size_t size, const saddle_practice *practice) {
    double best_row = -INFINITY;
    double best_column = INFINITY;
    for (size_t i = 0; i < size; i++) {
        double row = 0;
        double column = 0;
        for (size_t j = 0; j < size; j++) {
            row += payoffs[i * size + j] * practice->strategies[1][j];
            column += payoffs[j * size + i] * practice->strategies[0][j];
        }
        best_row = fmax(best_row, row);
        best_column = fmin(best_column, column);
    }
    return best_row - best_column;
}

static void require_convergence(const double *payoffs, size_t size, double scale,
                                saddle_learning method, uint64_t seed) {
    double scaled[25];
    for (size_t i = 0; i < size * size; i++)
        scaled[i] = scale * (payoffs[i] + 3 * (scale != 1));
    saddle_matrix_data data = {.size = sizeof data,
                               .strategy_counts = (size_t[]){size, size},
                               .zero_sum = true,
                               .payoffs = scaled};
    saddle_matrix *matrix = NULL;
    assert_int_equal(saddle_matrix_new(&data, &matrix, NULL), SADDLE_OK);
    saddle_practice *practice =
        practise(matrix, method, (uint64_t)BY_LEVEL(30000, 1000000, 1000000), scale, seed);
    double gap = exploitability(payoffs, size, practice);
    double close = method == SADDLE_LEARNING_REGRET_MATCHING ? 0.1 : 0.05;
    require(gap < (current_level() == LIGHT ? 0.3 : close), "method %d, seed %d: %g", method,
            (int)seed, gap);
    assert_true(fabs((practice->gains[0] + practice->gains[1]) / scale - gap) < 1e-6);
    saddle_practice_free(practice);
    saddle_matrix_free(matrix);
}

TEST(zero_sum_averages_approach_an_equilibrium_at_any_scale) {
    static const double tables[][9] = {{0, -1, 1, 1, 0, -1, -1, 1, 0},
                                       {-1, 1, 1, 1, -1, 1, 1, 1, -1},
                                       {1, 1, 1, 1, -1, 1, 1, 1, -1}};
    static const saddle_learning methods[] = {SADDLE_LEARNING_AUTOMATIC,
                                              SADDLE_LEARNING_REGRET_MATCHING,
                                              SADDLE_LEARNING_FICTITIOUS_PLAY};
    for (uint64_t seed = 0; seed < (uint64_t)BY_LEVEL(6, 6, 60); seed++) {
        double random[25];
        uint64_t draws = random_mix(seed);
        for (int i = 0; i < 25; i++)
            random[i] = 2 * random_fraction(&draws) - 1;
        double scale = seed / 3 % 2 ? 1000 : 1;
        require_convergence(random, 5, scale, methods[seed % 3], seed);
        for (size_t i = 0; i < SADDLE_LENGTH(tables); i++)
            require_convergence(tables[i], 3, scale, methods[seed % 3], seed);
    }
}

TEST(both_prisoners_learn_to_betray) {
    saddle_input *input = open_input(TABLE("prisoners-dilemma"));
    for (saddle_learning method = SADDLE_LEARNING_EXP3; method <= SADDLE_LEARNING_FICTITIOUS_PLAY;
         method++) {
        saddle_practice *practice = practise(input->matrix, method, 30000, 1, 1);
        assert_true(practice->strategies[0][1] > 0.97 && practice->strategies[1][1] > 0.97);
        assert_true(practice->regrets[0] > 0 && practice->regrets[0] < 0.05);
        saddle_practice_free(practice);
    }
    saddle_input_free(input);
}

TEST(a_learner_finds_the_best_action_from_rewards_alone) {
    for (saddle_learning method = SADDLE_LEARNING_UCB; method <= SADDLE_LEARNING_REGRET_MATCHING;
         method++) {
        saddle_learner_options options = {.size = sizeof options, .method = method};
        saddle_learner *learner = NULL;
        uint64_t seed = 5;
        assert_int_equal(saddle_learner_new(4, &options, &learner, NULL), SADDLE_OK);
        assert_int_equal(saddle_learner_report(learner, 1, NULL), SADDLE_BAD_INPUT);
        for (int round = 0; round < 40000; round++) {
            size_t action = saddle_learner_choose(learner);
            assert_int_equal(saddle_learner_report(learner, round % 2 ? NAN : -INFINITY, NULL),
                             SADDLE_BAD_INPUT);
            assert_int_equal(saddle_learner_choose(learner), action);
            /* The best action pays rarely, so that it is often behind at first. */
            double reward =
                action == 2 ? 10 * (random_fraction(&seed) < 0.1) : 0.5 * (double)(action == 1);
            assert_int_equal(saddle_learner_report(learner, reward, NULL), SADDLE_OK);
        }
        saddle_estimate best = saddle_learner_estimate(learner, 2);
        require(saddle_learner_average(learner, 2) > 0.8, "method %d: %g", method,
                saddle_learner_average(learner, 2));
        assert_true(fabs(best.mean - 1) < 2 * best.margin && best.margin < 0.05);
        saddle_learner_free(learner);
    }
    saddle_learner_options knowing = {.size = sizeof knowing,
                                      .method = SADDLE_LEARNING_FICTITIOUS_PLAY};
    assert_int_equal(saddle_learner_new(2, &knowing, &(saddle_learner *){0}, NULL),
                     SADDLE_BAD_INPUT);
}

TEST(intervals_hold_the_true_mean_19_times_in_20) {
    uint64_t seed = 1;
    for (int count = 2; count < 40; count += 1 + count / 3) {
        int held = 0;
        for (int trial = 0; trial < 10000; trial++) {
            running_mean seen = {0};
            for (int i = 0; i < count; i++) {
                double radius = sqrt(-2 * log(1 - random_fraction(&seed)));
                running_add(&seen, radius * cos(2 * M_PI * random_fraction(&seed)));
            }
            held += fabs(seen.mean) <= running_margin(&seen);
        }
        assert_in_range(held, 9420, 9580);
    }
}

#define learn(game, ...) saddle("learn", "payoffs", game, "--rounds", "2000", __VA_ARGS__)

TEST(the_report_has_the_table_the_strategies_and_the_guarantee) {
    const char *report = output_of(learn("matrix:[[2,0],[1,-1]]", "--json"), 0);
    require_json(report, "{'method': 'exp3', 'rounds': 2000, 'converges': true, 'exact': false}");
    require_text(report, "\"strategies\": [[\"0.9");
    require_text(report, "\"means\": [\"2\", \"-2\"], \"margins\": [\"0\", \"0\"]");
    require_text(output_of(learn(TABLE("penalty"), "--noise", "1"), 0),
                 "approach an equilibrium as the rounds");
    require_text(output_of(learn(TABLE("prisoners-dilemma"), "--method", "regret-matching"), 0),
                 "need not approach");
    require_text(output_of(learn("matrix:[[1,2],[0,3]]", "--method", "fictitious-play"), 0),
                 "never played");
    require_json(output_of(learn("matrix:[[1],[2],[0]]", "--json"), 0), "{'method': 'ucb'}");
    require_text(output_of(saddle_reading("<b>&\n,a,b\nx,1,0\ny,0,1\n", "learn", "payoffs", "-",
                                          "--rounds", "1", "--format", "svg"),
                           0),
                 "&lt;b&gt;&amp;");
    require_json(output_of(saddle("learn", "payoffs", TABLE("penalty"), "--rounds", "1e15",
                                  "--time", "10ms", "--json"),
                           3),
                 "{'complete': false}");
}

TEST(a_random_payoff_function_is_drawn_from_afresh) {
    json_t *report = json_loads(output_of(learn(LUA_EXAMPLE("bandit"), "--json"), 0), 0, NULL);
    const json_t *green = json_array_get(json_object_get(report, "cells"), 1);
    assert_true(json_integer_value(json_object_get(green, "count")) > 700);
    assert_true(strtod(json_string_value(json_array_get(json_object_get(green, "margins"), 0)),
                       NULL) > 0.01);
    json_decref(report);
}

TEST(bad_requests_are_refused) {
    require_refusal(learn(TABLE("penalty"), "--method", "ucb"), "UCB is for one player");
    require_refusal(learn(TABLE("penalty"), "--noise", "nan"), "--noise must be");
    require_refusal(learn(TABLE("penalty"), "--noise", "-1"), "--noise must be");
    require_refusal(learn("matrix:[[1e400,0],[0,1]]", "--json"), "too large");
    require_refusal(learn("connect4", "--json"), "learn weights");
    require_refusal(
        saddle_reading("local calls = 0 actions = {1} function payoffs() calls = calls + 1\n"
                       "return calls > 10005 and 1 / 0 or math.random() end",
                       "learn", "payoffs", "-", "--as", "lua"),
        "finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_sum_averages_approach_an_equilibrium_at_any_scale),
        cmocka_unit_test(both_prisoners_learn_to_betray),
        cmocka_unit_test(a_learner_finds_the_best_action_from_rewards_alone),
        cmocka_unit_test(intervals_hold_the_true_mean_19_times_in_20),
        cmocka_unit_test(the_report_has_the_table_the_strategies_and_the_guarantee),
        cmocka_unit_test(a_random_payoff_function_is_drawn_from_afresh),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
