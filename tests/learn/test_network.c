/* Networks: their arithmetic, their file, and that no network can change an answer. */
#include "base/embedded_file.h"
#include "eval/network/format.h"
#include "eval/network/inference.h"
#include "learn/network/survey.h"
#include "support/graph_game.h"
#include "support/random_game.h"

typedef enum filling { MILD, ANY, EXTREME, FILLINGS } filling;

static bool look_briefly(const saddle_watch *watch) {
    (void)watch;
    return false;
}

static saddle_weights *random_network(const saddle_game *game, filling kind, uint64_t seed) {
    saddle_watch watch = {.timer = saddle_timer_start(0), .report = look_briefly};
    saddle_weights *weights = NULL;
    saddle_error error;
    require(saddle_network_for_game(game, seed, &watch, &weights, &error) == SADDLE_OK, "%s",
            error.message);
    int16_t *values = (void *)weights->network->rows;
    for (size_t i = 0; i < weights->network->size; i++) {
        int any = random_below(&seed, 1 << 16) + INT16_MIN;
        values[i] = (int16_t)(kind == MILD  ? any / 256
                              : kind == ANY ? any
                              : any < 0     ? INT16_MIN
                                            : INT16_MAX);
    }
    return weights;
}

static void compare_evaluators(const saddle_game *game, filling kind, uint64_t seed) {
    saddle_weights *weights = random_network(game, kind, seed);
    saddle_evaluator *fast = NULL;
    assert_true(saddle_evaluator_for(weights, &fast));
    void *room = aligned_alloc(EVALUATOR_ALIGNMENT, saddle_evaluator_size(weights));
    saddle_position *position = open_position(game, NULL);
    for (int ply = 0; ply < 60 && !saddle_position_is_over(position); ply++) {
        saddle_evaluator *plain =
            saddle_evaluator_init(room, weights->network, &saddle_portable_layers);
        int turn = game->rules->turn(game, position->state);
        double sums[2][SADDLE_MAX_PLAYERS] = {{0}};
        int merits[2][3] = {{0}};
        for (int i = 0; i < 2; i++) {
            saddle_evaluator *own = i ? plain : fast;
            own->measure(own, position->state, turn, sums[i]);
            if (turn >= 0)
                own->rank(own, position->state, turn, (const saddle_move[]){0, 1, 77}, 3,
                          merits[i]);
        }
        assert_memory_equal(sums[0], sums[1], sizeof sums[0]);
        assert_memory_equal(merits[0], merits[1], sizeof merits[0]);
        play_random_move(position, &seed);
    }
    saddle_position_free(position);
    free(room);
    free(fast);
    saddle_weights_free(weights);
}

TEST(incremental_vector_code_equals_portable_code_from_scratch) {
    const char *const names[] = {"connect4", "othello", "kalah", "pig:30", "nim:5,9,200", "chess"};
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i]);
        for (filling kind = 0; kind < FILLINGS; kind++)
            compare_evaluators(game, kind, i);
        saddle_game_free(game);
    }
}

/* A state whose cells and turn are the image of another's. */
static bool is_image(const saddle_game *game, int symmetry, const void *state, const void *image) {
    unsigned char rooms[2][MOST_CELLS];
    const unsigned char *cells = game_read_cells(game, state, rooms[0]);
    const unsigned char *images = game_read_cells(game, image, rooms[1]);
    for (int cell = 0; cell < game_cell_count(game); cell++) {
        int mapped[] = {cell, cells[cell]};
        game->cells.symmetries.map_cell(game, symmetry, mapped, mapped + 1);
        if (images[mapped[0]] != mapped[1])
            return false;
    }
    int turn = game->rules->turn(game, state);
    return game->rules->turn(game, image) == (turn < 0 ? turn : turn ^ symmetry % 2);
}

static void require_same_outlook(saddle_evaluator *evaluator, const saddle_position *position,
                                 const saddle_position *image, int symmetry) {
    double sums[2][SADDLE_MAX_PLAYERS];
    evaluator->measure(evaluator, position->state, position->player, sums[0]);
    evaluator->measure(evaluator, image->state, image->player, sums[1]);
    assert_true(sums[0][0] == (symmetry % 2 ? -sums[1][0] : sums[1][0]));
}

