/* Views and joint turns in C, through the typed interface. */
#include "support/harness.h"
#include <math.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters): the interface fixes them

/* Ann draws a high or a low card. Both then choose at once: she stakes 1 or 2, and Bob guesses the
 * card. He wins the stake if he is right, and else loses it, twice over for a high card. */
typedef struct deal {
    int card, stake, guess;
} deal;

enum { NOT_YET = -1 };

static void start(const saddle_game *game, void *state) {
    *(deal *)state = (deal){NOT_YET, NOT_YET, NOT_YET};
}

static int turn(const saddle_game *game, const void *state) {
    const deal *now = state;
    return now->card == NOT_YET    ? SADDLE_CHANCE
           : now->stake == NOT_YET ? SADDLE_TOGETHER
                                   : SADDLE_GAME_OVER;
}

static int cards(const saddle_game *game, const void *state, saddle_move *moves) {
    moves[0] = 0;
    moves[1] = 1;
    return 2;
}

static void draw_card(const saddle_game *game, const void *state, saddle_move move, void *next) {
    *(deal *)next = (deal){(int)move, NOT_YET, NOT_YET};
}

static int weight(const saddle_game *game, const void *state, saddle_move move) {
    return 1;
}

static unsigned movers(const saddle_game *game, const void *state) {
    return 3;
}

static int moves_for(const saddle_game *game, const void *state, int player, saddle_move *moves) {
    moves[0] = player == 0;
    moves[1] = moves[0] + 1;
    return 2;
}

static void play_together(const saddle_game *game, const void *state, const saddle_move *moves,
                          void *next) {
    *(deal *)next = (deal){((const deal *)state)->card, (int)moves[0], (int)moves[1]};
}

static int payoff(const saddle_game *game, const void *state, int player) {
    const deal *end = state;
    int won = end->stake * (end->guess == end->card ? -1 : 1 + end->card);
    return player ? -won : won;
}

static size_t view(const saddle_game *game, const void *state, int player, char *seen) {
    int card = ((const deal *)state)->card;
    return (size_t)sprintf(seen, "%s",
                           card == NOT_YET ? ""
                           : player        ? "dealt"
                           : card          ? "high"
                                           : "low");
}
// NOLINTEND(misc-unused-parameters)

static const saddle_rules open_rules = {.size = sizeof(saddle_rules),
                                        .start = start,
                                        .turn = turn,
                                        .moves = cards,
                                        .play = draw_card,
                                        .payoff = payoff,
                                        .chance = true,
                                        .weight = weight,
                                        .movers = movers,
                                        .moves_for = moves_for,
                                        .play_together = play_together};

static saddle_game *new_game(bool hides_card) {
    static saddle_rules rules;
    static const saddle_game_spec spec = {.size = sizeof spec,
                                          .name = "Stakes",
                                          .rules = &rules,
                                          .state_size = sizeof(deal),
                                          .max_moves = 2};
    rules = open_rules;
    rules.view = hides_card ? view : NULL;
    saddle_game *game = NULL;
    saddle_error error;
    require(saddle_game_new(&spec, &game, &error) == SADDLE_OK, "%s", error.message);
    return game;
}

static void require_value(bool hides_card, const char *value, double near) {
    saddle_game *game = new_game(hides_card);
    saddle_position *position = open_position(game, NULL);
    saddle_equilibria *found = NULL;
    saddle_error error;
    assert_int_equal(saddle_game_equilibria(position, NULL, &found, &error), SADDLE_OK);
    assert_true(found->exact);
    assert_string_equal(saddle_equilibria_at(found, 0)->payoffs[0].text, value);
    saddle_equilibria_free(found);
    saddle_equilibria_options rough = {.size = sizeof rough, .gap = 1e-4};
    assert_int_equal(saddle_game_equilibria(position, &rough, &found, &error), SADDLE_OK);
    assert_true(found->value_bounds[0] <= near && near <= found->value_bounds[1]);
    assert_true(found->value_bounds[1] - found->value_bounds[0] <= 1e-4);
    saddle_equilibria_free(found);
    saddle_position_free(position);
    saddle_game_free(game);
}

/* Face up, Bob is always right. Face down, he guesses high two times in three: Ann then makes
 * nothing of a high card, and 1/3 for each unit that she stakes on a low one. */
TEST(the_value_depends_on_what_is_seen) {
    require_value(false, "-1", -1);
    require_value(true, "1/3", 1.0 / 3);
}

TEST(a_joint_turn_shows_nothing_until_it_is_whole) {
    saddle_game *game = new_game(true);
    assert_true(saddle_game_has_views(game));
    saddle_position *position = open_position(game, "1 2");
    assert_int_equal(saddle_position_player(position), 1);
    assert_int_equal(saddle_position_movers(position), 3);
    char seen[64];
    saddle_position_view(position, 0, seen, sizeof seen);
    require_text(seen, "high");
    saddle_position_view(position, 1, seen, sizeof seen);
    require_text(seen, "dealt");
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(opponents_share_a_strategy) {
    saddle_game *game = new_game(true);
    saddle_strategy *strategy = NULL;
    saddle_error error;
    assert_int_equal(saddle_strategy_new(game, NULL, &strategy, &error), SADDLE_OK);
    assert_true(saddle_strategy_gap(strategy) < 1e-3);
    saddle_opponent_options options = {.size = sizeof options, .strategy = strategy};
    saddle_opponent *opponent = NULL;
    assert_int_equal(saddle_opponent_new(game, &options, &opponent, &error), SADDLE_OK);
    saddle_position *position = open_position(game, "0 1");
    enum { DRAWS = 3000 };
    int high = 0;
    for (int i = 0; i < DRAWS; i++) {
        const saddle_advice *advice = think(opponent, position, (saddle_budget){.nodes = 1});
        assert_true(fabs(advice->probabilities[1] - 2.0 / 3) < 0.01);
        high += advice->move == 1;
    }
    assert_in_range(high, 1900, 2100);
    saddle_position_free(position);
    saddle_opponent_free(opponent);
    saddle_strategy_free(strategy);
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_value_depends_on_what_is_seen),
        cmocka_unit_test(a_joint_turn_shows_nothing_until_it_is_whole),
        cmocka_unit_test(opponents_share_a_strategy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
