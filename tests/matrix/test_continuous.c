/* Continuous games from the textbooks, against their equilibria as worked out by hand. */
#include "support/program.h"
#include <math.h>

#define GAME(players, from, to, body)                                                              \
    "players = " #players " actions = {from = " #from ", to = " #to "}\n"                          \
    "function payoffs(a, b, c, d) " body " end"
#define BERTRAND(to, first_cost, second_cost)                                                      \
    GAME(2, 0, to,                                                                                 \
         "local x = (a - " #first_cost ") * math.max(0, 100 - a) "                                 \
         "local y = (b - " #second_cost ") * math.max(0, 100 - b) "                                \
         "if a < b then return x, 0 elseif b < a then return 0, y end return x / 2, y / 2")
#define COURNOT(to)                                                                                \
    GAME(2, 0, to, "local p = math.max(0, 100 - a - b) return a * (p - 10), b * (p - 10)")
#define UNEVEN_COURNOT GAME(2, 0, 1, "local p = 1 - a - b return a * (p - 0.1), b * (p - 0.23)")
#define ALL_PAY                                                                                    \
    GAME(2, 0, 1, "local won = a > b and 1 or a < b and 0 or 0.5 return won - a, 1 - won - b")

#define solved(script) output_of(saddle_script(script, "solve", "--json"), 0)
#define told(script) output_of(saddle_reading(script, "solve", "-", "--as", "lua"), 0)
#define tested(script, profile) saddle_script(script, "solve", "--json", "--profile", profile)

static json_t *parse(const char *text) {
    return parse_and_free(strdup(text));
}

static double number_at(const json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    require(text, "there is no number %zu", index);
    return strtod(text, NULL);
}

/* `expected` has the actions of each profile under that key in turn, as in "1/3 1/3; 0 1". */
static void require_profiles(const char *script, const char *key, const char *expected) {
    const char *output = solved(script);
    require_json(output, "{'exact': false, 'complete': false, 'approximate': true}");
    json_t *result = parse(output);
    const json_t *profiles = json_object_get(result, key);
    size_t count = 0;
    for (char *at = (char *)expected; *at; at += *at == ';', count++) {
        require(count < json_array_size(profiles), "too few for %s: %s", expected, output);
        const json_t *actions = json_object_get(json_array_get(profiles, count), "actions");
        for (size_t player = 0; player < json_array_size(actions); player++) {
            double wanted = strtod(at, &at);
            wanted /= *at == '/' ? strtod(at + 1, &at) : 1;
            require(fabs(number_at(actions, player) - wanted) <= 1e-8 * fmax(1, fabs(wanted)),
                    "not %s: %s", expected, output);
        }
    }
    require(count == json_array_size(profiles), "too many for %s: %s", expected, output);
    json_decref(result);
}

static void require_equilibria(const char *script, const char *expected) {
    require_profiles(script, "equilibria", expected);
}

TEST(smooth_equilibria_are_found_between_the_points_of_the_grid) {
    require_equilibria(UNEVEN_COURNOT, "103/300 64/300");
    require_equilibria(GAME(1, 0, 1000, "return a * (97 - 3 * a)"), "97/6");
    require_equilibria(GAME(2, 0, 10, "return a * (90 - a - b), b * (17 - a - b)"), "10 7/2");
    const char *cournot = output_of(saddle("solve", LUA_EXAMPLE("cournot"), "--json"), 0);
    require_json(cournot,
                 "{'labels': [['30'], ['30']], 'pure_equilibria': [[0, 0]], 'dominance': null}");
    require_text(cournot, "\"gap\": ");
    assert_true(strtod(strstr(cournot, "\"gap\": ") + 8, NULL) < 1e-9);
    const char *text = told(UNEVEN_COURNOT);
    require_text(text, "0.3433333 (about 103/300)");
    require_text(text, "a tolerance of 1e-06");
    require(!strstr(text, "complete") && !strstr(text, "exact"), "%s", text);
}

TEST(the_width_of_the_interval_does_not_matter) {
    if (current_level() == LIGHT)
        skip();
    require_equilibria(COURNOT(10000), "30 30");
    require_equilibria(COURNOT(1e9), "30 30");
    require_equilibria(GAME(2, 0, 1000, "local p = math.exp(-a - b) return a * p, b * p"), "1 1");
    require_equilibria(GAME(2, 29.99, 30.02, "return a * (90 - a - b), b * (90 - a - b)"), "30 30");
}

