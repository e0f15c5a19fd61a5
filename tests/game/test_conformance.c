/* One test of the rules interface, run on every built-in game. */
#include "game/key.h"
#include "support/minimax.h"

static const char *const instances[] = {
    "nim:3,4,5",    "nim:1,0,6,6,misere", "nim:9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9",
    "tictactoe",    "mnk:4,4,3",          "mnk:5,4,4",
    "mnk:1,7,2",    "mnk:3,2,1",          "mnk:2,2,3",
    "mnk:8,8,8",    "mnk:9,8,7",          "mnk:19,4,9",
    "connect4",     "connect4:4x4",       "connect4:5x5",
    "connect4:6x5", "connect4:8x7",       "connect4:4x15",
    "connect4:1x5", "connect4:15x1",      "connect4:3x3",
    "connect4:9x7", "connect4:11x5",      "connect4:6x11",
    "kalah:3,3",    "kalah:6,4",          "kalah:4,3,empty-capture",
    "kalah:1,4",    "kalah:9,5",          "kalah:2,40",
    "othello:4",    "othello:6",          "othello",
};

typedef struct subject {
    saddle_game *game;
    const saddle_rules *rules;
    minimax *oracle;
    saddle_solver *solver;
    uint64_t seed;
    int solved;
} subject;

static void check_key_fits(const saddle_game *game, const void *state, int bits,
                           void (*write)(const saddle_game *, const void *, uint64_t *)) {
    uint64_t keys[2][SADDLE_MAX_KEY_WORDS + 1];
    int words = key_words(bits);
    for (int i = 0; i < 2; i++) {
        memset(keys[i], i ? 0xff : 0, sizeof keys[i]);
        write(game, state, keys[i]);
        assert_true(keys[i][words] == (i ? UINT64_MAX : 0));
    }
    assert_true(key_equal(keys[0], keys[1], words));
    assert_true(keys[0][words - 1] <= bits_low(bits - 64 * (words - 1)));
}

static void describe(const saddle_game *game, const void *state, char *text, size_t size) {
    saddle_text drawing = {.size = size};
    drawing.buffer = text;
    saddle_text_add(&drawing, "%d\n", game->rules->turn(game, state));
    game->notation->draw(game, state, &drawing);
}

/* Two states have the same key exactly when they look the same. */
static void check_identity(const saddle_game *game, const void *a, const void *b) {
    uint64_t keys[2][SADDLE_MAX_KEY_WORDS];
    char looks[2][2048];
    game->rules->key(game, a, keys[0]);
    game->rules->key(game, b, keys[1]);
    describe(game, a, looks[0], sizeof looks[0]);
    describe(game, b, looks[1], sizeof looks[1]);
    assert_int_equal(key_equal(keys[0], keys[1], key_words(game->shape.key_bits)),
                     strcmp(looks[0], looks[1]) == 0);
}

static void check_rules(subject *it, const void *state) {
    const saddle_game *game = it->game;
    saddle_move moves[MOST_MOVES];
    int count = it->rules->moves(game, state, moves);
    assert_in_range(count, 1, game->shape.max_moves);
    for (int i = 0; i < count; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        size_t length = 0;
        saddle_move read = 0;
        saddle_name_move(game, state, moves[i], name);
        assert_int_equal(game->notation->read_move(game, state, name, &length, &read, NULL),
                         SADDLE_READ_OK);
        assert_int_equal(read, moves[i]);
        assert_int_equal(length, strlen(name));
        assert_true(length == 1 || !game->one_character_moves);
    }

    any_state before;
    any_state next[2];
    memcpy(&before, state, game->shape.state_size);
    for (int i = 0; i < 2; i++) {
        memset(&next[i], i ? 0xff : 0, sizeof next[i]);
        it->rules->play(game, state, moves[random_below(&it->seed, count)], &next[i]);
    }
    assert_memory_equal(&before, state, game->shape.state_size);
    check_identity(game, &next[0], &next[1]);
    check_identity(game, state, &next[0]);
    check_key_fits(game, state, game->shape.key_bits, it->rules->key);
    if (it->rules->value_key)
        check_key_fits(game, state, game->shape.value_key_bits, it->rules->value_key);
}

static void check_knowledge(subject *it, const void *state) {
    const saddle_game *game = it->game;
    int player = it->rules->turn(game, state);
    int score = minimax_score(it->oracle, state, player);
    int limit = game->shape.score_limit;
    assert_true(abs(score) <= limit - it->rules->win_draw_loss);
    for (int goal = 1 - limit; it->rules->bounds && goal <= limit; goal++) {
        saddle_bounds bounds = it->rules->bounds(game, state, goal);
        require(bounds.lower <= score && score <= bounds.upper, "%s: %d is not from %d to %d",
                game->name, score, bounds.lower, bounds.upper);
    }
    if (it->rules->candidates) {
        saddle_move moves[MOST_MOVES];
        int best = -limit;
        for (int i = it->rules->candidates(game, state, moves) - 1; i >= 0; i--)
            best = int_max(best, minimax_move_score(it->oracle, state, moves[i]));
        assert_int_equal(best, score);
    }
    if (it->rules->canonical) {
        any_state image;
        any_state again;
        it->rules->canonical(game, state, &image);
        it->rules->canonical(game, &image, &again);
        check_identity(game, &image, &again);
        assert_int_equal(minimax_score(it->oracle, &image, player), score);
    }
}

