/* Learning weights from data and by self-play, and the files that hold them. */
#include "support/folder.h"
#include "support/synthetic_game.h"
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#define DISCS (SOURCE_FOLDER "/examples/othello-discs.json")

static char *text_of(const char *name) {
    return strdup(output_of(shell_run("", "cat \"$1\"", name), 0));
}

TEST(the_fit_recovers_known_weights) {
    static synthetic_game made;
    int lines = BY_LEVEL(6000, 60000, 60000);
    for (int kind = 0; kind < 4; kind++) {
        made = (synthetic_game){
            .players = 2 + kind / 2, .win_draw_loss = kind % 2, .feature_count = 12, .active = 3};
        assert_int_equal(synthetic_game_open(&made, NULL), SADDLE_OK);
        FILE *file = fopen("synthetic.txt", "w");
        require(file, "no file");
        synthetic_game_write(&made, lines, (uint64_t)kind, file);
        fclose(file);
        saddle_learn_weights_options options = {.size = sizeof options, .data = "synthetic.txt"};
        saddle_training *training = NULL;
        saddle_error error;
        require(saddle_learn_weights(made.game, &options, &training, &error) == SADDLE_OK, "%s",
                error.message);
        for (int i = 0; i < made.feature_count; i++) {
            double miss =
                saddle_weights_value(training->weights, (size_t)i) - made.features[i].weight;
            require(fabs(miss) < (made.win_draw_loss ? 9 : 3) / sqrt(lines),
                    "kind %d misses weight %d by %g", kind, i, miss);
        }
        const saddle_training_step *last = training->steps[training->step_count - 1];
        assert_true(last->held_out_loss < last->starting_loss);
        assert_in_range(last->held_out_positions, lines / 12, lines / 9);
        saddle_training_free(training);
        saddle_game_free(made.game);
    }
}

#define learn(game, ...) saddle("learn", "weights", game, "--out", "learned.json", __VA_ARGS__)

TEST(self_play_beats_a_disc_counter) {
    const char *report =
        output_of(learn("othello", "--games", current_level() == LIGHT ? "150" : "1000", "--depth",
                        "1", "--json", "--curve", "curve.svg"),
                  0);
    require_json(report, "{'complete': true, 'game': 'othello:8'}");
    assert_true(json_number_in(report, "held_out_loss") < json_number_in(report, "starting_loss"));
    require_text(report, "\"match\": {\"games\": ");
    char *curve = text_of("curve.svg");
    require_text(curve, "held out</text>");
    free(curve);
    output_of(shell_run("", "cp \"$1\" discs.json", DISCS), 0);
    assert_true(
        json_number_in(
            output_of(saddle("match", "othello", "--first", "depth=2,weights=learned.json",
                             "--second", "depth=2,weights=discs.json", "--games", "40", "--json"),
                      0),
            "score") >= 0.8);
}

TEST(self_play_works_with_chance_three_players_and_scripts) {
    static const char *const games[] = {"pig:20", LUA_EXAMPLE("coin-row"),
                                        LUA_EXAMPLE("dots-and-boxes")};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        saddle_input *input = open_input(games[i]);
        saddle_training *training = NULL;
        saddle_learn_weights_options options = {
            .size = sizeof options, .games = 1000, .depth = 1, .threads = 2};
        require(saddle_learn_weights(input->game, &options, &training, NULL) == SADDLE_OK,
                "it failed");
        const saddle_training_step *last = training->steps[training->step_count - 1];
        assert_true(last->held_out_loss < 0.97 * last->starting_loss);
        assert_int_equal(training->games, 1000);
        saddle_training_free(training);
        saddle_input_free(input);
    }
}

TEST(a_count_of_games_fixes_the_weights_whatever_the_threads) {
    char *files[3];
    for (int i = 0; i < 3; i++) {
        require_text(output_of(learn("kalah:3,3", "--games", "300", "--threads", i == 1 ? "3" : "1",
                                     "--seed", i == 2 ? "1" : "0"),
                               0),
                     "Against the starting weights");
        files[i] = text_of("learned.json");
    }
    require_json(files[0], "{'format': 'saddle-weights', 'version': 1, 'game': 'kalah:3,3'}");
    assert_string_equal(files[0], files[1]);
    assert_string_not_equal(files[0], files[2]);
    for (int i = 0; i < 3; i++)
        free(files[i]);
}

