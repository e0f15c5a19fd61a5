/* The traits that chess declares, in a small game written in C and in Lua.
 *
 * In Tug, a knot starts on square 4. A move takes it one step either way, or two towards the
 * mover's goal: 8 for the first player, 0 for the second. Square 3 is mud, where the game is drawn.
 */
#include "support/folder.h"
#include "support/graph_game.h"

typedef struct tug {
    int knot, player;
} tug;

typedef enum flaw { SOUND, FORGETS_THE_MOVER, WRITES_BADLY, CLAIMS_A_WIN, HASHES_THE_WAY } flaw;
static flaw planted;

static bool is_won(const tug *now) {
    return now->knot <= 0 || now->knot >= 8;
}

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(tug *)state = (tug){4, 0};
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    const tug *now = state;
    return is_won(now) || now->knot == 3 ? SADDLE_GAME_OVER : now->player & 1;
}

static int count_moves(const saddle_game *game, const void *state) {
    (void)game;
    return is_won(state) && planted != CLAIMS_A_WIN ? 0 : 3;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    for (saddle_move move = 0; move < 3; move++)
        moves[move] = move;
    return count_moves(game, state);
}

/* `player` counts the plies where the hash is to be wrong. */
static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    const tug *now = state;
    int step = move == 0 ? -1 : move == 1 ? 1 : now->player & 1 ? -2 : 2;
    *(tug *)next =
        (tug){now->knot + step, planted == HASHES_THE_WAY ? now->player + 1 : !now->player};
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    const tug *now = state;
    return !is_won(now) ? 0 : (now->knot >= 8) == (player == 0) ? 1 : -1;
}

static void key(const saddle_game *game, const void *state, uint64_t *words) {
    (void)game;
    *words =
        (uint64_t)(2 * (((const tug *)state)->knot + 2) + (((const tug *)state)->player & 1)) & 63;
}

static uint64_t hash(const saddle_game *game, const void *state) {
    (void)game;
    return random_hash_bytes(state, sizeof(tug));
}

static const char *ending(const saddle_game *game, const void *state) {
    (void)game;
    return is_won(state) ? "a goal" : "mud";
}

static void name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    (void)game, (void)state;
    snprintf(name, SADDLE_MOVE_NAME_SIZE, "%s", (const char *[]){"left", "right", "heave"}[move]);
}

static size_t read_board(const saddle_game *game, const char *text, void *state,
                         saddle_error *error) {
    (void)game;
    if (text[0] != '@' || !text[1] || (text[2] != 'a' && text[2] != 'b'))
        return 0;
    if (text[1] < '0' || text[1] > '8') {
        snprintf(error->message, sizeof error->message, "the rope ends at 8");
        return 0;
    }
    *(tug *)state = (tug){text[1] - '0', text[2] == 'b' && planted != FORGETS_THE_MOVER};
    return 3;
}

static size_t write_board(const saddle_game *game, const void *state, char *buffer, size_t size) {
    (void)game;
    const tug *now = state;
    return (size_t)snprintf(buffer, size, "@%d%c", now->knot,
                            (planted == WRITES_BADLY ? "ac" : "ab")[now->player & 1]);
}

static saddle_status make_tug(saddle_rules rules, size_t spec_size, saddle_game **game,
                              saddle_error *error) {
    rules.size = rules.size ? rules.size : sizeof rules;
    rules.win_draw_loss = rules.repeats = true;
    rules.start = start;
    rules.turn = turn;
    rules.moves = list_moves;
    rules.play = play;
    rules.payoff = payoff;
    rules.key = key;
    rules.hash = hash;
    saddle_game_spec spec = {.size = spec_size,
                             .name = "tug",
                             .rules = &rules,
                             .state_size = sizeof(tug),
                             .max_moves = 3,
                             .key_bits = 6,
                             .name_move = name_move,
                             .read_board = read_board,
                             .write_board = write_board};
    return saddle_game_new(&spec, game, error);
}

static const char script[] =
    "name = 'tug'; start = {knot = 4, player = 1}\n"
    "function winner(s) return s.knot >= 8 and 1 or s.knot <= 0 and 2 or nil end\n"
    "function turn(s) return not winner(s) and s.knot ~= 3 and s.player or nil end\n"
    "function moves(s) return {'left', 'right', 'heave'} end\n"
    "function play(s, m)\n"
    "  s.knot = s.knot + (m == 'left' and -1 or m == 'right' and 1 or s.player == 1 and 2 or -2)\n"
    "  s.player = 3 - s.player\n"
    "end\n"
    "function write_board(s) return '@' .. s.knot .. (s.player == 1 and 'a' or 'b') end\n"
    "function read_board(text)\n"
    "  local knot, side, rest = text:match('^@(%d)([ab])(.*)')\n"
    "  if knot == '9' then return nil, 'the rope ends at 8' end\n"
    "  return knot and {knot = tonumber(knot), player = side == 'a' and 1 or 2}, rest\n"
    "end\n";

