/* saddle_check, on sound games and on one with a fault planted at a time. */
#include "support/graph_game.h"

typedef enum plant {
    SOUND,
    CHANGES_PARENT,
    HAS_HIDDEN_COUNTER,
    LEAVES_NEXT_UNWRITTEN,
    GETS_STUCK,
    LISTS_A_MOVE_TWICE,
    LISTS_TOO_MANY,
    NAMES_TWO_ALIKE,
    GIVES_A_STRANGER_THE_TURN,
    KEY_FORGETS_A_PILE,
    KEY_FORGETS_THE_MOVER,
    KEY_IS_TOO_WIDE,
    VALUE_KEY_FORGETS_A_PILE,
    FALSE_MIRROR,
    FALSE_BOUND,
    DROPS_THE_BEST_MOVE,
    ILLEGAL_TACTIC,
    NOT_ZERO_SUM,
    PAYS_TOO_MUCH,
    REPEATS,
    HAS_CHANCE,
    OUTLASTS_ITS_LIMIT,
    MISCOUNTS,
    GAINS_LESS_THAN_NOTHING,
    PASS_KEEPS_THE_TURN,
} plant;

/* Two piles; take one or two from either, and the last stick wins. */
typedef struct piles {
    int sticks[2];
    int player;
} piles;

static bool has(const saddle_game *game, plant fault) {
    return *(const plant *)saddle_game_context(game) == fault;
}

static bool is_at(const piles *now, int first, int second) {
    return now->sticks[0] == first && now->sticks[1] == second;
}

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(piles *)state = (piles){{9, 9}, 0};
}

static int turn(const saddle_game *game, const void *state) {
    const piles *now = state;
    if (is_at(now, 5, 8) && (has(game, GIVES_A_STRANGER_THE_TURN) || has(game, HAS_CHANCE)))
        return has(game, HAS_CHANCE) ? SADDLE_CHANCE : 2;
    return is_at(now, 0, 0) ? SADDLE_GAME_OVER : now->player;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    const piles *now = state;
    int count = 0;
    for (saddle_move move = 0; move < 4; move++)
        if (now->sticks[move / 2] > (int)move % 2)
            moves[count++] = move;
    if (is_at(now, 1, 8) && has(game, LISTS_A_MOVE_TWICE))
        moves[count++] = 0;
    return is_at(now, 5, 8) && has(game, GETS_STUCK) ? 0 : count;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    static int calls;
    const piles *now = state;
    piles *after = next;
    after->sticks[move / 2] = now->sticks[move / 2] - 1 - (int)move % 2;
    if (!has(game, LEAVES_NEXT_UNWRITTEN))
        after->sticks[!(move / 2)] = now->sticks[!(move / 2)];
    after->player =
        has(game, HAS_HIDDEN_COUNTER) && is_at(now, 5, 8) ? calls++ % 3 == 0 : !now->player;
    if (is_at(after, 5, 8) && has(game, REPEATS))
        after->sticks[0] = 7;
    if (is_at(now, 5, 8) && has(game, CHANGES_PARENT))
        ((piles *)state)->sticks[0]--;
}

static int payoff(const saddle_game *game, const void *state, int player) {
    bool won = player != ((const piles *)state)->player;
    return (won ? 1 : -!has(game, NOT_ZERO_SUM)) * (1 + has(game, PAYS_TOO_MUCH));
}

static uint64_t code(const piles *now, bool forgets_a_pile) {
    return (uint64_t)now->sticks[0] << 4 | (uint64_t)(now->sticks[1] & (forgets_a_pile ? 3 : 15));
}

static void key(const saddle_game *game, const void *state, uint64_t *words) {
    const piles *now = state;
    *words = code(now, has(game, KEY_FORGETS_A_PILE)) << (1 + has(game, KEY_IS_TOO_WIDE)) |
             (now->player && !has(game, KEY_FORGETS_THE_MOVER));
}

static void value_key(const saddle_game *game, const void *state, uint64_t *words) {
    *words = code(state, has(game, VALUE_KEY_FORGETS_A_PILE));
}

