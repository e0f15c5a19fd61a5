/* solve and classify, on a game whose positions repeat. */
#include "support/program.h"
#include <math.h>

static double pig_chance(const char *game) {
    json_t *result = json_loads(output_of(saddle("solve", game, "--json"), 0), 0, NULL);
    const char *text =
        json_string_value(json_array_get(json_object_get(result, "win_probabilities"), 0));
    require(text, "no chance of winning");
    double chance = strtod(text, NULL);
    assert_true(fabs(strtod(json_string_value(json_object_get(result, "value")), NULL) -
                     (2 * chance - 1)) < 1e-9);
    assert_true(json_is_false(json_object_get(result, "exact")));
    json_decref(result);
    return chance;
}

TEST(pig_has_its_known_values) {
    assert_true(fabs(pig_chance("pig:10") - 0.709424323) < 1e-9);
    assert_true(fabs(pig_chance("pig:20") - 0.615558550) < 1e-9);
    /* With a goal of 2, the first to roll anything but a 1 wins. */
    assert_true(fabs(pig_chance("pig:2") - 6.0 / 7) < 1e-9);
    if (current_level() > LIGHT)
        require_text(output_of(saddle("solve", "pig:100"), 0),
                     "First wins with probability 0.530592725\n");
    require_json(output_of(saddle("solve", "pig:10", "--moves", "roll", "--json"), 0),
                 "{'to_move': null, 'best_move': null, 'proven': true}");
    require_json(
        output_of(saddle("classify", "pig", "--json"), 0),
        "{'finite': false, 'deterministic': false, 'sum': 'zero', 'method': 'value-iteration'}");
}

TEST(a_graph_that_is_stopped_claims_nothing) {
    require_json(output_of(saddle("solve", "pig", "--memory", "1M", "--json"), 3),
                 "{'proven': false, 'value': null, 'payoff_bounds': [['-1', '1'], ['-1', '1']]}");
    require_text(output_of(saddle("solve", "pig", "--memory", "1M"), 3),
                 "more than --memory allows");
    require_json(output_of(saddle("solve", "pig:1000", "--time", "20ms", "--json"), 3),
                 "{'proven': false}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pig_has_its_known_values),
        cmocka_unit_test(a_graph_that_is_stopped_claims_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
