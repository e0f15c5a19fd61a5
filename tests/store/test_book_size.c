/* A book that is too large is refused before it is listed, and one that fits is not. */
#include "support/harness.h"

enum { MOST_LISTED = 400 * 1000 };

static bool lists_few(void *context, const saddle_solution *so_far) {
    uint64_t *listed = context;
    *listed = so_far->jobs ? so_far->jobs->positions : 0;
    return *listed < MOST_LISTED;
}

static saddle_status begin_book(const char *name, int depth, uint64_t *listed,
                                saddle_error *error) {
    saddle_game *game = open_game(name);
    saddle_position *position = open_position(game, NULL);
    saddle_solver_options kept = {.size = sizeof kept, .memory = 1 << 20};
    assert_int_equal(saddle_store_open(game, NULL, NULL, &kept.store, NULL), SADDLE_OK);
    saddle_solver *solver = NULL;
    assert_int_equal(saddle_solver_new(game, &kept, &solver, NULL), SADDLE_OK);
    saddle_solve_options options = {
        .size = sizeof options, .book_depth = depth, .on_progress = lists_few, .context = listed};
    const saddle_solution *solution = NULL;
    saddle_status status = saddle_solve(solver, position, &options, &solution, error);
    saddle_solver_free(solver);
    saddle_store_free(kept.store);
    saddle_position_free(position);
    saddle_game_free(game);
    return status;
}

TEST(a_book_far_past_the_limit_is_refused_unlisted) {
    const char *const games[] = {"connect4", "othello", "kalah"};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        uint64_t listed = 0;
        saddle_error error;
        assert_int_equal(begin_book(games[i], 30, &listed, &error), SADDLE_BAD_INPUT);
        require_text(error.message, "at most 10 million positions");
        assert_in_range(listed, 0, MOST_LISTED / 10);
    }
}

/* The first has 9.2 million positions, and the second is a whole game. */
TEST(a_book_within_the_limit_is_begun) {
    const char *const games[] = {"connect4", "connect4:5x4"};
    const int depths[] = {12, 4000};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        uint64_t listed = 0;
        assert_int_equal(begin_book(games[i], depths[i], &listed, NULL), SADDLE_OK);
        assert_true(listed >= MOST_LISTED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_book_far_past_the_limit_is_refused_unlisted),
        cmocka_unit_test(a_book_within_the_limit_is_begun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