static void canonical(const saddle_game *game, const void *state, void *image) {
    const piles *now = state;
    int larger = now->sticks[1] > now->sticks[0];
    *(piles *)image = (piles){{now->sticks[larger], now->sticks[!larger]}, now->player};
    if (has(game, FALSE_MIRROR) && now->sticks[larger] == 4)
        ((piles *)image)->sticks[0] = 5;
}

static bool is_lost(const piles *now) {
    return now->sticks[0] % 3 == now->sticks[1] % 3;
}

static saddle_bounds bounds(const saddle_game *game, const void *state, int goal) {
    (void)goal;
    bool lost = is_lost(state) || (has(game, FALSE_BOUND) && is_at(state, 3, 1));
    return lost ? (saddle_bounds){-SADDLE_MAX_SCORE, -1} : (saddle_bounds){1, SADDLE_MAX_SCORE};
}

static int first_move(const saddle_game *game, const void *state, saddle_move *moves) {
    list_moves(game, state, moves);
    moves[0] += has(game, ILLEGAL_TACTIC) && is_at(state, 1, 8);
    return 1;
}

static int count_moves(const saddle_game *game, const void *state) {
    saddle_move moves[8];
    return list_moves(game, state, moves) + (has(game, MISCOUNTS) && is_at(state, 5, 8));
}

static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    (void)game;
    saddle_measure_add(measure, ((const piles *)state)->player, 0, !is_lost(state));
}

static int gain(const saddle_game *game, const void *state, saddle_move move) {
    return has(game, GAINS_LESS_THAN_NOTHING) && is_at(state, 5, 8) ? -1 : (int)move % 2;
}

static bool pass(const saddle_game *game, const void *state, void *next) {
    *(piles *)next = *(const piles *)state;
    ((piles *)next)->player ^= !has(game, PASS_KEEPS_THE_TURN);
    return true;
}

static void name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    (void)state;
    snprintf(name, SADDLE_MOVE_NAME_SIZE, "%c%u", has(game, NAMES_TWO_ALIKE) ? 'a' : "ab"[move / 2],
             1 + move % 2);
}

static saddle_game *plant_fault(plant *fault) {
    static const saddle_feature winning = {"winning", 1};
    bool knows = *fault == SOUND;
    bool selects = knows || *fault == GAINS_LESS_THAN_NOTHING || *fault == PASS_KEEPS_THE_TURN;
    saddle_rules rules = {.size = sizeof rules,
                          .win_draw_loss = true,
                          .start = start,
                          .turn = turn,
                          .moves = list_moves,
                          .play = play,
                          .payoff = payoff,
                          .key = key,
                          .count_moves = knows || *fault == MISCOUNTS ? count_moves : NULL,
                          .features = selects ? features : NULL,
                          .selective = selects,
                          .gain = gain,
                          .pass = pass,
                          .canonical = knows || *fault == FALSE_MIRROR ? canonical : NULL,
                          .value_key =
                              knows || *fault == VALUE_KEY_FORGETS_A_PILE ? value_key : NULL,
                          .bounds = knows || *fault == FALSE_BOUND ? bounds : NULL,
                          .tactical = knows || *fault == ILLEGAL_TACTIC ? first_move : NULL,
                          .candidates = *fault == DROPS_THE_BEST_MOVE ? first_move : NULL};
    saddle_game_spec spec = {.size = sizeof spec,
                             .name = "piles",
                             .rules = &rules,
                             .context = fault,
                             .state_size = sizeof(piles),
                             .max_moves = *fault == LISTS_TOO_MANY ? 3 : 4,
                             .key_bits = 9,
                             .value_key_bits = 8,
                             .score_limit = *fault == OUTLASTS_ITS_LIMIT ? 12 : 0,
                             .features = &winning,
                             .feature_count = selects,
                             .name_move = name_move};
    saddle_game *game = NULL;
    saddle_error error;
    require(saddle_game_new(&spec, &game, &error) == SADDLE_OK, "%s", error.message);
    return game;
}