/* Returns how many plies of a random game had their images, as far as its end. */
static int follow_image(const saddle_game *game, const char *start, const char *image_of_start,
                        int symmetry, uint64_t seed) {
    const saddle_symmetries *symmetries = &game->cells.symmetries;
    saddle_weights *weights = random_network(game, MILD, seed);
    saddle_evaluator *evaluator = NULL;
    assert_true(saddle_evaluator_for(weights, &evaluator));
    saddle_position *position = open_position(game, start);
    saddle_position *image = open_position(game, image_of_start);
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    void *next = aligned_alloc(SADDLE_STATE_ALIGNMENT, saddle_state_stride(game));
    int plies = 0;
    for (; plies < 80 && !saddle_position_is_over(position); plies++) {
        assert_true(is_image(game, symmetry, position->state, image->state));
        if (symmetry == 1 || symmetries->orient)
            require_same_outlook(evaluator, position, image, symmetry);
        saddle_move move =
            moves[random_below(&seed, game->rules->moves(game, position->state, moves))];
        assert_int_equal(saddle_position_advance(position, move, NULL), SADDLE_OK);
        int found = game->rules->moves(game, image->state, moves);
        do {
            assert_true(found-- > 0);
            game->rules->play(game, image->state, moves[found], next);
        } while (network_move_hash(game, 0, 0, moves[found]) !=
                     network_move_hash(game, 0, symmetry, move) ||
                 !is_image(game, symmetry, position->state, next));
        assert_int_equal(saddle_position_advance(image, moves[found], NULL), SADDLE_OK);
    }
    assert_int_equal(saddle_position_payoff(position, 0),
                     saddle_position_payoff(image, symmetry % 2));
    free(next);
    free(moves);
    saddle_position_free(image);
    saddle_position_free(position);
    saddle_evaluator_free(evaluator);
    saddle_weights_free(weights);
    return plies;
}

TEST(a_symmetry_leaves_play_alike) {
    static const struct {
        const char *game, *start, *image;
        int symmetry;
    } cases[] = {
        {"connect4", NULL, NULL, 2},
        {"connect4:9x8", NULL, NULL, 2},
        {"mnk:5,4,4", NULL, NULL, 6},
        {"mnk:9,9,5", NULL, NULL, 10},
        {"othello", NULL, NULL, 8},
        {"othello:6", NULL, NULL, 14},
        {"othello:4", "-----OX--XO----- X", "-----XO--OX----- O", 1},
        {"kalah:3,3", "1,2,3,4,0,5,2,1 South", "0,5,2,1,1,2,3,4 North", 1},
        {"chess", "r3k3/pp1n2b1/8/4p3/3P4/8/1Q3PP1/4K1NR w - - 0 1",
         "4k1nr/1q3pp1/8/3p4/4P3/8/PP1N2B1/R3K3 b - - 0 1", 1},
        {"chess", "r3k3/pp1n2b1/8/4p3/3P4/8/1Q3PP1/4K1NR w - - 0 1",
         "3k3r/1b2n1pp/8/3p4/4P3/8/1PP3Q1/RN1K4 w - - 0 1", 2},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_game *game = open_game(cases[i].game);
        assert_true(follow_image(game, cases[i].start, cases[i].image, cases[i].symmetry, i) > 2);
        saddle_game_free(game);
    }
}

TEST(no_network_changes_a_proof) {
    for (int seed = 0; seed < 3 + trial_count(60); seed++) {
        saddle_game *game = random_game_new((uint64_t)seed, seed % 2, 12);
        minimax *oracle = minimax_new(game);
        saddle_rules rules = rules_with_hooks(*game->rules, seed / 2 % 2 ? ALL_HOOKS : WITH_KEY);
        use_rules(game, &rules);
        saddle_position *start = open_position(game, NULL);
        saddle_weights *weights =
            saddle_position_is_over(start)
                ? NULL
                : random_network(game, (filling)(seed % FILLINGS), (uint64_t)seed);
        saddle_solver_options options = {sizeof options, 1 << 16, 1 + seed / 4 % 2,
                                         .weights = weights};
        saddle_solve_options asked = {.size = sizeof asked, .all_moves = true};
        saddle_solver *solver = NULL;
        assert_int_equal(saddle_solver_new(game, &options, &solver, NULL), SADDLE_OK);
        minimax_check(oracle, start, &asked, solve(solver, start, asked));
        saddle_solver_free(solver);
        saddle_weights_free(weights);
        saddle_position_free(start);
        minimax_free(oracle);
        saddle_game_free(game);
    }
}