/* The draft of the file shows that it has begun. */
TEST(an_interrupt_keeps_the_best_so_far_and_never_half_a_file) {
    int nowhere = open("/dev/null", O_RDWR);
    bool has_learned = false;
    for (int wait = 20; !has_learned; wait *= 2) {
        file_with("kept.json", "{\"to move\": 7}");
        pid_t process = program_start((const char *[]){"learn", "weights", "kalah:3,3", "--time",
                                                       "1h", "--out", "kept.json", NULL},
                                      nowhere, nowhere, nowhere);
        program_await_draft(process, "kept.json");
        poll(NULL, 0, wait);
        kill(process, SIGINT);
        assert_int_equal(program_wait(process), 3);
        char *text = text_of("kept.json");
        has_learned = strcmp(text, "{\"to move\": 7}") != 0;
        free(text);
        output_of(saddle("eval", "kalah:3,3", "--weights", "kept.json"), 0);
        output_of(shell_run("", "! ls kept.json.* 2>/dev/null", ""), 0);
    }
    close(nowhere);
}

TEST(every_command_that_judges_takes_weights) {
    require_json(
        output_of(saddle("eval", "othello", "--moves", "F5", "--weights", DISCS, "--json"), 0),
        "{'score': -3.0}");
    require_json(
        output_of(saddle("best", "othello:6", "--depth", "1", "--weights", DISCS, "--json"), 0),
        "{'score': 3}");
    require_json(
        output_of(saddle("explain", "othello", "--depth", "1", "--weights", DISCS, "--json"), 0),
        "{'value': '3'}");
    require_text(output_of(saddle_reading("hint\n", "play", "othello", "--depth", "1", "--time",
                                          "10ms", "--weights", DISCS),
                           0),
                 "Try ");
    const char *bare = file_with("bare.json", "\xef\xbb\xbf{\r\n\"discs\": 2}\r\n");
    require_json(
        output_of(saddle("eval", "othello", "--moves", "F5", "--weights", bare, "--json"), 0),
        "{'score': -6.0}");
}

