/* Compiled rules against the interpreter, call by call. Wherever compiled code finishes a call, the
 * interpreter must finish it too, with the same answer. */
#include "generators.h"
#include "lua/native/jobs.h"
#include "lua/tiers/dispatch.h"
#include "lua/tiers/obstacles.h"
#include "support/folder.h"
#include <glob.h>

typedef struct comparison {
    const char *name;
    const saddle_game *game;
    const saddle_rules *interpreted;
    uint64_t seed;
    int positions_left;
    bool goes_everywhere;
    int calls, bailouts, errors;
} comparison;

/* With SADDLE_TEST_BAILOUTS set, it prints the cause of each bailout. */
static bool compiled_call(comparison *both, native_job *job, native_call *call) {
    bool is_done = saddle_try_compiled(both->game, job, call);
    both->calls++;
    both->bailouts += !is_done;
    if (!is_done && getenv("SADDLE_TEST_BAILOUTS")) {
        saddle_error why;
        saddle_describe_bailout(&tiers_of(both->game)->compiled.translated,
                                &tiers_of(both->game)->rooms[saddle_thread_slot()]->compiled->own,
                                &why);
        print_message("%s: %s\n", both->name, why.message);
    }
    return is_done;
}

/* Whether the interpreter's call went well. */
static bool settle(comparison *both, bool compiled_is_done) {
    saddle_error error;
    if (saddle_game_status(both->game, &error) == SADDLE_OK)
        return true;
    require(!compiled_is_done, "%s: compiled code missed this error: %s", both->name,
            error.message);
    both->game->breakage->health = GAME_SOUND;
    both->errors++;
    return false;
}

static bool are_same(const scripted_state *a, const scripted_state *b) {
    return a->turn == b->turn && a->is_flat == b->is_flat && a->length == b->length &&
           memcmp(a->payoffs, b->payoffs, sizeof a->payoffs) == 0 &&
           memcmp(a->bytes, b->bytes, a->length) == 0;
}

static int compare_moves(comparison *both, const scripted_state *state, saddle_move *moves,
                         saddle_move *others) {
    const saddle_game *game = both->game;
    bool is_chance = state->turn == SADDLE_CHANCE;
    native_call call = {state, is_chance ? HOOK_OUTCOMES : HOOK_MOVES, .result = others};
    bool is_done =
        compiled_call(both, is_chance ? saddle_native_outcomes : saddle_native_list, &call) &&
        call.count > 0;
    int count = both->interpreted->moves(game, saddle_for_interpreter(game, state), moves);
    if (!settle(both, is_done))
        return 0;
    require(!is_done ||
                (call.count == count && memcmp(moves, others, (size_t)count * sizeof *moves) == 0),
            "%s: the moves differ", both->name);
    for (int i = 0; is_chance && i < count; i++)
        assert_int_equal(
            game->rules->weight(game, state, moves[i]),
            both->interpreted->weight(game, saddle_for_interpreter(game, state), moves[i]));
    return count;
}

/* These go through the game's own table, which falls back by itself. */
static void compare_knowledge(comparison *both, const scripted_state *state, saddle_move move,
                              scripted_state *a, scripted_state *b) {
    const saddle_game *game = both->game;
    const saddle_rules *tiered = game->rules;
    const saddle_rules *plain = both->interpreted;
#define BOTH_GIVE(hook, ...)                                                                       \
    if (tiered->hook)                                                                              \
    assert_int_equal(tiered->hook(game, state, __VA_ARGS__),                                       \
                     plain->hook(game, saddle_for_interpreter(game, state), __VA_ARGS__))
    BOTH_GIVE(rank, move, state, 0);
    BOTH_GIVE(gain, move);
    BOTH_GIVE(exchange, move, 50);
    if (tiered->threatened)
        assert_int_equal(tiered->threatened(game, state),
                         plain->threatened(game, saddle_for_interpreter(game, state)));
    if (tiered->features) {
        saddle_measure sums[] = {{.features = game->evaluation.features},
                                 {.features = game->evaluation.features}};
        tiered->features(game, state, sums);
        plain->features(game, saddle_for_interpreter(game, state), sums + 1);
        assert_memory_equal(sums[0].sums, sums[1].sums, sizeof sums[0].sums);
    }
    if (tiered->bounds) {
        saddle_bounds known[] = {tiered->bounds(game, state, 0),
                                 plain->bounds(game, saddle_for_interpreter(game, state), 0)};
        assert_memory_equal(known, known + 1, sizeof *known);
    }
    if (tiered->canonical) {
        tiered->canonical(game, state, a);
        plain->canonical(game, saddle_for_interpreter(game, state), b);
        saddle_after_interpreter(game, b);
        assert_true(are_same(a, b));
    }
    if (tiered->pass && !(tiered->threatened && tiered->threatened(game, state))) {
        bool passes = tiered->pass(game, state, a);
        assert_int_equal(passes, plain->pass(game, saddle_for_interpreter(game, state), b));
        saddle_after_interpreter(game, passes ? b : NULL);
        assert_true(!passes || are_same(a, b));
    }
}

static void compare_lists(comparison *both, const scripted_state *state, saddle_move *a,
                          saddle_move *b) {
    const saddle_game *game = both->game;
    int (*const listers[][2])(const saddle_game *, const void *, saddle_move *) = {
        {game->rules->tactical, both->interpreted->tactical},
        {game->rules->candidates, both->interpreted->candidates}};
    for (size_t i = 0; i < SADDLE_LENGTH(listers); i++) {
        int count = listers[i][0] ? listers[i][0](game, state, a) : 0;
        if (listers[i][0])
            assert_int_equal(count, listers[i][1](game, saddle_for_interpreter(game, state), b));
        assert_memory_equal(a, b, (size_t)count * sizeof *a);
    }
}