static saddle_inspection *check(saddle_game *game, int games) {
    saddle_check_options options = {.size = sizeof options, .games = games};
    saddle_inspection *inspection = NULL;
    saddle_error error;
    require(saddle_check(game, &options, &inspection, &error) == SADDLE_OK, "%s", error.message);
    assert_int_equal(saddle_game_status(game, NULL), SADDLE_OK);
    return inspection;
}

static void require_sound(saddle_game *game, int games) {
    saddle_inspection *inspection = check(game, games);
    require(inspection->fault_count == 0, "%s: %s", saddle_game_name(game),
            inspection->faults[0]->message);
    assert_int_equal(inspection->games, games);
    saddle_inspection_free(inspection);
}

static const saddle_fault *fault_of_kind(const saddle_inspection *inspection, const char *kind) {
    for (size_t i = 0; i < inspection->fault_count; i++)
        if (strcmp(inspection->faults[i]->kind, kind) == 0)
            return inspection->faults[i];
    return NULL;
}

TEST(each_planted_fault_is_found_by_a_short_line) {
    static const struct {
        plant fault;
        const char *kind, *words;
        size_t most_moves;
    } cases[] = {
        {CHANGES_PARENT, "changed-state", "play changed", 4},
        {HAS_HIDDEN_COUNTER, "hidden-randomness", "position", 4},
        {LEAVES_NEXT_UNWRITTEN, "unwritten-state", "as it found it", 2},
        {GETS_STUCK, "no-move", "no move", 3},
        {LISTS_A_MOVE_TWICE, "bad-move", "a1 is listed twice", 6},
        {LISTS_TOO_MANY, "false-trait", "max_moves is 3", 0},
        {NAMES_TWO_ALIKE, "bad-move", "two moves", 0},
        {GIVES_A_STRANGER_THE_TURN, "bad-turn", "turn gave 2", 3},
        {KEY_FORGETS_A_PILE, "key-collision", "same key", 5},
        {KEY_FORGETS_THE_MOVER, "key-collision", "same key", 3},
        {KEY_IS_TOO_WIDE, "bad-key", "key_bits", 1},
        {VALUE_KEY_FORGETS_A_PILE, "key-collision", "value_key", 12},
        {FALSE_MIRROR, "false-symmetry", "symmetric", 8},
        {FALSE_BOUND, "false-bound", "a search shows", 9},
        {DROPS_THE_BEST_MOVE, "false-candidates", "best move", 9},
        {ILLEGAL_TACTIC, "bad-move", "tactical lists a2", 6},
        {NOT_ZERO_SUM, "false-trait", "general_sum", 10},
        {PAYS_TOO_MUCH, "false-trait", "win_draw_loss", 10},
        {REPEATS, "false-trait", "repeats", 4},
        {HAS_CHANCE, "false-trait", "deterministic", 3},
        {OUTLASTS_ITS_LIMIT, "false-trait", "score_limit", 12},
        {MISCOUNTS, "bad-move", "count_moves gives 5", 3},
        {GAINS_LESS_THAN_NOTHING, "bad-move", "gain of a1 is -1", 3},
        {PASS_KEEPS_THE_TURN, "bad-turn", "pass leaves", 0},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        plant planted = cases[i].fault;
        saddle_game *game = plant_fault(&planted);
        saddle_inspection *inspection = check(game, 300);
        const saddle_fault *fault = fault_of_kind(inspection, cases[i].kind);
        require(fault, "case %zu: no %s", i, cases[i].kind);
        require_text(fault->message, cases[i].words);
        require(fault->moves->count <= cases[i].most_moves, "case %zu: %zu moves", i,
                fault->moves->count);
        assert_int_equal(fault->other_moves != NULL, strcmp(fault->kind, "key-collision") == 0);
        saddle_inspection_free(inspection);
        saddle_game_free(game);
    }
}