static saddle_network_training *learn(const saddle_game *game, uint64_t games, int threads) {
    saddle_learn_network_options options = {
        .size = sizeof options, .games = games, .threads = threads, .memory = 1 << 22};
    saddle_network_training *training = NULL;
    saddle_error error;
    require(saddle_learn_network(game, &options, &training, &error) == SADDLE_OK, "%s",
            error.message);
    assert_int_equal(training->games, games);
    return training;
}

static uint64_t nodes_to_solve(const saddle_position *start, const saddle_weights *weights,
                               int threads, int *score) {
    saddle_solver_options options = {sizeof options, 1 << 22, threads, .weights = weights};
    saddle_solver *solver = NULL;
    assert_int_equal(saddle_solver_new(start->game, &options, &solver, NULL), SADDLE_OK);
    const saddle_solution *found = solve(solver, start, (saddle_solve_options){0});
    uint64_t nodes = found->nodes;
    *score = found->verdict->score.lower;
    saddle_solver_free(solver);
    return nodes;
}

/* These are large enough for the guide to search, and to guess again. */
TEST(no_network_changes_a_large_proof) {
    saddle_game *game = open_game("othello");
    saddle_weights *features = NULL;
    assert_int_equal(saddle_weights_of_features(game, &features, NULL), SADDLE_OK);
    int plies = BY_LEVEL(46, 43, 43);
    uint64_t nodes[2] = {0};
    for (uint64_t seed = 0; seed < 2 * (uint64_t)FILLINGS; seed++) {
        saddle_position *position = open_position(game, NULL);
        for (uint64_t dice = seed, ply = 0;
             ply < (uint64_t)plies && !saddle_position_is_over(position); ply++)
            play_random_move(position, &dice);
        saddle_weights *random = random_network(game, (filling)(seed % FILLINGS), seed);
        int scores[3];
        nodes[0] += nodes_to_solve(position, features, 1, scores);
        nodes[1] += nodes_to_solve(position, NULL, 1, scores + 1);
        nodes_to_solve(position, random, 1 + (int)seed % 2, scores + 2);
        assert_true(scores[0] == scores[1] && scores[0] == scores[2]);
        saddle_weights_free(random);
        saddle_position_free(position);
    }
    assert_true(nodes[1] < nodes[0] || current_level() == LIGHT);
    saddle_weights_free(features);
    saddle_game_free(game);
}

static double score_by(const saddle_position *position, const saddle_weights *weights,
                       saddle_budget budget) {
    saddle_opponent_options options = {sizeof options, .memory = 1 << 16, .weights = weights};
    saddle_opponent *opponent = NULL;
    assert_int_equal(saddle_opponent_new(position->game, &options, &opponent, NULL), SADDLE_OK);
    double score = think(opponent, position, budget)->score;
    saddle_opponent_free(opponent);
    return score;
}

TEST(a_game_plays_by_its_own_network_unless_given_a_depth) {
    const char *const names[] = {"othello", "chess:333,uci", "connect4", "kalah"};
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i]);
        saddle_position *start = open_position(game, NULL);
        saddle_weights *features = NULL;
        saddle_weights *own = NULL;
        assert_int_equal(saddle_weights_of_features(game, &features, NULL), SADDLE_OK);
        assert_int_equal(saddle_weights_of_network(game, &own, NULL), SADDLE_OK);
        const embedded_file *file = game->network.file;
        size_t length = 0;
        unsigned char *bytes = saddle_network_bytes(own->network, &length);
        assert_int_equal(length, file->length);
        assert_memory_equal(bytes, file->bytes, length);
        saddle_budget nodes = {.nodes = 500};
        saddle_budget depth = {.depth = 2};
        assert_true(score_by(start, NULL, nodes) == score_by(start, own, nodes));
        assert_true(score_by(start, NULL, nodes) != score_by(start, features, nodes));
        assert_true(score_by(start, NULL, depth) ==
                    score_by(start, game->rules->intractable ? own : features, depth));
        free(bytes);
        saddle_weights_free(own);
        saddle_weights_free(features);
        saddle_position_free(start);
        saddle_game_free(game);
    }
    saddle_game *game = open_game("othello:6");
    assert_int_equal(saddle_weights_of_network(game, &(saddle_weights *){NULL}, NULL),
                     SADDLE_BAD_INPUT);
    saddle_game_free(game);
}

