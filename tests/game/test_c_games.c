/* Games in C: plug-ins, the one header that compiles the kernels, and rules given at run time. */
#include "search/runtime_engine.h"
#include "support/folder.h"
#include <dlfcn.h>

#define PLUGIN (BUILD_FOLDER "/examples/breakthrough.so")

TEST(every_command_works_on_the_plugin) {
    require_json(output_of(saddle("check", PLUGIN, "--games", "50", "--json"), 0), "{'ok': true}");
    require_json(output_of(saddle("count", PLUGIN, "--depth", "2", "--json"), 0),
                 "{'leaves': 256}");
    require_json(
        output_of(saddle("solve", PLUGIN, "--moves", "a2a3 f5f4 a3a4 e5e4 a4b5 f6f5", "--json"), 0),
        "{'value': '1', 'plies': 1}");
    require_text(output_of(saddle("eval", PLUGIN), 0), "protected pawns");
    require_text(output_of(saddle("explain", PLUGIN, "--depth", "1"), 0), "a2a3");
    require_text(output_of(saddle_reading("a2a3\n", "play", PLUGIN, "--level", "2"), 0),
                 "Black plays");
    require_json(output_of(saddle("match", PLUGIN, "--first", "level=4", "--second", "random",
                                  "--games", "4", "--json"),
                           0),
                 "{'wins': 4}");
    require_refusal(saddle("solve", "missing.so"), "cannot read missing.so");
    require_refusal(saddle("solve", "game.cpp"), "build it");
}

static uint64_t search_signature(const saddle_game_spec *spec, bool is_compiled) {
    saddle_game *game = NULL;
    saddle_opponent *opponent = NULL;
    const saddle_advice *advice = NULL;
    saddle_budget budget = {.size = sizeof budget, .depth = 4};
    require(saddle_game_new(spec, &game, NULL) == SADDLE_OK, "no game");
    assert_int_equal(game->engine != &saddle_runtime_engine, is_compiled);
    saddle_position *position = open_position(game, "b2b3");
    require(saddle_opponent_new(game, NULL, &opponent, NULL) == SADDLE_OK &&
                saddle_think(opponent, position, &budget, &advice, NULL) == SADDLE_OK,
            "no advice");
    uint64_t signature = advice->nodes << 16 | advice->move;
    saddle_opponent_free(opponent);
    saddle_position_free(position);
    saddle_game_free(game);
    return signature;
}

TEST(compiled_rules_search_as_others_do_and_another_release_falls_back) {
    void *library = dlopen(PLUGIN, RTLD_NOW);
    require(library, "%s", dlerror());
    saddle_game_spec spec = *(const saddle_game_spec *)dlsym(library, "saddle_plugin");
    uint64_t signature = search_signature(&spec, true);
    spec.engine = &(saddle_engine){.digest = "of another release"};
    assert_int_equal(search_signature(&spec, false), signature);
    spec.engine = NULL;
    assert_int_equal(search_signature(&spec, false), signature);

    saddle_error error;
    spec.key_bits = 0;
    assert_int_equal(saddle_game_new(&spec, &(saddle_game *){0}, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "key_bits");
    spec.rules = &(saddle_rules){0};
    assert_int_equal(saddle_game_new(&spec, &(saddle_game *){0}, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "size");
    dlclose(library);
}

/* The game's own names are some that the kernels use too. */
static const char small_game[] =
    "#include <saddle/kernels.h>\n"
    "typedef struct { int left, player; } table_entry;\n"
    "enum { PLAY_WIN = 1 };\n"
    "static int int_min(int a, int b) { return a < b ? a : b; }\n"
    "static void play_open(const saddle_game *g, void *s) { *(table_entry *)s = (table_entry){7, "
    "0}; }\n"
    "static int rules_of(const saddle_game *g, const void *s) { const table_entry *t = s; return "
    "t->left ? t->player : SADDLE_GAME_OVER; }\n"
    "static int play_list(const saddle_game *g, const void *s, saddle_move *m) { m[0] = 1, m[1] = "
    "2; return int_min(2, ((const table_entry *)s)->left); }\n"
    "static void play_make(const saddle_game *g, const void *s, saddle_move m, void *n) { const "
    "table_entry *t = s; *(table_entry *)n = (table_entry){t->left - (int)m, !t->player}; }\n"
    "static int play_payoff(const saddle_game *g, const void *s, int p) { return p == ((const "
    "table_entry *)s)->player ? -PLAY_WIN : PLAY_WIN; }\n"
    "static const saddle_rules rules = {.size = sizeof rules, .win_draw_loss = true, .start = "
    "play_open, .turn = rules_of, .moves = play_list, .play = play_make, .payoff = play_payoff};\n"
    "SADDLE_COMPILE_FOR(rules)\n"
    "const saddle_game_spec saddle_plugin = {.size = sizeof saddle_plugin, .rules = &rules, "
    ".engine = &saddle_compiled_engine, .state_size = sizeof(table_entry), .max_moves = 2};\n";

TEST(a_plugin_builds_from_the_installed_headers_alone) {
    static const char script[] =
        "set -e; cmake --install \"$1\" --prefix . >/dev/null; cat >game.c\n"
        "cc -std=c11 -Wall -Wshadow -Werror -shared -fPIC -I include game.c -o game.so\n"
        "\"$1/bin/saddle\" solve game.so --json; \"$1/bin/saddle\" best game.so --json | grep -q "
        "'\"plies\": 5'";
    require_json(output_of(shell_run(small_game, script, BUILD_FOLDER), 0),
                 "{'value': '1', 'plies': 5, 'best_move': '1'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_works_on_the_plugin),
        cmocka_unit_test(compiled_rules_search_as_others_do_and_another_release_falls_back),
        folder_test(a_plugin_builds_from_the_installed_headers_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