TEST(the_moves_lead_to_the_fault_and_every_search_reports_it) {
    plant planted = GETS_STUCK;
    saddle_game *game = plant_fault(&planted);
    saddle_inspection *inspection = check(game, 100);
    saddle_position *position = open_position(game, NULL);
    for (size_t i = 0; i < inspection->faults[0]->moves->count; i++)
        assert_int_equal(
            saddle_position_play(position, inspection->faults[0]->moves->names[i], NULL),
            SADDLE_OK);
    assert_true(is_at(saddle_position_state(position), 5, 8));
    saddle_position_free(position);
    saddle_inspection_free(inspection);

    position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, 0, 2);
    saddle_opponent *opponent = NULL;
    assert_int_equal(saddle_opponent_new(game, NULL, &opponent, NULL), SADDLE_OK);
    for (int search = 0; search < 3; search++) {
        saddle_error error;
        game->breakage->health = GAME_SOUND;
        saddle_status status =
            search == 0
                ? saddle_solve(solver, position, NULL, &(const saddle_solution *){0}, &error)
            : search == 1
                ? saddle_think(opponent, position, NULL, &(const saddle_advice *){0}, &error)
                : saddle_count(position, 6, NULL, &(saddle_tally *){0}, &error);
        assert_int_equal(status, SADDLE_BAD_INPUT);
        require_text(error.message, "no move in a game that is not over");
    }
#ifndef CORE_ONLY
    saddle_error error;
    game->breakage->health = GAME_SOUND;
    assert_int_equal(saddle_unfold(position, NULL, &(saddle_tree *){0}, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "no move in a game that is not over");
#endif
    saddle_opponent_free(opponent);
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(a_stray_turn_or_payoff_is_an_error_and_never_a_proof) {
    static const struct {
        plant fault;
        const char *words;
    } cases[] = {{GIVES_A_STRANGER_THE_TURN, "none of its players"},
                 {HAS_CHANCE, "chance without declaring it"},
                 {PAYS_TOO_MUCH, "further than 1 from zero"}};
    for (size_t i = 0; i < 2 * SADDLE_LENGTH(cases); i++) {
        plant planted = cases[i / 2].fault;
        saddle_game *game = plant_fault(&planted);
        saddle_position *position = open_position(game, "a2 b1");
        saddle_solver *solver = open_solver(game, 0, 1);
        saddle_opponent *opponent = NULL;
        saddle_error error;
        assert_int_equal(saddle_opponent_new(game, NULL, &opponent, NULL), SADDLE_OK);
        assert_int_equal(
            i % 2 ? saddle_solve(solver, position, NULL, &(const saddle_solution *){0}, &error)
                  : saddle_think(opponent, position, NULL, &(const saddle_advice *){0}, &error),
            SADDLE_BAD_INPUT);
        require_text(error.message, cases[i / 2].words);
        saddle_opponent_free(opponent);
        saddle_solver_free(solver);
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

TEST(sound_games_pass) {
    plant none = SOUND;
    saddle_game *game = plant_fault(&none);
    require_sound(game, trial_count(200));
    saddle_game_free(game);
    for (size_t i = 0; saddle_builtin_at(i); i++) {
        game = open_game(saddle_builtin_at(i)->example);
        require_sound(game, trial_count(30));
        saddle_game_free(game);
    }
    for (int seed = 0; seed < 12; seed++) {
        graph_game *made = graph_game_new((graph_kind){.layers = seed % 2 ? 8 : 0,
                                                       .cyclic_nodes = 10,
                                                       .chance = seed / 2 % 2,
                                                       .players = 1 + seed % 3,
                                                       .features = true,
                                                       .tactical = true},
                                          (uint64_t)seed);
        saddle_inspection *inspection = check(made->game, 10);
        /* A random node can lead only to itself. */
        assert_int_equal(inspection->fault_count,
                         fault_of_kind(inspection, "no-move") && !made->kind.layers);
        saddle_inspection_free(inspection);
        graph_game_free(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_planted_fault_is_found_by_a_short_line),
        cmocka_unit_test(the_moves_lead_to_the_fault_and_every_search_reports_it),
        cmocka_unit_test(a_stray_turn_or_payoff_is_an_error_and_never_a_proof),
        cmocka_unit_test(sound_games_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