TEST(weights_that_do_not_fit_are_refused_with_the_names) {
    require_refusal(saddle("best", "kalah", "--weights", DISCS),
                    "is for othello, not kalah:6,4; the game has no feature 'discs'; the file has "
                    "no 'seeds in the store', ");
    static const char *const cases[][2] = {
        {"{\"weights\": {\"disks\": 1, \"moves\": 2}}",
         "no feature 'disks'; the file has no 'discs', "},
        {"{\"game\": \"connect4\", \"weights\": {\"to move\": 1}}", "is for connect4"},
        {"{\"version\": 2, \"weights\": {}}", "format version"},
        {"{\"discs\": \"one\"}", "must be a number"},
        {"{\"discs\": 1e999}", "line 1"},
        {"{\"discs\": 1, \"discs\": 2}", "duplicate"},
        {"[1, 2]", "not a file of weights"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(saddle("eval", "othello", "--weights", file_with("bad.json", cases[i][0])),
                        cases[i][1]);
}

TEST(weights_are_written_as_jansson_writes_them) {
    saddle_game *game = open_game("chess");
    size_t count = saddle_game_feature_count(game);
    double *values = calloc(count, sizeof *values);
    json_t *by_name = json_object();
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        values[i] = ldexp(random_below(&seed, 19) - 9, random_below(&seed, 161) - 80);
        json_object_set_new(by_name, saddle_game_feature_name(game, i), json_real(values[i]));
    }
    json_t *file = json_pack("{ss si ss so}", "format", "saddle-weights", "version", 1, "game",
                             "chess", "weights", by_name);
    char *expected = json_dumps(file, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    saddle_weights *weights = NULL;
    saddle_error error;
    capture text;
    assert_int_equal(saddle_weights_new(game, values, &weights, NULL), SADDLE_OK);
    char *written =
        capture_end(&text, saddle_weights_write(weights, capture_start(&text), &error), &error);
    assert_int_equal(strlen(written), strlen(expected) + 1);
    assert_memory_equal(written, expected, strlen(expected));
    free(written);
    free(expected);
    free(values);
    json_decref(file);
    saddle_weights_free(weights);
    saddle_game_free(game);
}

TEST(the_built_in_games_use_the_weights_that_ship) {
    static const char *const games[][2] = {{"connect4", "connect4"},
                                           {"kalah", "kalah"},
                                           {"mnk:7,7,4", "mnk4"},
                                           {"mnk:15,15,5", "mnk5"},
                                           {"nim", "nim"},
                                           {"othello:6", "othello"},
                                           {"pig", "pig"}};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/src/games/weights/%s.json", SOURCE_FOLDER, games[i][1]);
        saddle_game *game = open_game(games[i][0]);
        saddle_weights *weights = NULL;
        saddle_error error;
        require(saddle_weights_open(game, path, &weights, &error) == SADDLE_OK, "%s",
                error.message);
        for (int feature = 0; feature < game->evaluation.count; feature++)
            assert_true(game->evaluation.features[feature].weight ==
                            saddle_weights_value(weights, (size_t)feature) &&
                        game->evaluation.features[feature].weight != 0);
        saddle_weights_free(weights);
        saddle_game_free(game);
    }
}

/* The library plays no match afterwards, which is most of the command's time. */
static char *learned_from(const char *data, saddle_labels labels) {
    saddle_game *game = open_game("connect4:4x4");
    saddle_learn_weights_options options = {.size = sizeof options, .data = data, .labels = labels};
    saddle_training *training = NULL;
    saddle_error error;
    require(saddle_learn_weights(game, &options, &training, &error) == SADDLE_OK, "%s",
            error.message);
    capture text;
    char *written = capture_end(
        &text, saddle_weights_write(training->weights, capture_start(&text), &error), &error);
    saddle_training_free(training);
    saddle_game_free(game);
    return written;
}

static const char clean_data[] = "2 1\n23 -1\n231 0\n";

/* Each says the same as that. */
static const struct {
    const char *text, *labels_name;
    saddle_labels labels;
} ways[] = {
    {"\xef\xbb\xbfposition,result\r\n\r\n\"2\",1\r\n23,\xe2\x88\x92"
     "1\r\n# a note\r\n231,0\r\n",
     "first", SADDLE_LABELS_FIRST},
    {"2 c9 \"1-0\";\r23 [0-1]\r231; 1/2-1/2", "first", SADDLE_LABELS_FIRST},
    {"2\t1\n23\t0\n231\t0.5\n", "points", SADDLE_LABELS_POINTS},
    {"2 -4\n23 -2\n231 0\n1212121 -3\n", "mover", SADDLE_LABELS_MOVER},
};

static void require_same_and_free(char *text, const char *expected) {
    assert_string_equal(text, expected);
    free(text);
}

TEST(data_may_be_written_in_many_ways) {
    char *clean = learned_from(file_with("clean.txt", clean_data), SADDLE_LABELS_FIRST);
    for (size_t i = 0; i < SADDLE_LENGTH(ways); i++)
        require_same_and_free(learned_from(file_with("other.txt", ways[i].text), ways[i].labels),
                              clean);
    output_of(shell("gzip clean.txt && head -c 30 clean.txt.gz >cut.gz"), 0);
    require_same_and_free(learned_from("clean.txt.gz", SADDLE_LABELS_FIRST), clean);
    free(clean);
    require_refusal(learn("connect4:4x4", "--data", "cut.gz"), "cut.gz");
}

TEST(the_command_takes_each_kind_of_labels) {
    if (current_level() == LIGHT)
        skip();
    char *clean = learned_from(file_with("clean.txt", clean_data), SADDLE_LABELS_FIRST);
    for (size_t i = 0; i < SADDLE_LENGTH(ways); i++) {
        file_with("other.txt", ways[i].text);
        output_of(learn("connect4:4x4", "--data", "other.txt", "--labels", ways[i].labels_name), 0);
        require_same_and_free(text_of("learned.json"), clean);
    }
    free(clean);
}

/* The last fit must still hear the data, which alone says that the centre always wins. */
TEST(self_play_can_join_the_data) {
    output_of(shell_run("", "yes '4 1-0' | head -n 900 >\"$1\"", "joined.txt"), 0);
    const char *text =
        output_of(saddle("learn", "weights", "connect4", "--data", "joined.txt", "--games", "30",
                         "--depth", "1", "--out", "joined.json", "--json"),
                  0);
    assert_int_equal(json_number_in(text, "games"), 30);
    assert_in_range(json_number_in(text, "positions"), 901, 900 + 30 * 16);
    text = output_of(
        saddle("eval", "connect4", "--moves", "4", "--weights", "joined.json", "--json"), 0);
    assert_true(json_number_in(text, "score") < -0.7);
}

TEST(bad_data_is_reported_by_line_and_never_learned_from) {
    const char *data = file_with("bad.txt", "2 1\n29 1\n23 nan\n231\n1 7\n22 -1\n3 (1)\n#N/A,1\n");
    file_with("learned.json", "as it was");
    const run_result *run = learn("connect4:4x4", "--data", data);
    require_refusal(run, "6 of its lines cannot be read");
    require_text(run->err, "bad.txt, line 2: move 2");
    require_text(run->err, "line 3: the result 'nan' is not a finite number");
    require_text(run->err, "line 4: a result is missing");
    require_text(run->err, "line 5: this game pays from -1 to 1");
    require_same_and_free(text_of("learned.json"), "as it was");
    require_json(output_of(learn("connect4:4x4", "--data", data, "--skip-bad", "--json"), 0),
                 "{'positions': 2, 'skipped_lines': 6}");
    require_refusal(learn("connect4:4x4", "--data", file_with("points.txt", "2 1\n23 0\n")),
                    "0 could be a draw or a loss");
    require_refusal(learn("connect4:4x4", "--data", file_with("empty.txt", "\n")),
                    "no unfinished position");
    require_refusal(learn("connect4", "--validate", data), "give --data");
    require_refusal(learn(LUA_EXAMPLE("connect4"), "--games", "1"), "no features");
    require_refusal(saddle("learn", "weights", "kalah"), "needs --out");
    require_refusal(saddle("learn", "kalah"), "say what to learn");
    const char *script =
        file_with("nan.lua", "start = {n = 5} function turn(s) return s.n > 0 and 1 end function "
                             "moves() return {1} end\n"
                             "function play(s) s.n = s.n - 1 end function winner() end weights = "
                             "{a = 1} function features(s) return {a = 1 / (s.n - 1)} end");
    require_refusal(learn(script, "--games", "5"), "not a finite number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fit_recovers_known_weights),
        cmocka_unit_test(self_play_beats_a_disc_counter),
        cmocka_unit_test(self_play_works_with_chance_three_players_and_scripts),
        cmocka_unit_test(a_count_of_games_fixes_the_weights_whatever_the_threads),
        cmocka_unit_test(an_interrupt_keeps_the_best_so_far_and_never_half_a_file),
        cmocka_unit_test(every_command_that_judges_takes_weights),
        cmocka_unit_test(weights_that_do_not_fit_are_refused_with_the_names),
        cmocka_unit_test(weights_are_written_as_jansson_writes_them),
        cmocka_unit_test(the_built_in_games_use_the_weights_that_ship),
        cmocka_unit_test(data_may_be_written_in_many_ways),
        cmocka_unit_test(the_command_takes_each_kind_of_labels),
        cmocka_unit_test(self_play_can_join_the_data),
        cmocka_unit_test(bad_data_is_reported_by_line_and_never_learned_from),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
