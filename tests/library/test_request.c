/* The one way in, as a front end other than the command line uses it. */
#include "support/folder.h"
#include <pthread.h>
#include <sqlite3.h>

#define SETTINGS(...)                                                                              \
    .settings = (const saddle_setting[]){__VA_ARGS__},                                             \
    .setting_count = sizeof((const saddle_setting[]){__VA_ARGS__}) / sizeof(saddle_setting)
#define REQUEST(name, ...)                                                                         \
    (&(saddle_request){.size = sizeof(saddle_request), .command = name, __VA_ARGS__})

#define PENNIES "matrix:[[1,-1],[-1,1]]"

static saddle_report *run(const saddle_request *request, saddle_completion expected) {
    saddle_report *report = NULL;
    saddle_error error;
    require(saddle_run(request, &report, &error) == SADDLE_OK, "%s", error.message);
    assert_int_equal(report->completion, expected);
    return report;
}

static void require_failure(const saddle_request *request, saddle_status expected,
                            const char *message) {
    saddle_report *report = NULL;
    saddle_error error;
    assert_int_equal(saddle_run(request, &report, &error), expected);
    assert_null(report);
    require_text(error.message, message);
    require(!strstr(error.message, "--") && !strstr(error.message, "'saddle"), "%s", error.message);
    assert_int_equal(saddle_run(request, &report, NULL), expected);
}

typedef struct listener {
    char heard[1024];
    int polls_left, progress_count, prompt_count;
    bool shows_progress;
} listener;

static void hear(void *context, const char *text, size_t length) {
    listener *front = context;
    size_t used = strlen(front->heard);
    snprintf(front->heard + used, sizeof front->heard - used, "%.*s", (int)length, text);
}

static void hear_note(void *context, const char *note) {
    hear(context, note, strlen(note));
}

static bool stop_after_polls(void *context) {
    listener *front = context;
    return front->polls_left == 0 || --front->polls_left == 0;
}

static void see_progress(void *context, const saddle_progress *progress) {
    listener *front = context;
    front->shows_progress = progress->status != NULL;
    if (progress->status && front->progress_count++ == 0)
        hear_note(context, progress->status);
}

static bool stop_after_progress(void *context) {
    return ((listener *)context)->progress_count > 0;
}

TEST(each_format_of_one_run_is_what_the_command_line_prints) {
    const char *const cases[][2] = {{"explain", "tree:[[3,5],[2,9]]"},
                                    {"explain", PENNIES},
                                    {"convert", "tree:[[3,5],[2,9]]"},
                                    {"eval", "connect4"},
                                    {"classify", "pig"},
                                    {"games", "nim"}};
    const char *const formats[] = {"text", "json", "svg", "html", "dot",     "latex",
                                   "tree", "efg",  "csv", "nfg",  "markdown"};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_report *report = run(REQUEST(cases[i][0], .game = cases[i][1],
                                            SETTINGS({"json", NULL}), .more_formats = UINT64_MAX),
                                    SADDLE_COMPLETE);
        assert_ptr_equal(report->text, saddle_report_in(report, SADDLE_FORMAT_JSON));
        for (size_t format = 0; format < SADDLE_LENGTH(formats); format++) {
            const run_result *printed =
                saddle(cases[i][0], cases[i][1], "--format", formats[format]);
            const char *text = saddle_report_in(report, (saddle_format)format);
            assert_int_equal(text != NULL, printed->status == 0);
            /* Only the spelling of a name may differ. */
            if (text && !strstr(printed->out, " --") && !strstr(printed->out, "'saddle "))
                assert_string_equal(text, printed->out);
        }
        saddle_report_free(report);
    }
}

TEST(messages_name_settings_and_no_flags) {
    require_failure(REQUEST("slove", .game = "nim"), SADDLE_BAD_INPUT, ". Did you mean 'solve'?");
    require_failure(REQUEST("solve", .game = NULL), SADDLE_BAD_INPUT, "solve needs a game");
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({"depht", "2"})), SADDLE_BAD_INPUT,
                    ". Did you mean 'depth'?");
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({"time", "soon"})), SADDLE_BAD_INPUT,
                    "'time' must be a time");
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({"depth", NULL})), SADDLE_BAD_INPUT,
                    "'depth' needs a value");
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({"outcome", "1"})), SADDLE_BAD_INPUT,
                    "true or false");
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({NULL, NULL})), SADDLE_BAD_INPUT,
                    "unknown option");
    require_failure(REQUEST("solve", .game = "matrix:[[1,000, 2,500],[3,000, 1,200]]"),
                    SADDLE_BAD_INPUT, "comma=");
    require_failure(NULL, SADDLE_BAD_INPUT, "unknown command");
}

TEST(a_switch_that_is_false_is_not_given) {
    require_failure(REQUEST("solve", .game = "nim", SETTINGS({"one", "true"})), SADDLE_BAD_INPUT,
                    "'one' does not apply");
    saddle_report_free(
        run(REQUEST("solve", .game = "nim", SETTINGS({"one", "False"})), SADDLE_COMPLETE));
}