TEST(one_that_has_learned_the_opposite_costs_only_time) {
    saddle_game *game = open_game("kalah:4,3");
    saddle_network_training *training = learn(game, (uint64_t)trial_count(600), 1);
    int scores[3];
    saddle_position *start = open_position(game, NULL);
    nodes_to_solve(start, NULL, 1, scores);
    uint64_t nodes = nodes_to_solve(start, training->weights, 1, scores + 1);
    network *net = training->weights->network;
    for (size_t row = 0; row < net->row_count; row++)
        net->rows[row][NETWORK_PAIRED] = (int16_t)-net->rows[row][NETWORK_PAIRED];
    for (int slot = 0; slot < net->slot_count; slot++)
        for (int i = 0; i < NETWORK_MOVE_ROW; i++)
            net->move_rows[slot][i] = (int16_t)-net->move_rows[slot][i];
    for (int head = 0; head < net->head_count; head++)
        for (int i = 0; i < NETWORK_SECOND; i++)
            net->heads[head].output[0][i] = (int16_t)-net->heads[head].output[0][i];
    assert_true(nodes_to_solve(start, training->weights, 1, scores + 2) > nodes ||
                current_level() == LIGHT);
    assert_true(scores[0] == scores[1] && scores[0] == scores[2]);
    saddle_position_free(start);
    saddle_network_training_free(training);
    saddle_game_free(game);
}

/* A small tree is pruned again and again, and each search takes over the last one's. */
static int play_and_check(const graph_game *made, const saddle_weights *weights, uint64_t seed) {
    saddle_opponent_options options = {sizeof options, .memory = 1 << 13, .seed = seed,
                                       .weights = weights};
    saddle_opponent *opponent = NULL;
    assert_int_equal(saddle_opponent_new(made->game, &options, &opponent, NULL), SADDLE_OK);
    saddle_position *position = open_position(made->game, NULL);
    int certain = 0;
    for (int at = 0; !saddle_position_is_over(position);) {
        int mover = saddle_position_player(position);
        if (mover == SADDLE_CHANCE) {
            at = made->nodes[at].next[play_random_move(position, &seed)];
            continue;
        }
        const saddle_advice *advice = think(opponent, position, (saddle_budget){.nodes = 400});
        require_legal_line(position, advice);
        double best = graph_game_search(made, at, 100).of[mover];
        at = made->nodes[at].next[advice->move];
        certain += !advice->estimated;
        assert_true(advice->estimated ||
                    fabs(graph_game_search(made, at, 100).of[mover] - best) < 1e-6);
        assert_int_equal(saddle_position_advance(position, advice->move, NULL), SADDLE_OK);
    }
    saddle_position_free(position);
    saddle_opponent_free(opponent);
    return certain;
}

TEST(what_play_calls_certain_is_so) {
    int certain = 0;
    for (int seed = 0; seed < 8 + trial_count(200); seed++) {
        graph_kind kind = {.layers = 9,
                           .players = seed % 4 ? 2 : 1,
                           .chance = seed / 4 % 2,
                           .win_draw_loss = seed / 8 % 2};
        graph_game *made = graph_game_new(kind, (uint64_t)seed);
        saddle_watch watch = {.timer = saddle_timer_start(0), .report = look_briefly};
        saddle_weights *weights = NULL;
        if (saddle_network_for_game(made->game, 0, &watch, &weights, NULL) == SADDLE_OK) {
            saddle_weights_free(weights);
            weights = random_network(made->game, (filling)(seed % FILLINGS), (uint64_t)seed);
        }
        certain += play_and_check(made, weights, (uint64_t)seed);
        saddle_weights_free(weights);
        graph_game_free(made);
    }
    assert_true(certain > 0);
}

