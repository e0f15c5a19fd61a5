/* Rules in C that saddle builds by itself. */
#include "compile/digest.h"
#include "search/runtime_engine.h"
#include "support/stand_in_compiler.h"

/* One move, which wins PRIZE. It has no kernels, so that it builds quickly. */
#define RULES                                                                                      \
    "#include <saddle/rules.h>\n"                                                                  \
    "static void start(const saddle_game *g, void *s) { *(int *)s = 0; }\n"                        \
    "static int turn(const saddle_game *g, const void *s) { return -*(const int *)s; }\n"          \
    "static int moves(const saddle_game *g, const void *s, saddle_move *m) { return *m = 1; }\n"   \
    "static void play(const saddle_game *g, const void *s, saddle_move m, void *n) {\n"            \
    "  *(int *)n = 1; }\n"                                                                         \
    "static int payoff(const saddle_game *g, const void *s, int p) {\n"                            \
    "  return p ? -(PRIZE) : PRIZE; }\n"                                                           \
    "static void key(const saddle_game *g, const void *s, uint64_t *k) { *k = *(const int *)s; "   \
    "}\n"                                                                                          \
    "static const saddle_rules rules = {.size = sizeof rules, .start = start, .turn = turn,\n"     \
    "  .moves = moves, .play = play, .payoff = payoff, .key = key};\n"                             \
    "const saddle_game_spec saddle_plugin = {.size = sizeof saddle_plugin, .rules = &rules,\n"     \
    "  .state_size = sizeof(int), .max_moves = 1, .key_bits = 1, .score_limit = 99};\n"

#define WITH_HEADER "#include \"prize.h\"\n" RULES

static void require_prize(const char *path, int prize) {
    const run_result *run = saddle("solve", "--json", "--memory", "1M", "--", path);
    assert_int_equal((int)json_number_in(output_of(run, 0), "score"), prize);
    require_json(run->out, "{'compiled': null}");
}

static hex_digest digest_of(const char *path) {
    hex_digest digest;
    saddle_input *input = open_input(path);
    memcpy(digest.text, input->game->digest, sizeof digest.text);
    saddle_input_free(input);
    return digest;
}

TEST(the_example_has_its_own_kernels_and_plays_as_the_plugin_does) {
    const char *source = SOURCE_FOLDER "/examples/breakthrough.c";
    const char *plugin = BUILD_FOLDER "/examples/breakthrough.so";
    /* The compiler takes far longer than this, which must not count. */
    output_of(saddle("best", source, "--time", "1ms", "--memory", "1M"), 0);
    long runs = compiler_runs();
    double nodes =
        json_number_in(output_of(saddle("best", plugin, "--depth", "5", "--json"), 0), "nodes");
    assert_true(
        nodes ==
        json_number_in(output_of(saddle("best", source, "--depth", "5", "--json"), 0), "nodes"));
    require_json(output_of(saddle("check", source, "--games", "20", "--json"), 0), "{'ok': true}");
    saddle_input *input = open_input(source);
    assert_ptr_not_equal(input->game->engine, &saddle_runtime_engine);
    assert_int_equal(saddle_game_compiled(input->game, false, NULL), SADDLE_OK);
    saddle_input_free(input);
    assert_int_equal(compiler_runs(), runs);
}