static const char *script_with(const char *more) {
    char text[2048];
    snprintf(text, sizeof text, "%s%s\n", script, more);
    return file_with("tug.lua", text);
}

/* Runs a test on the game in both languages. */
static void in_c_and_lua(saddle_rules traits, const char *lua_traits,
                         void (*test)(saddle_game *game)) {
    saddle_game *game = NULL;
    saddle_error error;
    require(make_tug(traits, sizeof(saddle_game_spec), &game, &error) == SADDLE_OK, "%s",
            error.message);
    test(game);
    saddle_game_free(game);
    saddle_input *input = open_input(script_with(lua_traits));
    test(input->game);
    saddle_input_free(input);
}

static void require_unreadable(const saddle_game *game, const char *text, const char *words) {
    saddle_error error;
    assert_int_equal(saddle_position_new(game, text, NULL, &(saddle_position *){0}, &error),
                     SADDLE_BAD_INPUT);
    require_text(error.message, words);
}

static void require_board(const saddle_game *game, const char *text, const char *board,
                          bool is_over) {
    char written[8];
    saddle_position *position = open_position(game, text);
    assert_int_equal(saddle_position_write(position, written, sizeof written), strlen(board));
    assert_string_equal(written, board);
    assert_int_equal(saddle_position_is_over(position), is_over);
    saddle_position_free(position);
}

static uint64_t perft(const saddle_game *game, int depth) {
    saddle_position *position = open_position(game, NULL);
    saddle_tally *tally = NULL;
    assert_int_equal(saddle_count(position, depth, NULL, &tally, NULL), SADDLE_OK);
    uint64_t leaves = tally->leaves;
    saddle_tally_free(tally);
    saddle_position_free(position);
    return leaves;
}

static void require_check(saddle_game *game, const char *kind, const char *words) {
    saddle_check_options options = {.size = sizeof options, .games = 50};
    saddle_inspection *found = NULL;
    assert_int_equal(saddle_check(game, &options, &found, NULL), SADDLE_OK);
    require(found->fault_count == (kind != NULL), "%s",
            found->fault_count ? found->faults[0]->message : "no fault");
    if (kind) {
        assert_string_equal(found->faults[0]->kind, kind);
        require_text(found->faults[0]->message, words);
    }
    saddle_inspection_free(found);
}

#define TWICE_ROUND "right left right left"

static void has_no_traits(saddle_game *game) {
    require_board(game, TWICE_ROUND, "@4a", false);
    require_unreadable(game, "left right", "already over");
    assert_int_equal(perft(game, 2), 1 + 3 + 3);
    require_check(game, NULL, NULL);
}

static void has_threefold_repetition(saddle_game *game) {
    require_board(game, "right left right", "@5b", false);
    require_unreadable(game, TWICE_ROUND " right", "already over");
    saddle_position *position = open_position(game, TWICE_ROUND);
    assert_true(saddle_position_is_over(position));
    assert_string_equal(saddle_position_ending(position), "threefold repetition");
    saddle_solver *solver = open_solver(game, 0, 1);
    const saddle_verdict *verdict = solve(solver, position, (saddle_solve_options){0})->verdict;
    assert_true(verdict->proven && verdict->payoff.lower == 0 && !verdict->move_name);
    saddle_solver_free(solver);
    saddle_position_free(position);
    require_check(game, NULL, NULL);
}

static void has_claimable_draws(saddle_game *game) {
    require_board(game, "left", "@3b", true);
    require_board(game, "left right", "@4a", false);
    require_board(game, TWICE_ROUND " heave", "@6b", false);
    require_unreadable(game, "heave right heave left", "already over");
    assert_int_equal(perft(game, 2), 9);
    saddle_position *position = open_position(game, "@4b moves left");
    saddle_opponent *opponent = open_opponent(game, 0, 0, 1);
    assert_null(think(opponent, position, (saddle_budget){.depth = 2})->move_name);
    assert_non_null(
        think(opponent, position, (saddle_budget){.depth = 2, .play_on = true})->move_name);
    saddle_opponent_free(opponent);
    saddle_position_free(position);
    require_check(game, NULL, NULL);
}

static void has_strict_perft(saddle_game *game) {
    assert_int_equal(perft(game, 2), 3 + 3);
}

