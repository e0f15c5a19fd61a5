/* The odds of chance, in a built-in game, a script and a game in C. */
#include "support/folder.h"
#include "support/graph_game.h"

static void require_odds(const saddle_game *game, const char *moves, const char *expected) {
    saddle_position *position = open_position(game, moves);
    saddle_odds *odds = NULL;
    saddle_error error;
    char buffer[256];
    saddle_text text = {.buffer = buffer, .size = sizeof buffer};
    if (saddle_position_odds(position, &odds, &error) != SADDLE_OK)
        saddle_text_add(&text, "%s", error.message);
    for (size_t i = 0; odds && i < odds->count; i++)
        saddle_text_add(&text, "%s:%d/%d ", odds->names[i], odds->weights[i], odds->total);
    assert_string_equal(buffer, expected);
    saddle_odds_free(odds);
    saddle_position_free(position);
}

TEST(chance_gives_its_exact_odds) {
    saddle_game *game = open_game("pig:20");
    require_odds(game, "roll", "1:1/6 2:1/6 3:1/6 4:1/6 5:1/6 6:1/6 ");
    require_odds(game, NULL, "it is not chance's turn, so there are no odds");
    saddle_game_free(game);

    saddle_input *input = open_input(file_with(
        "sky.lua",
        "start = {}; function turn(s) return not s.sky and 'chance' or nil end\n"
        "function outcomes() return {'sun', 'rain', 'frogs', 'fog', 'sun'}, {1/3, 1/4, 0, 1/6, "
        "1/4} end\n"
        "function moves() end; function play(s, m) s.sky = m end; function winner() end"));
    require_odds(input->game, NULL, "sun:7/12 rain:3/12 fog:2/12 ");
    require_odds(input->game, "fog", "it is not chance's turn, so there are no odds");
    saddle_input_free(input);

    graph_game *made = graph_game_new((graph_kind){.layers = 3, .chance = true}, 1);
    made->nodes[0] = (game_node){SADDLE_CHANCE, 2, {10, 11}, {INT32_MAX - 1, 1}, 0, {0}, {0}};
    require_odds(made->game, NULL, "0:2147483646/2147483647 1:1/2147483647 ");
    for (int weight = 0; weight <= 2; weight += 2) {
        made->nodes[0].weights[1] = weight;
        require_odds(
            made->game, NULL,
            "the game gives an outcome a weight below 1, or weights that sum to 2^31 or more");
    }
    graph_game_free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(chance_gives_its_exact_odds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