TEST(several_equilibria_are_all_found) {
    /* With a fixed cost, either firm may keep the other out. */
    require_equilibria(GAME(2, 0, 100,
                            "local p = 90 - a - b "
                            "return a > 0 and a * p - 800 or 0, b > 0 and b * p - 800 or 0"),
                       "0 45; 30 30; 45 0");
    /* Best responses lead away from the middle one. */
    require_equilibria(
        GAME(2, 0, 1, "local x, y = a * b, (1 - a) * (1 - b) return 3*x + 4*y, 5*x + 2*y"),
        "0 0; 2/7 4/7; 1 1");
    require_equilibria(GAME(2, 0, 1, "return -(a - b - (b - 0.5001) * (b - 0.5032))^2, -(b - a)^2"),
                       "0.5001 0.5001; 0.5032 0.5032; 1 1");
}

TEST(equilibria_are_found_at_jumps_and_kinks) {
    require_equilibria(GAME(2, 0, 1,
                            "local x, y = math.abs(a - 0.37), math.abs(b - 0.37) "
                            "return x < y and 1 or x > y and -1 or 0"),
                       "0.37 0.37");
    require_equilibria(
        GAME(2, 0, 1, "return -math.abs(a - 2.2 * b + 0.5), -math.abs(b - 1.3 + 1.9 * a)"),
        "118/259 225/518");
}

TEST(a_price_war_ends_at_cost) {
    if (current_level() == LIGHT)
        skip();
    require_equilibria(BERTRAND(100, 7, 7), "7 7");
    require_equilibria(GAME(2, 0, 100,
                            "local x, y = (a - 7) * (100 - a), (b - 7) * (100 - b) "
                            "if math.abs(a - b) < 1e-6 then return x / 2, y / 2 end "
                            "return a < b and x or 0, b < a and y or 0"),
                       "7 7");
    require_equilibria(BERTRAND(1e6, math.pi, math.pi), "3.141592654 3.141592654");
}

TEST(payoffs_need_not_be_finite_at_the_edges) {
    require_equilibria(
        GAME(2, 0, 1, "local g = math.log(a + b) return math.log(1 - a) + g, math.log(1 - b) + g"),
        "1/3 1/3");
    const char *tullock = GAME(2, 0, 10, "return 10 * a / (a + b) - a, 7 * b / (a + b) - b");
    require_equilibria(tullock, "700/289 490/289");
    require_text(told(tullock), "(0, 0)");
    require_refusal(saddle_script(GAME(2, 0, 1, "return 0 / 0"), "solve", "--json"),
                    "no finite number");
}

TEST(a_continuum_is_given_by_its_ends) {
    const char *public_good = GAME(2, 0, 1, "return (a + b)^0.5 - a, (a + b)^0.5 - b");
    require_equilibria(public_good, "0 1/4; 1/8 1/8; 1/4 0");
    require_json(solved(public_good), "{'continua': [{'equilibria': [0, 1, 2], "
                                      "'ranges': [['0', '0.25'], ['0', '0.25']]}]}");
    /* A flat peak is still one point. */
    require_equilibria(GAME(1, 0, 1, "return 1 - (a - 0.3)^4"), "0.3");
}

TEST(a_continuum_may_lie_along_a_jump) {
    if (current_level() == LIGHT)
        skip();
    require_equilibria(GAME(2, 0, 100, "if a + b <= 100 then return a, b end return 0, 0"),
                       "0 100; 50 50; 100 0; 100 100");
    require_equilibria(GAME(2, 0, 20, "if a >= b then return 10 - a, 0 end return 0, 7 - b"),
                       "7 7; 8.5 8.5; 10 10");
}

TEST(a_limit_is_not_an_equilibrium) {
    const char *open_end = GAME(1, 0, 1, "return a < 0.7 and a or 0");
    require_equilibria(open_end, "");
    require_text(told(open_end), "just below 0.7");
}

TEST(a_price_war_between_unequal_costs_may_have_only_a_limit) {
    if (current_level() == LIGHT)
        skip();
    /* The cheaper firm has its monopoly price, or else undercuts the other by the least it can. */
    require_equilibria(BERTRAND(100, 10, 70), "55 55; 55 77.5; 55 100");
    require_profiles(BERTRAND(100, 5, 7), "near_equilibria", "5 5; 6 6; 7 7");
}

TEST(a_few_actions_are_mixed_between_the_points_of_the_grid) {
    const char *output = solved(GAME(2, -1, 1, "return 5*a*b - 2*a*a - 2*a*b*b - b"));
    require_json(output, "{'labels': [['0.2'], ['-1', '1']], 'value': '-0.48', "
                         "'pure_equilibria': [], 'near_equilibria': []}");
    require_text(output, "[\"0.22\", \"0.78\"]");
    output = solved("function actions(p) return p == 1 and {'L', 'R'} or {from = 0, to = 1} end\n"
                    "function payoffs(a, b) if a == 'L' then return b, -(b - 0.1)^2 end\n"
                    "return 0.43, -(b - 0.9)^2 end");
    require_json(output, "{'labels': [['L', 'R'], ['0.43']]}");
    require_text(output, "[\"0.5875\", \"0.4125\"]");
}