TEST(a_change_to_any_of_its_files_is_seen) {
    sh("mkdir game");
    file_with("game/rules.c", WITH_HEADER);
    file_with("game/prize.h", "#define NAME \"../deeper.h\"\n#include NAME\n");
    file_with("deeper.h", "#define PRIZE 1\n");
    require_prize("game/rules.c", 1);
    long runs = compiler_runs();
    sh("touch deeper.h game/*");
    require_prize("game/rules.c", 1);
    assert_int_equal(compiler_runs(), runs);
    sh("cp -p deeper.h old; echo '#define PRIZE 2' >deeper.h; touch -r old deeper.h");
    require_prize("game/rules.c", 2);
    file_with("game/prize.h", "#define PRIZE 3\n");
    require_prize("game/rules.c", 3);
    sh("rm game/prize.h");
    require_refusal(saddle("solve", "game/rules.c"), "game/rules.c:1:");
    file_with("game/rules.c", "#define PRIZE 4\n" RULES);
    require_prize("game/rules.c", 4);
    sh("for f in cache/saddle/*; do printf x | dd of=$f bs=1 seek=900 conv=notrunc; done");
    require_prize("game/rules.c", 4);
    sh("[ -z \"$(ls -A tmp)\" ] && [ \"$(ls game)\" = rules.c ]");
}

TEST(an_edit_during_the_build_is_not_missed) {
    file_with("game.c", WITH_HEADER);
    file_with("prize.h", "#define PRIZE 1\n");
    use_compiler("cc \"$@\"; echo '#define PRIZE 2' >\"$HERE/prize.h\"; exit");
    require_prize("game.c", 2);
    require_prize("game.c", 2);
}

TEST(an_open_game_keeps_its_code) {
    saddle_input *old = open_input(file_with("game.c", "#define PRIZE 1\n" RULES));
    saddle_input *new = open_input(file_with("game.c", "#define PRIZE 2\n" RULES));
    assert_int_equal(old->game->rules->payoff(old->game, NULL, 0), 1);
    assert_int_equal(new->game->rules->payoff(new->game, NULL, 0), 2);
    saddle_input_free(old);
    saddle_input_free(new);
}

TEST(the_digest_is_of_the_sources_alone) {
    file_with("game.c", WITH_HEADER);
    file_with("prize.h", "#define PRIZE 1\n");
    hex_digest first = digest_of("game.c");
    sh("mkdir moved; cp prize.h moved; cp game.c moved/renamed.c");
    setenv("CC", "cc -g", 1);
    assert_string_equal(digest_of("moved/renamed.c").text, first.text);
    setenv("CC", "cc -D SIZE=1", 1);
    hex_digest defined = digest_of("game.c");
    assert_string_not_equal(defined.text, first.text);
    setenv("CC", "cc -D SIZE=2", 1);
    assert_string_not_equal(digest_of("game.c").text, defined.text);
    unsetenv("CC");
    file_with("prize.h", "#define PRIZE 2\n");
    assert_string_not_equal(digest_of("game.c").text, first.text);
}

TEST(errors_give_the_users_file_and_line) {
    sh("mkdir error folder.c; mkfifo pipe.c");
    file_with("error/game.c", "#define PRIZE 1\nint a = b;\nint c = d;\n" RULES);
    require_refusal(saddle("solve", "error/game.c"), "saddle: error/game.c:2:9: error: ");
    require_refusal(saddle("solve", "error/game.c"), "(and 1 more error)");
    file_with("game.c", WITH_HEADER);
    file_with("prize.h", "#define PRIZE 1\n\nint f(void) { return }\n");
    require_refusal(saddle("solve", "game.c"), "saddle: prize.h:3:");
    file_with("prize.h", "int absent(void);\n#define PRIZE absent()\n");
    require_refusal(saddle("solve", "game.c"), "undefined symbol: absent");
    require_refusal(saddle("solve", file_with("empty.c", "")), "empty.c defines no game");
    require_refusal(saddle("solve", "missing.c"), "cannot read missing.c");
    require_refusal(saddle("solve", "nowhere/missing.c"), "cannot read nowhere/missing.c");
    require_refusal(saddle("solve", "folder.c"), "a plain file");
    require_refusal(saddle("solve", "pipe.c"), "a plain file");
}

TEST(its_names_are_its_own) {
    file_with("game.c", "\xef\xbb\xbf__attribute__((noinline)) int getpid(void) { return 7; }\n"
                        "const char *stamp = __DATE__ __TIME__ __FILE__;\n"
                        "#define PRIZE getpid()\n" RULES);
    require_prize("game.c", 7);
}

