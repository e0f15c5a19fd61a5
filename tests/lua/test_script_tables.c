/* How a script's floating-point payoffs become fractions, and what may be said of inexact ones. */
#include "support/program.h"

/* One player chooses among these payoffs. */
static const char *choose_among(const char *payoffs) {
    char script[256];
    snprintf(
        script, sizeof script,
        "players = 1 local paid = {%s} actions = {} for i in ipairs(paid) do actions[i] = i end\n"
        "function payoffs(a) return paid[a] end",
        payoffs);
    return output_of(saddle_script(script, "solve", "--json"), 0);
}

TEST(numbers_that_are_meant_as_fractions_are_exact) {
    static const char *const cases[][2] = {
        {"1 / 3", "1/3"},
        {"0.1 * 3", "3/10"},
        {"1 - 0.95", "1/20"},
        {"0.123456789", "123456789/1000000000"},
        {"1e-15, -1", "1/1000000000000000"},
        {"1e12 + 0.5, 1e12", "2000000000001/2"},
        {"1 << 60, (1 << 60) + 1", "1152921504606846977"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        char payoff[64];
        snprintf(payoff, sizeof payoff, "\"payoffs\": [\"%s\"]", cases[i][1]);
        const char *output = choose_among(cases[i][0]);
        require_json(output, "{'exact': true, 'complete': true}");
        require_text(output, payoff);
    }
}

TEST(nothing_is_exact_or_complete_after_rounding) {
    static const char *const cases[] = {"2 ^ 0.5",  "1, 1 + 1e-14",  "1, 1 + 2 ^ -52", "1 + 1e-14",
                                        "1e16 + 1", "1 - 0.9 - 0.1", "0.3, 0.1 * 3",   "1e14 / 3"};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_json(choose_among(cases[i]), "{'exact': false, 'complete': false}");
}

TEST(rounding_keeps_large_and_small_payoffs_apart) {
    require_json(choose_among("1e14 + 0.25, 1e14 + 0.5, 1e14"), "{'pure_equilibria': [[1]]}");
    require_json(choose_among("math.exp(-50), math.exp(-49), 0"), "{'pure_equilibria': [[1]]}");
    require_json(choose_among("0, 0.1 + 0.2 - 0.3, -1"), "{'pure_equilibria': [[0], [1]]}");
}

TEST(a_list_of_actions_needs_finite_payoffs) {
    require_refusal(saddle_script("actions = {0, 1} function payoffs(a) return math.log(a) end",
                                  "solve", "--json"),
                    "must give finite numbers, but gave -inf (with the actions 0, 0)");
}

TEST(estimates_in_a_tree_give_no_complete_list_and_no_duality_gap) {
    const char *tree = "max\n a -> min <s> [x -> ~1, y -> 0]\n b -> min <s> [x -> 0, y -> ~1]\n";
    require_json(output_of(saddle_reading(tree, "solve", "-", "--json"), 0),
                 "{'value': '0.5', 'exact': false, 'complete': false, 'gap': null}");
    require_text(output_of(saddle_reading(tree, "solve", "-"), 0), "Value: about 0.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_that_are_meant_as_fractions_are_exact),
        cmocka_unit_test(nothing_is_exact_or_complete_after_rounding),
        cmocka_unit_test(rounding_keeps_large_and_small_payoffs_apart),
        cmocka_unit_test(a_list_of_actions_needs_finite_payoffs),
        cmocka_unit_test(estimates_in_a_tree_give_no_complete_list_and_no_duality_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