/* One ply deep, a player has nothing but the network to go by. */
TEST(it_learns_to_win) {
    if (current_level() == LIGHT)
        skip();
    const char *const names[] = {"connect4:5x4", "kalah:4,3", "pig:15"};
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i]);
        saddle_network_training *training = learn(game, 3000, 2);
        saddle_budget one_ply = {sizeof one_ply, .depth = 1};
        saddle_contestant learned = {sizeof learned, .budget = &one_ply,
                                     .weights = training->weights};
        saddle_contestant random = {sizeof random, .random = true};
        saddle_match_options options = {sizeof options, &learned, &random, 400, .memory = 1 << 16};
        saddle_position *start = open_position(game, NULL);
        saddle_standing *standing = NULL;
        assert_int_equal(saddle_match(start, &options, &standing, NULL), SADDLE_OK);
        require(standing->score > (game->rules->chance ? 0.65 : 0.9), "%s: %g", names[i],
                standing->score);
        saddle_standing_free(standing);
        saddle_position_free(start);
        saddle_network_training_free(training);
        saddle_game_free(game);
    }
}

TEST(a_seed_gives_one_network) {
    saddle_game *game = open_game("tictactoe");
    saddle_network_training *runs[] = {learn(game, 31, 2), learn(game, 31, 2)};
    const network *net = runs[0]->weights->network;
    assert_memory_equal(net->rows, runs[1]->weights->network->rows, net->size * sizeof(int16_t));
    saddle_network_training_free(runs[0]);
    saddle_network_training_free(runs[1]);
    saddle_game_free(game);
}

static void require_unreadable(const saddle_game *game, const unsigned char *bytes, size_t length,
                               const char *cause) {
    saddle_weights *weights = NULL;
    saddle_error error;
    assert_int_equal(saddle_network_read(game, bytes, length, "a.net", &weights, &error),
                     SADDLE_BAD_INPUT);
    require_text(error.message, cause);
}

TEST(a_file_reads_back_whole_or_not_at_all) {
    saddle_game *game = open_game("kalah");
    saddle_game *other = open_game("kalah:6,3");
    saddle_weights *weights = random_network(game, ANY, 1);
    saddle_weights *again = NULL;
    size_t lengths[2];
    unsigned char *bytes = saddle_network_bytes(weights->network, lengths);
    assert_int_equal(saddle_network_read(game, bytes, *lengths, "a.net", &again, NULL), SADDLE_OK);
    unsigned char *rewritten = saddle_network_bytes(again->network, lengths + 1);
    assert_int_equal(lengths[0], lengths[1]);
    assert_memory_equal(bytes, rewritten, *lengths);
    require_unreadable(other, bytes, *lengths, "a network for kalah:6,4, not kalah:6,3");
    for (size_t place = 1; place < *lengths; place += 1 + place / 4) {
        require_unreadable(game, bytes, place, "damaged or cut short");
        bytes[place] ^= 4;
        require_unreadable(game, bytes, *lengths, "damaged or cut short");
        bytes[place] ^= 4;
    }
    free(bytes);
    free(rewritten);
    saddle_weights_free(weights);
    saddle_weights_free(again);
    saddle_game_free(game);
    saddle_game_free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(incremental_vector_code_equals_portable_code_from_scratch),
        cmocka_unit_test(a_symmetry_leaves_play_alike),
        cmocka_unit_test(no_network_changes_a_proof),
        cmocka_unit_test(no_network_changes_a_large_proof),
        cmocka_unit_test(a_game_plays_by_its_own_network_unless_given_a_depth),
        cmocka_unit_test(one_that_has_learned_the_opposite_costs_only_time),
        cmocka_unit_test(what_play_calls_certain_is_so),
        cmocka_unit_test(it_learns_to_win),
        cmocka_unit_test(a_seed_gives_one_network),
        cmocka_unit_test(a_file_reads_back_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