TEST(any_name_will_do) {
    static const char *const names[] = {
        "-o", "$(touch x)`touch x`;touch x", "@runs", "a b\tc", "'\"\\n", "new\nline", "é*%s#:?"};
    size_t count = current_level() == LIGHT ? 2 : SADDLE_LENGTH(names);
    file_with("rules", WITH_HEADER);
    for (size_t i = 0; i < count; i++) {
        char path[128];
        snprintf(path, sizeof path, "%s/%s.c", names[i], names[i]);
        output_of(shell_run("", "mkdir \"./$1\" && cp rules \"./$1/$1.c\"", names[i]), 0);
        for (int prize = 1; prize <= 2; prize++) {
            output_of(shell_run(prize == 1 ? "#define PRIZE 1\n" : "#define PRIZE 2\n",
                                "cat >\"./$1/prize.h\"", names[i]),
                      0);
            require_prize(path, prize);
        }
    }
    sh("[ -z \"$(find . -name x)\" ]");
}

TEST(racing_runs_agree) {
    file_with("game.c", "#define PRIZE 5\n" RULES);
    use_compiler("case $* in *-shared*) echo >>\"$HERE/links\"; esac");
    sh("for i in 1 2 3 4 5 6; do \"$1\" solve game.c --json --memory 1M >out$i & done; wait");
    assert_int_equal(number_from("cat out? | grep -c '\"score\": 5'"), 6);
    assert_int_equal(number_from("wc -l <links"), 1);
}

TEST(it_needs_a_compiler_or_a_cache_but_not_both) {
    file_with("game.c", "#define PRIZE 5\n" RULES);
    file_with("other.c", "#define PRIZE 6\n" RULES);
    require_prize("game.c", 5);
    point_here("XDG_CACHE_HOME", "runs");
    require_prize("other.c", 6);
    sh("[ -z \"$(ls -A tmp)\" ]");
    setenv("CC", "false", 1);
    const run_result *run = saddle("solve", "game.c");
    output_of(run, 4);
    require_text(run->err, "cannot build game.c: the C compiler, false, failed");

    point_here("XDG_CACHE_HOME", "cache");
    unsetenv("CC");
    point_here("PATH", "home");
    require_prize("game.c", 5);
    assert_int_equal(rename("other.c", "game.c"), 0);
    run = saddle("solve", "game.c");
    output_of(run, 4);
    require_text(run->err, "cannot build game.c: there is no C compiler");
}

TEST(a_wait_for_the_compiler_can_be_interrupted) {
    file_with("game.c", "#define PRIZE 5\n" RULES);
    use_compiler("case $* in *-shared*) touch \"$HERE/held\"; " HELD "; esac");
    const run_result *run = shell("\"$1\" solve game.c & until [ -e held ]; do sleep 0.02; done\n"
                                  "kill $!; wait $!");
    output_of(run, 3);
    sh("touch go");
    wait_until("[ -f cache/saddle/*.so ] && [ $(ls cache/saddle | wc -l) = 2 ]");
    long runs = compiler_runs();
    require_prize("game.c", 5);
    assert_int_equal(compiler_runs(), runs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        compiler_test(the_example_has_its_own_kernels_and_plays_as_the_plugin_does),
        compiler_test(a_change_to_any_of_its_files_is_seen),
        compiler_test(an_edit_during_the_build_is_not_missed),
        compiler_test(an_open_game_keeps_its_code),
        compiler_test(the_digest_is_of_the_sources_alone),
        compiler_test(errors_give_the_users_file_and_line),
        compiler_test(its_names_are_its_own),
        compiler_test(any_name_will_do),
        compiler_test(racing_runs_agree),
        compiler_test(it_needs_a_compiler_or_a_cache_but_not_both),
        compiler_test(a_wait_for_the_compiler_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
