/* Flat states and their short keys, against the packed bytes that they stand for. */
#include "base/string_set.h"
#include "generators.h"
#include "lua/flat/short_key.h"
#include "lua/tiers/dispatch.h"
#include "support/folder.h"

typedef struct census {
    string_set states, keys; /* of those with a short key, numbered alike */
    int seen, flat, short_keys;
} census;

static void examine(census *all, const flat_layout *layout, const scripted_state *packed) {
    static unsigned char again[SADDLE_MAX_STATE_SIZE];
    unsigned char cells[FLAT_MOST_CELLS];
    uint64_t key[SADDLE_MAX_KEY_WORDS] = {0};
    all->seen++;
    if (!saddle_flatten(layout, packed->bytes, cells))
        return;
    all->flat++;
    assert_int_equal(saddle_unflatten(layout, cells, again), packed->length);
    assert_memory_equal(again, packed->bytes, packed->length);
    assert_true(packed->length <= layout->most_packed_bytes);
    if (!saddle_short_key(layout, cells, key))
        return;
    all->short_keys++;
    assert_int_equal(string_set_add(&all->keys, key, (size_t)layout->key_words * sizeof *key),
                     string_set_add(&all->states, packed->bytes, packed->length));
}

/* Plays by the interpreter's own rules, which never see a flat state. */
static census take_census(const char *path, int plies, int *key_bits) {
    census all = {0};
    saddle_open_options options = {.size = sizeof options, .compile = SADDLE_COMPILE_OFF};
    saddle_input *input = NULL;
    assert_int_equal(saddle_open(path, &options, &input, NULL), SADDLE_OK);
    const saddle_game *game = input->game;
    const saddle_rules *rules = &tiers_of(game)->rules;
    const flat_layout *layout = ((const scripted_game *)game)->layout;
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    scripted_state *states[] = {malloc(saddle_state_stride(game)),
                                malloc(saddle_state_stride(game))};
    uint64_t seed = 77;
    rules->start(game, states[0]);
    for (int ply = 0; layout && ply < plies; ply++) {
        const scripted_state *now = states[ply % 2];
        examine(&all, layout, now);
        if (now->turn == SADDLE_GAME_OVER)
            rules->start(game, states[1 - ply % 2]);
        else
            rules->play(game, now, moves[random_below(&seed, rules->moves(game, now, moves))],
                        states[1 - ply % 2]);
    }
    assert_int_equal(saddle_game_status(game, NULL), SADDLE_OK);
    *key_bits = game->shape.key_bits;
    string_set_release(&all.states);
    string_set_release(&all.keys);
    free(states[0]);
    free(states[1]);
    free(moves);
    saddle_input_free(input);
    return all;
}

TEST(the_examples_have_short_keys) {
    const struct {
        const char *path;
        int most_bits;
    } games[] = {{LUA_EXAMPLE("connect4"), 128},
                 {LUA_EXAMPLE("classics/morris"), 64},
                 {LUA_EXAMPLE("classics/quarto"), 256},
                 {LUA_EXAMPLE("classics/checkers"), 512}};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        int bits = 0;
        census all = take_census(games[i].path, 100 + trial_count(3000), &bits);
        require(bits <= games[i].most_bits, "%s: %d bits", games[i].path, bits);
        require(all.seen > 0 && all.short_keys >= all.seen * 9 / 10, "%s: %d of %d", games[i].path,
                all.short_keys, all.seen);
    }
}

TEST(generated_states_keep_their_identity) {
    if (!has_stock_lua())
        skip();
    int short_keys = 0;
    for (int seed = 0; seed < 2 + trial_count(30); seed++) {
        generate_game(seed % 2 ? "generate.lua" : "generate_code.lua", seed, "");
        short_keys += take_census("game.lua", 300, &(int){0}).short_keys;
    }
    assert_true(short_keys > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_have_short_keys),
        folder_test(generated_states_keep_their_identity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