static void is_intractable(saddle_game *game) {
    saddle_position *position = open_position(game, "@5a");
    saddle_solver *solver = open_solver(game, 0, 1);
    const saddle_solution *solution = solve(solver, position, (saddle_solve_options){.depth = 3});
    assert_true(solution->verdict->payoff.lower < 1);
    saddle_position_free(position);
    position = open_position(game, "@6a");
    solution = solve(solver, position, (saddle_solve_options){0});
    assert_string_equal(solution->method, "alpha-beta");
    assert_string_equal(solution->verdict->move_name, "heave");
    saddle_error error;
    assert_int_equal(saddle_count(position, SADDLE_TO_THE_END, NULL, &(saddle_tally *){0}, &error),
                     SADDLE_BAD_INPUT);
    require_text(error.message, "a count of tug needs a depth");
    saddle_solver_free(solver);
    saddle_position_free(position);
}

static void reads_boards(saddle_game *game) {
    require_board(game, " @6b", "@6b", false);
    require_board(game, "@6b moves heave right", "@5b", false);
    require_unreadable(game, "@9a", "the rope ends at 8");
    require_unreadable(game, "@6b heave", "put the word moves before them");
    size_t length = 0;
    saddle_position *position = NULL;
    assert_int_equal(saddle_position_new(game, "@2b -1", &length, &position, NULL), SADDLE_OK);
    assert_int_equal(length, 3);
    assert_int_equal(saddle_position_player(position), 1);
    saddle_position_free(position);
}

TEST(each_trait_works_in_c_and_in_lua) {
    in_c_and_lua((saddle_rules){0}, "repeats = true", has_no_traits);
    in_c_and_lua((saddle_rules){0}, "", reads_boards);
    in_c_and_lua((saddle_rules){.threefold_repetition = true}, "threefold_repetition = true",
                 has_threefold_repetition);
    in_c_and_lua((saddle_rules){.threefold_repetition = true,
                                .claimable_draws = true,
                                .count_moves = count_moves},
                 "threefold_repetition, claimable_draws = true, true", has_claimable_draws);
    in_c_and_lua((saddle_rules){.strict_perft = true}, "strict_perft = true", has_strict_perft);
    in_c_and_lua((saddle_rules){.intractable = true}, "intractable = true", is_intractable);
}