/* What the lists promise is what a front end will offer. */
TEST(every_listed_option_and_choice_is_taken) {
    const saddle_command *command = NULL;
    const saddle_option *option = NULL;
    int tried = 0;
    for (size_t i = 0; (command = saddle_command_at(i)); i++) {
        for (size_t j = 0; (option = saddle_option_at(command, j)); j++) {
            assert_int_equal(option->argument == NULL, option->type == SADDLE_OPTION_SWITCH);
            const char *value = option->type == SADDLE_OPTION_SIZE     ? "1M"
                                : option->type == SADDLE_OPTION_SWITCH ? NULL
                                                                       : "1";
            size_t k = 0;
            do {
                value = saddle_choice_at(command, option, k) ? saddle_choice_at(command, option, k)
                                                             : value;
                require_failure(REQUEST(command->name, .game = "nim",
                                        SETTINGS({option->name, value}, {"xyzzy", NULL})),
                                SADDLE_BAD_INPUT, "unknown option 'xyzzy'");
            } while (saddle_choice_at(command, option, ++k));
            tried++;
        }
    }
    assert_true(tried > 100);
}

TEST(an_open_game_serves_many_requests_and_is_left_whole) {
    saddle_input *input = open_input("tree:[[3,5],[2,9]]");
    for (size_t i = 0; i < 4; i++) {
        saddle_setting settings[] = {{"json", NULL}, {"moves", "1"}};
        saddle_report *report =
            run(REQUEST("solve", .input = input, .settings = settings, .setting_count = 1 + i % 2),
                SADDLE_COMPLETE);
        require_json(report->text, i % 2 ? "{'value': '2'}" : "{'value': '3'}");
        saddle_report_free(report);
    }
    require_failure(REQUEST("solve", .input = input, SETTINGS({"root", "min"})), SADDLE_BAD_INPUT,
                    "open already");
    saddle_report_free(run(REQUEST("solve", .game = "a.pgn", .input = input), SADDLE_COMPLETE));
    saddle_input_free(input);
}

TEST(what_could_not_work_is_refused) {
    require_failure(REQUEST("eval", .game = "nim", .link = &(saddle_link){.self = 1}),
                    SADDLE_BAD_INPUT, "only solve");
    require_failure(REQUEST("learn weights", .game = "nim", SETTINGS({"out", "-"})),
                    SADDLE_BAD_INPUT, "name a file");
    assert_null(saddle_report_in(NULL, SADDLE_FORMAT_TEXT));
}

TEST(a_format_past_the_limit_on_memory_is_passed_over) {
    saddle_report *report =
        run(REQUEST("convert", .game = "tictactoe", .more_formats = 1 << SADDLE_FORMAT_NFG,
                    SETTINGS({"format", "efg"}, {"depth", "5"}, {"memory", "32M"})),
            SADDLE_COMPLETE);
    require_text(report->text, "EFG 2");
    assert_null(saddle_report_in(report, SADDLE_FORMAT_NFG));
    saddle_report_free(report);
}

TEST(an_answer_outlives_a_store_that_cannot_be_saved) {
    output_of(saddle("solve", "tictactoe", "--moves", "a1 b2 c3 a2", "--store", "s"), 0);
    sqlite3 *rival = NULL;
    assert_int_equal(sqlite3_open("s", &rival), SQLITE_OK);
    assert_int_equal(sqlite3_exec(rival, "begin immediate", NULL, NULL, NULL), SQLITE_OK);
    saddle_report *report = NULL;
    assert_int_equal(
        saddle_run(REQUEST("solve", .game = "tictactoe", SETTINGS({"store", "s"}, {"time", "1s"})),
                   &report, NULL),
        SADDLE_STOPPED);
    require(report, "the answer is lost");
    require_text(report->text, "tictactoe");
    saddle_report_free(report);
    sqlite3_close(rival);
}

TEST(a_batch_reports_its_bad_lines_in_every_format) {
    output_of(shell("printf '33\\n4x\\n' > batch"), 0);
    listener front = {0};
    saddle_report *report = run(
        REQUEST("solve", .game = "connect4:4x4", SETTINGS({"batch", "batch"}, {"out", "out"}),
                .more_formats = 1 << SADDLE_FORMAT_JSON, .on_note = hear_note, .context = &front),
        SADDLE_BAD_LINES);
    assert_null(report->text);
    require_text(output_of(shell("cat out"), 0), "33 0\nerror in line 2");
    require_text(saddle_report_in(report, SADDLE_FORMAT_JSON), "{\"line_number\": 2, \"error\"");
    require_text(front.heard, "batch, line 2");
    saddle_report_free(report);
}