static void compare_from(comparison *both, const scripted_state *state) {
    const saddle_game *game = both->game;
    if (state->turn == SADDLE_GAME_OVER || both->positions_left-- <= 0)
        return;
    saddle_move *moves = malloc(2 * (size_t)game->shape.max_moves * sizeof *moves);
    scripted_state *next = malloc(saddle_state_stride(game));
    scripted_state *other = malloc(saddle_state_stride(game));
    if (state->turn >= 0)
        compare_lists(both, state, moves, moves + game->shape.max_moves);
    int count = compare_moves(both, state, moves, moves + game->shape.max_moves);
    int chosen = count ? random_below(&both->seed, count) : 0;
    if (count > 0 && state->turn >= 0)
        compare_knowledge(both, state, moves[chosen], next, other);
    for (int i = 0; i < count; i++) {
        if (!both->goes_everywhere && i != chosen && random_below(&both->seed, count) > 1)
            continue;
        bool is_done = compiled_call(both, saddle_native_play,
                                     &(native_call){state, HOOK_PLAY, moves[i], other, 0});
        both->interpreted->play(game, saddle_for_interpreter(game, state), moves[i], next);
        saddle_after_interpreter(game, next);
        if (!settle(both, is_done))
            continue;
        require(!is_done || are_same(next, other), "%s: the states differ", both->name);
        if (both->goes_everywhere || i == chosen)
            compare_from(both, next);
    }
    free(other);
    free(next);
    free(moves);
}

/* It uses the code even where that bails out too often to pay. */
static comparison compare_script(const char *path, const char *name, bool goes_everywhere) {
    comparison both = {.name = name, .goes_everywhere = goes_everywhere, .positions_left = 300};
    saddle_input *input = NULL;
    if (saddle_open(path, NULL, &input, NULL) != SADDLE_OK || !input->game ||
        saddle_game_status(input->game, NULL) != SADDLE_OK) {
        saddle_input_free(input);
        return both;
    }
    both.game = input->game;
    both.interpreted = &tiers_of(both.game)->rules;
    compiled_tier *tier = &tiers_of(both.game)->compiled;
    saddle_tier_wait(tier, NULL, NULL);
    const char *refusal = tier->state == TIER_REFUSED ? tier->refusal.message : "";
    require(!strstr(refusal, "otherwise") &&
                (tier->rules.program || strstr(refusal, "outside the state")),
            "%s: %s", name, refusal);
    if (tier->rules.program && !strstr(refusal, "outside the state"))
        tier->state = TIER_IN_USE;
    scripted_state *start = malloc(saddle_state_stride(both.game));
    both.game->rules->start(both.game, start);
    for (int games = 0;
         settle(&both, false) && tier->state == TIER_IN_USE && games < (goes_everywhere ? 1 : 30);
         games++)
        compare_from(&both, start);
    free(start);
    saddle_input_free(input);
    return both;
}

/* SADDLE_TEST_SCRIPTS may name more. */
TEST(every_example_is_compiled_and_agrees) {
    glob_t found;
    glob(SOURCE_FOLDER "/examples/*.lua", 0, NULL, &found);
    glob(SOURCE_FOLDER "/examples/classics/*.lua", GLOB_APPEND, NULL, &found);
    if (getenv("SADDLE_TEST_SCRIPTS"))
        glob(getenv("SADDLE_TEST_SCRIPTS"), GLOB_APPEND, NULL, &found);
    int games = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        comparison both = compare_script(found.gl_pathv[i], found.gl_pathv[i], false);
        games += both.game != NULL;
        require(!both.game || (both.calls > 50 && both.bailouts == 0),
                "%s: %d of %d calls bailed out", found.gl_pathv[i], both.bailouts, both.calls);
    }
    globfree(&found);
    assert_true(games >= 13);
}

/* Returns the totals. */
static comparison compare_generated(const char *generator, const char *option, int count) {
    comparison total = {0};
    const char *given = getenv("SADDLE_TEST_SEED");
    int first = given ? (int)strtol(given, NULL, 10) : 0;
    for (int seed = first; seed < first + count; seed++) {
        comparison both = compare_script("game.lua", generate_game(generator, seed, option), true);
        total.calls += both.calls;
        total.bailouts += both.bailouts;
        total.errors += both.errors;
    }
    print_message("%d calls, %d bailouts, %d errors\n", total.calls, total.bailouts, total.errors);
    return total;
}

TEST(generated_code_agrees) {
    comparison total = compare_generated("generate_code.lua", "", 3 + trial_count(9));
    assert_true(total.bailouts < total.calls / BY_LEVEL(1, 2, 2));
}

TEST(generated_faults_are_left_to_the_interpreter) {
    comparison total = compare_generated("generate_code.lua", "faulty", 3 + trial_count(9));
    assert_true(total.errors > 0 && total.bailouts < total.calls);
}

TEST(generated_states_that_share_tables_agree) {
    comparison total = compare_generated("generate.lua", "", trial_count(16));
    assert_true(total.bailouts < total.calls);
}

int main(void) {
    if (!has_stock_lua())
        return SKIPPED;
    if (shell_run("", "command -v ${CC:-cc}", "")->status != 0) {
        print_message("skipped: there is no C compiler\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_is_compiled_and_agrees),
        folder_test(generated_code_agrees),
        folder_test(generated_faults_are_left_to_the_interpreter),
        folder_test(generated_states_that_share_tables_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