static void check_solutions(subject *it, const saddle_position *position) {
    saddle_solve_options asked = {.all_moves = true};
    minimax_check(it->oracle, position, &asked, solve(it->solver, position, asked));

    const saddle_engine *compiled = it->game->engine;
    saddle_rules fewer =
        rules_with_hooks(*it->rules, WITH_KEY | ((unsigned)random_next(&it->seed) & ALL_HOOKS));
    use_rules(it->game, &fewer);
    saddle_solver *solver = open_solver(it->game, 1 << 16, 1);
    minimax_check(it->oracle, position, &asked, solve(solver, position, asked));
    saddle_solver_free(solver);
    it->game->rules = it->rules;
    it->game->engine = compiled;
    it->solved++;
}

/* A random move, but if there is a choice, not one that lets the game end early. */
static void play_on(subject *it, saddle_position *position) {
    const saddle_game *game = it->game;
    saddle_move moves[MOST_MOVES];
    saddle_move replies[MOST_MOVES];
    int count = it->rules->moves(game, position->state, moves);
    any_state next;
    for (int tries = 0, ends = 1; ends && tries < 12; tries++) {
        it->rules->play(game, position->state, moves[random_below(&it->seed, count)], &next);
        ends = it->rules->turn(game, &next) == SADDLE_GAME_OVER;
        for (int i = ends ? 0 : it->rules->moves(game, &next, replies); i > 0 && !ends; i--) {
            any_state after;
            it->rules->play(game, &next, replies[i - 1], &after);
            ends = it->rules->turn(game, &after) == SADDLE_GAME_OVER;
        }
    }
    memcpy(position->state, &next, game->shape.state_size);
}

/* Plays a game, and then works back from its end for as long as minimax can keep up. */
static void check_one_game(subject *it) {
    enum { MOST_PLIES = 1024 };
    static any_state line[MOST_PLIES];
    const saddle_game *game = it->game;
    saddle_position *position = open_position(game, NULL);
    int plies = 0;
    for (; !saddle_position_is_over(position); plies++) {
        require(plies < MOST_PLIES, "%s does not end", game->name);
        memcpy(&line[plies], position->state, game->shape.state_size);
        check_rules(it, position->state);
        play_on(it, position);
    }
    int payoff = it->rules->payoff(game, position->state, 0);
    assert_int_equal(it->rules->payoff(game, position->state, 1), -payoff);
    assert_true(it->rules->win_draw_loss ? abs(payoff) <= 1 && plies < game->shape.score_limit
                                         : abs(payoff) <= game->shape.score_limit);

    it->oracle = minimax_new(game);
    long budget = BY_LEVEL(300, 5000, 5000);
    while (plies-- > 0 && minimax_is_affordable(it->oracle, &line[plies], budget)) {
        memcpy(position->state, &line[plies], game->shape.state_size);
        position->player = it->rules->turn(game, position->state);
        check_knowledge(it, position->state);
        check_solutions(it, position);
    }
    minimax_free(it->oracle);
    saddle_position_free(position);
}

static void conforms(void **name) {
    subject it = {.game = open_game(*name), .seed = 1};
    it.rules = it.game->rules;
    it.solver = open_solver(it.game, 0, 1);
    /* On a large board, many games end too early for minimax to follow. */
    int games = trial_count(30);
    for (int played = 0; played < games || (it.solved == 0 && played < 1000); played++)
        check_one_game(&it);
    assert_true(it.solved > 0);
    saddle_solver_free(it.solver);
    saddle_game_free(it.game);
}

TEST(every_built_in_game_is_listed_here) {
    const saddle_builtin *builtin = NULL;
    for (size_t i = 0; (builtin = saddle_builtin_at(i)); i++) {
        bool listed = false;
        for (size_t j = 0; j < SADDLE_LENGTH(instances); j++)
            listed |= strncmp(instances[j], builtin->name, strlen(builtin->name)) == 0;
        saddle_game *game = open_game(builtin->example);
        /* Minimax cannot follow the others: see test_check, test_graph and test_chess_rules. */
        require(listed || game->rules->intractable || !rules_are_combinatorial(game->rules),
                "%s has no conformance test", builtin->name);
        saddle_game_free(game);
    }
}

int main(void) {
    struct CMUnitTest tests[SADDLE_LENGTH(instances) + 1] = {
        cmocka_unit_test(every_built_in_game_is_listed_here)};
    for (size_t i = 0; i < SADDLE_LENGTH(instances); i++)
        tests[i + 1] = (struct CMUnitTest){
            .name = instances[i], .test_func = conforms, .initial_state = (void *)instances[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