TEST(a_program_built_before_the_traits_has_none) {
    saddle_rules rules = {.size = offsetof(saddle_rules, threefold_repetition),
                          .threefold_repetition = true,
                          .ending = ending};
    for (int is_old = 1; is_old >= 0; is_old--, rules.size = 0) {
        saddle_game *game = NULL;
        size_t size = is_old ? offsetof(saddle_game_spec, read_board) : sizeof(saddle_game_spec);
        assert_int_equal(make_tug(rules, size, &game, NULL), SADDLE_OK);
        saddle_position *position = open_position(game, "left");
        const char *words = saddle_position_ending(position);
        assert_string_equal(words ? words : "", is_old ? "" : "mud");
        assert_int_equal(saddle_position_write(position, NULL, 0), is_old ? 0 : 3);
        assert_int_equal(game->rules->threefold_repetition, !is_old);
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

TEST(traits_that_do_not_fit_are_refused) {
    saddle_error error;
    assert_int_equal(make_tug((saddle_rules){.claimable_draws = true}, sizeof(saddle_game_spec),
                              &(saddle_game *){0}, &error),
                     SADDLE_BAD_INPUT);
    require_text(error.message, "needs count_moves");
    assert_int_equal(make_tug((saddle_rules){0}, offsetof(saddle_game_spec, write_board),
                              &(saddle_game *){0}, &error),
                     SADDLE_BAD_INPUT);
    require_text(error.message, "go together");
    static const char *const cases[][2] = {
        {"intractable = 1", "intractable must be true or false"},
        {"threefold_repetition, repeats = true, false", "needs repeats"},
        {"threefold_repetition = true; function bounds() end", "cannot go with bounds"},
        {"claimable_draws, players = true, 3", "zero-sum games for two"},
        {"function read_board() return start, 'junk' end", "the rest of its text"},
        {"write_board = nil", "no such move"},
        {"function moves(s) return s.knot < 7 and {'left'} end", "the board that was given"}};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(
            saddle("count", script_with(cases[i][0]), "--position", "@7a", "--depth", "1"),
            cases[i][1]);
}

TEST(check_finds_a_broken_promise) {
    static const struct {
        flaw flaw;
        const char *kind, *words;
    } cases[] = {{FORGETS_THE_MOVER, "bad-board", "read back as another position"},
                 {WRITES_BADLY, "bad-board", "does not take"},
                 {CLAIMS_A_WIN, "false-trait", "only a draw is claimable"},
                 {HASHES_THE_WAY, "bad-key", "different hashes"}};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_game *game = NULL;
        saddle_rules rules = {
            .threefold_repetition = true, .claimable_draws = true, .count_moves = count_moves};
        assert_int_equal(make_tug(rules, sizeof(saddle_game_spec), &game, NULL), SADDLE_OK);
        planted = cases[i].flaw;
        require_check(game, cases[i].kind, cases[i].words);
        planted = SOUND;
        saddle_game_free(game);
    }
    saddle_input *input =
        open_input(script_with("function write_board(s) return '@' .. s.knot .. 'a' end"));
    require_check(input->game, "bad-board", "read back as another position");
    saddle_input_free(input);
}

TEST(a_script_with_traits_serves_every_command) {
    const char *path = script_with("threefold_repetition = true");
    require_json(output_of(saddle("classify", path, "--json"), 0), "{'finite': true}");
    require_text(
        output_of(saddle_reading("board,score\n@6a,1\n", "solve", path, "--batch", "-"), 0),
        "@6a 1");
    output_of(saddle("solve", path, "--position", "@6a", "--depth", "3", "--store", "tug.db"), 0);
    require_refusal(
        saddle("solve", script_with("repeats = true"), "--depth", "3", "--store", "tug.db"),
        "with other rules");
}

enum { NODES = 8, HISTORIES = 6561 }; /* 3 to the power of NODES */

/* Minimax by the rule itself: the first player's payoff on reaching a node, where the digits of
 * `history` in base 3 say how often each has come up. `known` holds payoffs plus 100. */
static int value_by_the_rule(const graph_game *made, int index, int history, unsigned char *known) {
    const game_node *node = made->nodes + index;
    int digit = 1;
    for (int i = 0; i < index; i++)
        digit *= 3;
    if (node->turn == SADDLE_GAME_OVER || history / digit % 3 == 2)
        return node->turn == SADDLE_GAME_OVER ? node->payoffs[0] : 0;
    unsigned char *memo = known + (ptrdiff_t)history * NODES + index;
    if (!*memo) {
        int sign = node->turn ? -1 : 1;
        int best = -100;
        for (int i = 0; i < node->branches; i++)
            best = int_max(best,
                           sign * value_by_the_rule(made, node->next[i], history + digit, known));
        *memo = (unsigned char)(100 + sign * best);
    }
    return *memo - 100;
}

/* Nodes 1 and 2 are made alike, but not their pasts. */
static void merge_two_nodes(const saddle_game *game, const void *state, void *image) {
    (void)game;
    *(int *)image = *(const int *)state == 2 ? 1 : *(const int *)state;
}

TEST(a_solve_heeds_the_positions_that_have_come_up_twice) {
    static const int digits[NODES] = {1, 3, 9, 27, 81, 243, 729, 2187};
    for (int trial = 0; trial < trial_count(1500); trial++) {
        bool by_search = trial % 3 == 0;
        uint64_t seed = (uint64_t)trial;
        graph_game *made = graph_game_new(
            (graph_kind){.cyclic_nodes = NODES, .win_draw_loss = trial % 3 < 2}, seed);
        made->nodes[2] = made->nodes[1];
        made->rules.threefold_repetition = true;
        made->rules.intractable = by_search;
        made->rules.canonical = trial % 2 ? merge_two_nodes : NULL;
        use_rules(made->game, &made->rules);
        unsigned char *known = calloc(HISTORIES, NODES);
        saddle_solver *solver = open_solver(made->game, 1 << 20, 1);
        saddle_position *position = open_position(made->game, NULL);
        for (int history = 0; !saddle_position_is_over(position);
             play_random_move(position, &seed)) {
            int index = *(const int *)saddle_position_state(position);
            const game_node *node = made->nodes + index;
            history += digits[index];
            const saddle_solution *solution = solve(
                solver, position,
                (saddle_solve_options){.all_moves = true, .depth = by_search ? NODES + 2 : 0});
            for (int i = 0; i < node->branches; i++) {
                int value =
                    (node->turn ? -1 : 1) * value_by_the_rule(made, node->next[i], history, known);
                saddle_bounds found = solution->moves[i]->payoff;
                require(by_search && value == 0 ? found.lower <= 0 && found.upper >= 0
                                                : found.lower == value && found.upper == value,
                        "trial %d: %d to %d, and not %d", trial, found.lower, found.upper, value);
            }
        }
        saddle_position_free(position);
        saddle_solver_free(solver);
        free(known);
        graph_game_free(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trait_works_in_c_and_in_lua),
        cmocka_unit_test(a_program_built_before_the_traits_has_none),
        cmocka_unit_test(traits_that_do_not_fit_are_refused),
        cmocka_unit_test(check_finds_a_broken_promise),
        cmocka_unit_test(a_script_with_traits_serves_every_command),
        cmocka_unit_test(a_solve_heeds_the_positions_that_have_come_up_twice),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