TEST(the_grids_mixed_equilibrium_is_given_with_its_true_regret) {
    json_t *result = parse(solved(ALL_PAY));
    assert_int_equal(json_array_size(json_object_get(result, "equilibria")), 0);
    const json_t *nearest = json_array_get(json_object_get(result, "near_equilibria"), 0);
    for (size_t player = 0; player < 2; player++) {
        /* The best deviation just outbids one of the other's bids. */
        const json_t *bids = json_array_get(json_object_get(result, "labels"), !player);
        const json_t *shares = json_array_get(json_object_get(nearest, "strategies"), !player);
        double beaten = 0;
        double best = 0;
        for (size_t i = 0; i < json_array_size(bids); i++) {
            beaten += number_at(shares, i);
            best = fmax(best, beaten - number_at(bids, i));
        }
        double gain = best - number_at(json_object_get(nearest, "payoffs"), player);
        require(fabs(number_at(json_object_get(nearest, "gains"), player) - gain) < 1e-4,
                "player %zu gains %g", player, gain);
    }
    json_decref(result);
}

TEST(a_value_that_needs_a_density_is_bounded) {
    if (current_level() == LIGHT)
        skip();
    json_t *result =
        parse(solved(GAME(2, 0, 1, "return (1 + a) * (1 + b) * (1 - a*b) / (1 + a*b)^2")));
    const json_t *bounds = json_object_get(result, "value_bounds");
    assert_true(number_at(bounds, 0) < 4 / M_PI && 4 / M_PI < number_at(bounds, 1));
    json_decref(result);
}

TEST(a_profile_is_tested_over_the_whole_interval) {
    require_json(output_of(tested(COURNOT(10000), "30; 30"), 0),
                 "{'is_equilibrium': true, 'exact': false}");
    require_json(output_of(tested(UNEVEN_COURNOT, "0.3433333; 0.2133333"), 0),
                 "{'is_equilibrium': true}");
    /* These two are equilibria of the grid. */
    require_json(output_of(tested(COURNOT(10000), "0; 83.33333"), 0), "{'is_equilibrium': false}");
    require_json(output_of(tested(BERTRAND(100, 7, 7), "7.5; 7.5"), 0),
                 "{'is_equilibrium': false, 'gains': ['23.125', '23.125']}");
    require_json(output_of(tested(COURNOT(90), "0=1/2, 60=1/2; 30"), 0),
                 "{'labels': [['0', '60', '30'], ['30']], 'gains': ['900', '0'], "
                 "'best_deviations': [2, null]}");
    require_json(output_of(tested(BERTRAND(100, 5, 7), "7; 7"), 0), "{'is_equilibrium': false}");
    require_refusal(tested(COURNOT(90), "30; 300"), "a number from 0 to 90");
    require_refusal(tested(COURNOT(90), "30=1/2; 30"), "sum to 1/2");
}

TEST(what_solve_prints_is_tested_as_it_was_meant) {
    static const char *const scripts[] = {
        COURNOT(90),
        UNEVEN_COURNOT,
        GAME(2, 0, 1, "return (a - b) ^ 2"),
        GAME(2, 0, 1, "return a * b * math.pi + (1 - a) * (1 - b) + (a * a - a) * 9"),
        "function actions(p) return p == 1 and {'hi', 'lo'} or {from = 0, to = 5} end\n"
        "function payoffs(a, b) return a == 'lo' and 1 or 0, -(b - 2) ^ 2 end",
        "function actions(p) return p == 1 and {'hi', 'lo'} or {from = 0, to = 1} end\n"
        "function payoffs(a, b) return a == 'lo' and math.pi * b * b or (1 - b) ^ 2 end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++) {
        char *answers[] = {strdup(solved(scripts[i])), strdup(told(scripts[i]))};
        for (size_t j = 0; j < SADDLE_LENGTH(answers); j++) {
            require_json(output_of(tested(scripts[i], answers[j]), 0), "{'is_equilibrium': true}");
            free(answers[j]);
        }
    }
    const char *one = "{\"strategies\": [[\"1\"], [\"1\"]], \"actions\": [\"30\", \"30\"]}";
    require_json(output_of(tested(COURNOT(90), one), 0), "{'is_equilibrium': true}");
    require_refusal(tested(COURNOT(90), "{\"strategies\": [[1], [1]]}"), "which actions");
    require_json(output_of(tested(scripts[2], "0=0.500100, 1=0.499900; 0.5001"), 0),
                 "{'is_equilibrium': false}");
    require_json(output_of(tested(scripts[2], "0=0.5, 1=0.5; 0.4912345"), 0),
                 "{'is_equilibrium': false}");
    /* Long decimals excuse nothing at a jump. */
    require_json(output_of(tested(ALL_PAY, "0.1234567=1/2, 0.2345678=1/2; 0.1234567"), 0),
                 "{'is_equilibrium': false}");
    require_refusal(tested(ALL_PAY, "{\"equilibria\": []}"), "no equilibrium to test");
    require_refusal(tested(ALL_PAY, "It pays\n  Row  mixes 60 actions from 0 to 1\n"), "cut short");
}

