/* Random continuous games, through the library, against plain methods that know their form. */
#include "base/text.h"
#include "support/harness.h"
#include <math.h>

enum { MOST_PLAYERS = 4, MOST_FOUND = 81 };

typedef struct known_equilibria {
    int players, count;
    double actions[MOST_FOUND][MOST_PLAYERS];
} known_equilibria;

static saddle_input *open_script(const char *script) {
    FILE *stream = fmemopen((void *)script, strlen(script), "r");
    saddle_input *input = NULL;
    saddle_error error;
    require(saddle_read(stream, "game.lua", NULL, &input, &error) == SADDLE_OK, "%s",
            error.message);
    fclose(stream);
    return input;
}

static bool is_found(saddle_equilibria *found, const double *actions) {
    const saddle_equilibrium *each = NULL;
    for (size_t i = 0; (each = saddle_equilibria_at(found, i)); i++) {
        bool same = each->regret <= found->tolerance;
        for (int player = 0; player < each->player_count; player++)
            same &= each->action_counts[player] == 1 &&
                    fabs(each->actions[player][0] - actions[player]) <= found->action_tolerance;
        if (same)
            return true;
    }
    return false;
}

static void require_same_equilibria(const char *script, const known_equilibria *known) {
    saddle_input *input = open_script(script);
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(input->matrix, NULL, &found, NULL), SADDLE_OK);
    assert_true(found->continuous && !found->exact && !found->complete);
    require(found->count == (size_t)known->count && found->near_count == 0,
            "%zu equilibria, not %d, in\n%s", found->count, known->count, script);
    for (int i = 0; i < known->count; i++)
        require(is_found(found, known->actions[i]), "(%g, %g, ...) is missing from\n%s",
                known->actions[i][0], known->actions[i][1], script);
    saddle_equilibria_free(found);
    saddle_input_free(input);
}

static double between(uint64_t *seed, double low, double high) {
    return low + random_fraction(seed) * (high - low);
}

/* The dearest firms drop out until the price covers the cost of all the rest. */
static void solve_cournot(double demand, const double *costs, known_equilibria *known) {
    double price = demand;
    for (int active = 1; active <= known->players && costs[active - 1] < price; active++)
        price = (price * active + costs[active - 1]) / (active + 1);
    for (int firm = 0; firm < known->players; firm++)
        known->actions[0][firm] = fmax(0, price - costs[firm]);
    known->count = 1;
}

TEST(cournot_has_its_one_equilibrium_in_any_interval) {
    uint64_t seed = 1;
    for (int trial = 0; trial < trial_count(10); trial++) {
        known_equilibria known = {.players = 2 + trial % 5 / 2};
        double demand = pow(10, between(&seed, -1, 5));
        double costs[MOST_PLAYERS];
        char buffer[1024];
        saddle_text script = {.buffer = buffer, .size = sizeof buffer};
        saddle_text_add(&script,
                        "players = %d actions = {from = 0, to = %.17g, steps = 8} costs = {",
                        known.players, demand * pow(10, between(&seed, 0, 5)));
        for (int firm = 0; firm < known.players; firm++) {
            costs[firm] = (firm ? costs[firm - 1] : 0) + demand * between(&seed, 0.01, 0.25);
            saddle_text_add(&script, "%.17g, ", costs[firm]);
        }
        saddle_text_add(&script,
                        "} function payoffs(a, b, c, d) c, d = c or 0, d or 0\n"
                        "local p = math.max(0, %.17g - a - b - c - d)\n"
                        "return table.unpack({a * (p - costs[1]), b * (p - costs[2]), "
                        "c * (p - (costs[3] or 0)), d * (p - (costs[4] or 0))}, 1, players) end",
                        demand);
        solve_cournot(demand, costs, &known);
        require_same_equilibria(buffer, &known);
    }
}

/* Each player wants to be at a wave of the other's action. */
typedef struct wave {
    double level, height, frequency, phase;
} wave;

static double follow(const wave *shape, double other) {
    return fmin(
        1, fmax(0, shape->level + shape->height * sin(shape->frequency * other + shape->phase)));
}

static bool overshoots(const wave *waves, double action) {
    return follow(waves, follow(waves + 1, action)) > action;
}