TEST(a_stopped_search_reports_its_bounds_and_clears_its_progress) {
    listener front = {0};
    saddle_report *report = run(
        REQUEST("solve", .game = "othello", SETTINGS({"json", NULL}, {"memory", "8M"}),
                .on_progress = see_progress, .should_stop = stop_after_progress, .context = &front),
        SADDLE_PARTIAL);
    require_json(report->text, "{'proven': false, 'complete': false}");
    require_text(front.heard, "nodes/s");
    assert_false(front.shows_progress);
    saddle_report_free(report);
}

/* Each would write hundreds of megabytes. The sanitizers see what a stop would leak. */
TEST(work_with_no_partial_result_is_abandoned_and_the_old_file_stays) {
    const char *const cases[][3] = {{"explain", "random-tree:6,8", "text"},
                                    {"explain", "tictactoe", "json"},
                                    {"convert", "random-tree:6,8", "efg"},
                                    {"convert", "tictactoe", "tree"}};
    output_of(shell("echo old > out"), 0);
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        for (int polls = 1; polls <= BY_LEVEL(3, 9, 9); polls *= 3) {
            listener front = {.polls_left = polls};
            saddle_setting settings[] = {
                {"format", cases[i][2]}, {"out", "out"}, {"algorithm", "minimax"}};
            require_failure(REQUEST(cases[i][0], .game = cases[i][1], .settings = settings,
                                    .setting_count = i < 2 ? 3 : 2, .should_stop = stop_after_polls,
                                    .context = &front),
                            SADDLE_STOPPED, "stopped");
        }
    }
    require_failure(REQUEST("explain", .game = "random-tree:6,8",
                            SETTINGS({"algorithm", "minimax"}, {"time", "10ms"}, {"out", "out"})),
                    SADDLE_STOPPED, "stopped");
    assert_string_equal(output_of(shell("ls; cat out"), 0), "out\nold\n");
}

static const char *take_turn(void *context, const saddle_prompt *prompt) {
    listener *front = context;
    assert_string_equal(prompt->commands[0], "hint");
    require_text(prompt->transcript, front->prompt_count++ ? " plays " : "Type a move");
    return prompt->moves->count ? prompt->moves->names[0] : NULL;
}

TEST(a_game_is_played_through_prompts) {
    listener front = {0};
    saddle_report *report = run(REQUEST("play", .game = "nim:2,2", SETTINGS({"depth", "6"}),
                                        .on_prompt = take_turn, .context = &front),
                                SADDLE_COMPLETE);
    require_text(report->text, "has won");
    assert_true(front.prompt_count >= 2);
    saddle_report_free(report);
}

TEST(what_a_script_prints_is_harmless) {
    output_of(shell("echo 'print(\"a\\27[2Jb\") return {actions = {1, 2}, payoffs = "
                    "function(a, b) return a, b end}' > game.lua"),
              0);
    listener front = {0};
    saddle_report_free(
        run(REQUEST("classify", .game = "game.lua", .on_print = hear, .context = &front),
            SADDLE_COMPLETE));
    require(!strchr(front.heard, '\033'), "an escape got through");
    require_text(front.heard, "[2Jb");
}

static void spell_loudly(const char *command, const char *option, const char *value, char *text,
                         size_t size) {
    snprintf(text, size, "<%s>", command ? command : value ? value : option);
}

static void *refuse_often(void *speller) {
    for (int i = 0; i < 200; i++) {
        saddle_report *report = NULL;
        saddle_error error;
        saddle_run(REQUEST("solve", .game = PENNIES, SETTINGS({"depth", "1"}),
                           .spell = *(saddle_speller **)speller),
                   &report, &error);
        if (*error.message != (*(saddle_speller **)speller ? '<' : '\''))
            return speller;
    }
    return NULL;
}

TEST(threads_spell_apart) {
    saddle_speller *spellers[] = {spell_loudly, NULL};
    pthread_t other;
    void *failed = NULL;
    assert_int_equal(pthread_create(&other, NULL, refuse_often, (void *)spellers), 0);
    assert_null(refuse_often((void *)(spellers + 1)));
    pthread_join(other, &failed);
    assert_null(failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_of_one_run_is_what_the_command_line_prints),
        cmocka_unit_test(messages_name_settings_and_no_flags),
        cmocka_unit_test(a_switch_that_is_false_is_not_given),
        cmocka_unit_test(every_listed_option_and_choice_is_taken),
        cmocka_unit_test(an_open_game_serves_many_requests_and_is_left_whole),
        cmocka_unit_test(what_could_not_work_is_refused),
        cmocka_unit_test(a_format_past_the_limit_on_memory_is_passed_over),
        folder_test(an_answer_outlives_a_store_that_cannot_be_saved),
        folder_test(a_batch_reports_its_bad_lines_in_every_format),
        cmocka_unit_test(a_stopped_search_reports_its_bounds_and_clears_its_progress),
        folder_test(work_with_no_partial_result_is_abandoned_and_the_old_file_stays),
        cmocka_unit_test(a_game_is_played_through_prompts),
        folder_test(what_a_script_prints_is_harmless),
        cmocka_unit_test(threads_spell_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
