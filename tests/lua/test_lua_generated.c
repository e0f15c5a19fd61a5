/* Generated scripts, against the stock Lua interpreter: every line of play must end as it does
 * there, and the solver must find the same value. */
#include "generators.h"
#include "support/folder.h"

static void add_margins(const saddle_game *game, const void *state, FILE *margins) {
    const saddle_rules *rules = game->rules;
    if (rules->turn(game, state) == SADDLE_GAME_OVER) {
        fprintf(margins, "%d\n", rules->payoff(game, state, 0));
        return;
    }
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    void *next = malloc(saddle_state_stride(game));
    for (int i = 0, count = rules->moves(game, state, moves); i < count; i++) {
        rules->play(game, state, moves[i], next);
        add_margins(game, next, margins);
    }
    free(next);
    free(moves);
}

/* What the oracle would print, or NULL if the rules were stopped. */
static char *our_reading(int threads, saddle_error *error) {
    saddle_input *input = open_input("game.lua");
    if (saddle_game_status(input->game, error) != SADDLE_OK) {
        saddle_input_free(input);
        return NULL;
    }
    saddle_position *start = open_position(input->game, NULL);
    saddle_solver *solver = open_solver(input->game, 1 << 20, threads);
    capture margins;
    add_margins(input->game, start->state, capture_start(&margins));
    const saddle_solution *solution = NULL;
    saddle_status status = saddle_solve(solver, start, NULL, &solution, error);
    if (status == SADDLE_OK)
        fprintf(margins.stream, "%d\n", (int)solution->verdict->payoff.lower);
    char *text = capture_end(&margins, SADDLE_OK, NULL);
    saddle_solver_free(solver);
    saddle_position_free(start);
    saddle_input_free(input);
    if (status == SADDLE_OK)
        return text;
    free(text);
    return NULL;
}

/* Returns whether the rules were stopped. */
static bool compare(const char *generator, int seed, const char *option) {
    const char *arguments = generate_game(generator, seed, option);
    const char *expected = output_of(
        shell_run("", "lua5.4 \"$1\" game.lua", SOURCE_FOLDER "/tests/lua/oracle.lua"), 0);
    saddle_error error;
    char *found = our_reading(1 + seed % 2, &error);
    require(found || (strcmp(option, "leak") == 0 && strstr(error.message, "outside the state")),
            "%s: %s", arguments, error.message);
    require(!found || strcmp(found, expected) == 0, "%s: Lua gives\n%sbut we give\n%s", arguments,
            expected, found);
    free(found);
    return !found;
}

TEST(a_script_means_what_it_means_in_lua) {
    for (int seed = 0; seed < trial_count(150); seed++)
        compare("generate.lua", seed, "");
}

TEST(the_whole_language_means_what_it_means_in_lua) {
    for (int seed = 0; seed < trial_count(50); seed++)
        compare("generate_code.lua", seed, "stock");
}

TEST(rules_that_depend_on_changes_outside_the_state_are_stopped) {
    int stopped = 0;
    int count = trial_count(60);
    for (int seed = 0; seed < count; seed++)
        stopped += compare("generate.lua", seed, "leak");
    assert_true(stopped > count / 2);
}

int main(void) {
    if (!has_stock_lua())
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        folder_test(a_script_means_what_it_means_in_lua),
        folder_test(the_whole_language_means_what_it_means_in_lua),
        folder_test(rules_that_depend_on_changes_outside_the_state_are_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