/* The equilibria are where the response to the response to an action is that action. */
static void scan_waves(const wave *waves, known_equilibria *known) {
    enum { STEPS = 100000 };
    for (int i = -1; i < STEPS; i++) {
        double low = (double)i / STEPS;
        double high = (double)(i + 1) / STEPS;
        bool rises = overshoots(waves, low);
        if (rises == overshoots(waves, high))
            continue;
        while (high - low > 1e-14)
            *(overshoots(waves, (low + high) / 2) == rises ? &low : &high) = (low + high) / 2;
        known->actions[known->count][0] = high;
        known->actions[known->count++][1] = follow(waves + 1, high);
    }
}

TEST(every_crossing_of_two_best_responses_is_found) {
    uint64_t seed = 2;
    for (int trial = 0; trial < trial_count(10); trial++) {
        wave waves[2];
        char buffer[1024];
        saddle_text script = {.buffer = buffer, .size = sizeof buffer};
        saddle_text_add(&script, "actions = {from = 0, to = 1} function payoffs(a, b) return ");
        for (int player = 0; player < 2; player++) {
            wave *shape = waves + player;
            shape->level = between(&seed, 0.2, 0.8);
            shape->height = between(&seed, 0.2, 0.7);
            shape->frequency = between(&seed, 1, 12);
            shape->phase = between(&seed, 0, 6);
            /* Every other game has a kink at each peak. */
            saddle_text_add(&script,
                            "-math.abs(%c - %.17g - %.17g * math.sin(%.17g * %c + %.17g))^%d%s",
                            "ab"[player], shape -> level, shape -> height, shape -> frequency,
                            "ba"[player], shape -> phase, 1 + trial % 2, player ? " end" : ", ");
        }
        known_equilibria known = {.players = 2};
        scan_waves(waves, &known);
        require_same_equilibria(buffer, &known);
    }
}

TEST(the_table_has_the_nearest_points_of_the_grid) {
    saddle_input *input =
        open_script("actions = {from = 0, to = 1, steps = 10} "
                    "function payoffs(a, b) return -(a - 0.32)^2, -(b - 0.68)^2 end");
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(input->matrix, NULL, &found, NULL), SADDLE_OK);
    const saddle_equilibrium *first = saddle_equilibria_at(found, 0);
    assert_true(found->pure_count == 1 && found->pure[0] == 3 && found->pure[1] == 7);
    assert_true(first->lengths[1] == 11 && first->strategies[1][7].value == 1);
    assert_true(first->actions[1][0] == 0.68 && first->probabilities[1][0] == 1);
    assert_null(saddle_equilibria_near_at(found, 0));
    saddle_equilibria_free(found);
    saddle_input_free(input);

    input = open_script("players = 1 actions = {from = 0, to = 1} "
                        "function payoffs(a) return a < 0.5 and a or 0 end");
    assert_int_equal(saddle_matrix_equilibria(input->matrix, NULL, &found, NULL), SADDLE_OK);
    assert_null(saddle_equilibria_at(found, 0));
    first = saddle_equilibria_near_at(found, 0);
    assert_true(first->actions[0][0] < 0.5 && first->actions[0][0] > 0.5 - 1e-12);
    saddle_equilibria_free(found);
    saddle_input_free(input);
}

static bool stop_at_a_find(void *context, const saddle_equilibria_progress *progress) {
    (void)context;
    return progress->found == 0;
}

TEST(a_stopped_search_lists_what_it_had_checked) {
    saddle_input *input =
        open_script("actions = {from = 0, to = 1, steps = 4} function payoffs(a, b) "
                    "for i = 1, 200 do end return -(a - 0.31)^2, -(b - a)^2 end");
    saddle_equilibria_options options = {
        .size = sizeof options, .wanted = SADDLE_WANTED_ALL, .on_progress = stop_at_a_find};
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(input->matrix, &options, &found, NULL), SADDLE_OK);
    assert_true(found->stopped && found->count == 1);
    assert_true(saddle_equilibria_at(found, 0)->actions[1][0] == 0.31);
    saddle_equilibria_free(found);
    saddle_input_free(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cournot_has_its_one_equilibrium_in_any_interval),
        cmocka_unit_test(every_crossing_of_two_best_responses_is_found),
        cmocka_unit_test(the_table_has_the_nearest_points_of_the_grid),
        cmocka_unit_test(a_stopped_search_lists_what_it_had_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