TEST(other_commands_speak_of_the_game_and_not_its_grid) {
    const char *working =
        output_of(saddle_script(COURNOT(10000), "explain", "--format", "text"), 0);
    require_text(working, "against 20   with 35, for 1225");
    require_text(working, "1 pure equilibrium");
    require_text(output_of(saddle_script(COURNOT(90), "explain", "--format", "svg"), 0), "<svg");
    /* No point of this grid has a positive sum. */
    require_json(output_of(saddle_script(COURNOT(1e6), "classify", "--json"), 0),
                 "{'discrete': false, 'sum': 'mixed', 'constant_sum': false}");
    require_json(output_of(saddle_script(
                               GAME(2, 1, 2, "return a / (a + b) * math.pi, b / (a + b) * math.pi"),
                               "classify", "--json"),
                           0),
                 "{'sum': 'positive', 'constant_sum': true}");
    char *grid = strdup(output_of(
        saddle_script(
            "actions = {from = 0, to = 1, steps = 2} function payoffs(a, b) return a - b end",
            "convert", "--format", "nfg"),
        0));
    require_json(output_of(saddle_reading(grid, "solve", "-", "--json"), 0),
                 "{'exact': false, 'complete': false}");
    free(grid);
}

TEST(intervals_that_were_meant_as_lists_are_refused) {
    require_refusal(saddle_script("actions = {from = 0, to = 9, step = 1} payoffs = math.max",
                                  "solve", "--json"),
                    "give a list");
    require_refusal(saddle_script("actions = {from = 1, to = 3, steps = 2} "
                                  "function payoffs(a) return ({4, 5, 6})[a] end",
                                  "solve", "--json"),
                    "give a list");
}

TEST(a_time_limit_stops_the_grid) {
    output_of(saddle_script("actions = {from = 0, to = 1, steps = 3000} function payoffs(a, b) "
                            "return math.sin(a * b * 50), math.cos(a + b * 3) end",
                            "solve", "--time", "0.1s"),
              3);
}

TEST(a_time_limit_stops_the_search) {
    if (current_level() == LIGHT)
        skip();
    const char *slow_between = "actions = {from = 0, to = 1, steps = 1} function payoffs(a, b) "
                               "for i = 1, a % 1 > 0 and 1e5 or 0 do end return a * b, a * b end";
    require_json(output_of(saddle_script(slow_between, "solve", "--time", "1s", "--json"), 3),
                 "{'stopped': true, 'complete': false}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_equilibria_are_found_between_the_points_of_the_grid),
        cmocka_unit_test(the_width_of_the_interval_does_not_matter),
        cmocka_unit_test(several_equilibria_are_all_found),
        cmocka_unit_test(equilibria_are_found_at_jumps_and_kinks),
        cmocka_unit_test(a_price_war_ends_at_cost),
        cmocka_unit_test(payoffs_need_not_be_finite_at_the_edges),
        cmocka_unit_test(a_continuum_is_given_by_its_ends),
        cmocka_unit_test(a_continuum_may_lie_along_a_jump),
        cmocka_unit_test(a_limit_is_not_an_equilibrium),
        cmocka_unit_test(a_price_war_between_unequal_costs_may_have_only_a_limit),
        cmocka_unit_test(a_few_actions_are_mixed_between_the_points_of_the_grid),
        cmocka_unit_test(the_grids_mixed_equilibrium_is_given_with_its_true_regret),
        cmocka_unit_test(a_value_that_needs_a_density_is_bounded),
        cmocka_unit_test(a_profile_is_tested_over_the_whole_interval),
        cmocka_unit_test(what_solve_prints_is_tested_as_it_was_meant),
        cmocka_unit_test(other_commands_speak_of_the_game_and_not_its_grid),
        cmocka_unit_test(intervals_that_were_meant_as_lists_are_refused),
        cmocka_unit_test(a_time_limit_stops_the_grid),
        cmocka_unit_test(a_time_limit_stops_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
