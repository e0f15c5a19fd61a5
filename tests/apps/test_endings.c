/* However the program ends, it says why, and leaves every file whole. */
#include "support/folder.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Hundreds of megabytes of steps. */
#define LONG_OUTPUT "explain random-tree:6,8 --algorithm minimax"

static void require_only_the_old_file(void) {
    assert_string_equal(output_of(shell("ls; cat out"), 0), "out\nold\n");
}

static void require_ending(const char *script, int status, const char *message) {
    output_of(shell("echo old > out"), 0);
    const run_result *run = shell(script);
    output_of(run, status);
    require_text(run->err, message);
    require_only_the_old_file();
}

TEST(out_replaces_a_file_only_with_a_result) {
    require_ending("\"$1\" solve nim --moves 9:9 --out out", 2, "--moves");
    assert_string_equal(output_of(saddle("solve", "nim", "--json", "--out", "out"), 0), "");
    require_json(output_of(shell("cat out"), 0), "{'value': '1'}");
    require_json(output_of(saddle("solve", "nim", "--json", "--out", "/dev/stdout"), 0),
                 "{'value': '1'}");
    require_refusal(saddle("solve", "nim", "--out", "result.csv"), "use text or json");
}

TEST(a_write_that_fails_is_an_error) {
    require_ending("\"$1\" solve nim --out no/such/folder", 4, "cannot write no/such/folder");
    require_ending("\"$1\" solve nim --out .", 4, "cannot write .");
    require_ending("\"$1\" solve nim --out /dev/full", 4, "No space left");
    require_ending("\"$1\" --help > /dev/full", 4, "No space left");
    require_ending("ulimit -f 1; \"$1\" explain random-tree:3,5 --out out", 4, "File too large");
}

static void require_quiet_end(const char *const *arguments) {
    int ends[2];
    int nothing = open("/dev/null", O_RDONLY);
    FILE *err = tmpfile();
    require(err && pipe(ends) == 0, "cannot make a pipe");
    close(ends[0]);
    int status = 0;
    assert_true(waitpid(program_start(arguments, nothing, ends[1], fileno(err)), &status, 0) > 0);
    close(ends[1]);
    close(nothing);
    char text[256];
    read_and_close(err, text, sizeof text);
    assert_string_equal(text, "");
    require(WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE, "%s: %d", arguments[0], status);
}

TEST(a_closed_pipe_ends_every_command_quietly) {
    const char *const commands[][12] = {
        {"solve", "nim"},
        {"games"},
        {"--version"},
        {"solve", "--help"},
        {"play", "nim"},
        {"explain", "random-tree:4,6", "--algorithm", "minimax"},
        {"exercise", "minimax", "--seed", "1"},
        {"mark", "tree:[1,2]", "--answer", "value: 2"},
        {"convert", "tictactoe", "--depth", "3", "--format", "efg"},
        {"best", "nim", "--depth", "1"},
        {"eval", "connect4"},
        {"count", "nim:2,2"},
        {"classify", "nim"},
        {"check", "nim:2,2"},
        {"learn", "payoffs", "matrix:[[1,-1],[-1,1]]", "--rounds", "10"},
        {"match", "nim", "--first", "random", "--second", "random", "--games", "2"}};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++)
        require_quiet_end(commands[i]);
}

TEST(a_closed_pipe_stops_a_batch_and_its_store_is_saved) {
    output_of(shell("echo 33 > batch; echo 11 >> batch"), 0);
    require_quiet_end((const char *[]){"solve", "connect4:5x4", "--batch", "batch", "--store", "s",
                                       "--json", NULL});
    require_text(
        output_of(shell("echo 33 | \"$1\" solve connect4:5x4 --store s --batch - --json"), 0),
        "\"nodes\": 0");
}

TEST(out_follows_links_and_keeps_permissions) {
    assert_string_equal(
        output_of(
            shell("mkdir d; echo old > d/real; chmod 640 d/real; ln -s real d/link;"
                  "ln -s new d/loose; for f in link loose; do \"$1\" games --out d/$f; done;"
                  "cmp d/real d/new && test -h d/link && test -h d/loose && stat -c %a d/real"),
            0),
        "640\n");
    output_of(shell("\"$1\" games --out $(printf %0255d 1)"), 0);
}

TEST(a_file_that_the_shell_opened_is_added_to) {
    assert_string_equal(
        output_of(shell("echo old > log; \"$1\" games --out /dev/stderr 2>> log;"
                        "\"$1\" games --out /dev/fd/3 3>> log;"
                        "\"$1\" solve nim:2 --store s --job-log /dev/stdout >> log;"
                        "head -n 1 log; grep -c -e '^random-tree' -e '^id,part_of' log"),
                  0),
        "old\n3\n");
}

TEST(with_standard_error_closed_no_message_lands_in_a_file) {
    assert_string_equal(
        output_of(shell("printf '4x\\n44\\n' | \"$1\" solve connect4:4x4 --batch - --out out 2>&-;"
                        "cut -c 1-4 out"),
                  0),
        "erro\n44 0\n");
}

TEST(a_standard_error_that_nobody_reads_ends_nothing) {
    assert_string_equal(
        output_of(
            shell("mkfifo f; exec 3<> f 4> f 3<&-;"
                  "echo 'print(1) return {actions = {1}, payoffs = math.max}' > g.lua;"
                  "\"$1\" solve g.lua --out out 2>&4; echo $?; \"$1\" solve no 2>&4; echo $?"),
            0),
        "0\n2\n");
}

TEST(a_job_with_no_partial_result_obeys_the_time) {
    require_ending("\"$1\" " LONG_OUTPUT " --time 10ms --out out", 3, "stopped by");
}

TEST(a_signal_leaves_no_draft) {
    const int signals[] = {SIGINT, SIGTERM, SIGUSR1};
    for (size_t i = 0; i < SADDLE_LENGTH(signals); i++) {
        output_of(shell("echo old > out"), 0);
        int nowhere = open("/dev/null", O_RDWR);
        pid_t process = program_start((const char *[]){"explain", "random-tree:6,8", "--algorithm",
                                                       "minimax", "--out", "out", NULL},
                                      nowhere, nowhere, nowhere);
        program_await_draft(process, "out");
        kill(process, signals[i]);
        int status = 0;
        assert_int_equal(waitpid(process, &status, 0), process);
        assert_true(signals[i] == SIGUSR1 ? WIFSIGNALED(status) : WEXITSTATUS(status) == 3);
        close(nowhere);
        require_only_the_old_file();
    }
}

TEST(a_lack_of_memory_in_exact_arithmetic_is_an_error) {
    if (is_sanitized_build())
        skip();
    require_ending("ulimit -v 300000; yes $(yes 1e900 | head -n 2000) | head -n 2000 |"
                   "\"$1\" solve - --as matrix --out out",
                   4, "out of memory");
}

TEST(no_output_overwrites_an_input) {
    output_of(shell("echo '1 2' > a.csv; echo 33 > batch; ln -s a.csv link.csv"), 0);
    require_refusal(saddle("convert", "a.csv", "--out", "link.csv"), "would overwrite the game");
    require_refusal(shell("\"$1\" convert - --out a.csv < a.csv"), "would overwrite the game");
    require_refusal(shell("ulimit -f 8; \"$1\" solve connect4:4x4 --batch batch >> batch"),
                    "added to the batch itself");
    require_refusal(saddle("solve", "connect4:4x4", "--position", "batch", "--out", "batch"),
                    "--out would overwrite the position");
    /* Here the position is text, and only looks like the file's name. */
    output_of(shell("touch 33; \"$1\" solve connect4:4x4 --position 33 --out 33"), 0);
    require_refusal(saddle("solve", "nim", "--store", "new", "--out", "./new"),
                    "would overwrite the store");
    require_refusal(saddle("solve", "connect4:4x4", "--batch", "batch", "--out", "./batch"),
                    "--out would overwrite the batch");
    require_refusal(
        saddle("solve", "connect4:4x4", "--batch", "batch", "--store", "s", "--job-log", "batch"),
        "--job-log would overwrite the batch");
    require_refusal(saddle("learn", "weights", "connect4", "--data", "batch", "--out", "batch"),
                    "--out would overwrite the data");
    require_refusal(saddle("learn", "weights", "nim", "--out", "new", "--curve", "./new"),
                    "--out would overwrite --curve");
    output_of(saddle("learn", "weights", "connect4", "--games", "4", "--out", "w.json"), 0);
    require_refusal(saddle("match", "connect4", "--first", "depth=1,weights=w.json", "--second",
                           "random", "--out", "w.json"),
                    "--out would overwrite the weights");
    require_refusal(saddle("learn", "weights", "connect4", "--weights", "w.json", "--out", "new",
                           "--curve", "w.json"),
                    "--curve would overwrite the weights");
    assert_string_equal(output_of(shell("cat a.csv batch"), 0), "1 2\n33\n");
}

TEST(no_output_overwrites_a_module) {
    output_of(shell("cp " SOURCE_FOLDER
                    "/examples/coin-row.lua m.lua; echo 'return require \"m\"' > g.lua"),
              0);
    require_refusal(saddle("solve", "g.lua", "--out", "m.lua"),
                    "--out would overwrite source code");
    output_of(saddle("solve", "g.lua"), 0);
}

TEST(no_picture_of_a_step_overwrites_the_position) {
    output_of(shell("echo a1 > s-02.svg"), 0);
    require_refusal(saddle("explain", "tictactoe", "--position", "s-02.svg", "--depth", "1",
                           "--step", "all", "--out", "s.svg"),
                    "--out would overwrite the position");
    assert_string_equal(output_of(shell("ls; cat s-02.svg"), 0), "s-02.svg\na1\n");
}

TEST(an_empty_spreadsheet_never_replaces_answers) {
    const char *set = "\"$1\" exercise mixed --students 2 --seed 7 --out a.csv";
    output_of(shell(set), 0);
    output_of(shell(set), 0);
    output_of(shell("echo 'Ann,1,0,,' >> a.csv"), 0);
    require_refusal(shell(set), "--out would overwrite a.csv, which has answers in it");
    assert_string_equal(output_of(shell("tail -n 1 a.csv"), 0), "Ann,1,0,,\n");
    output_of(shell("printf 'student,exercise,row\\nAnn,1,1/3,2/3\\n' > a.csv"), 0);
    require_refusal(shell(set), "which may have answers in it");
}

TEST(a_network_that_lacks_memory_names_the_setting) {
    if (is_sanitized_build())
        skip();
    require_ending("ulimit -v 300000; \"$1\" learn network connect4 --games 1 --memory 1G --out n",
                   4, "out of memory; a lower --memory");
}

TEST(a_refused_run_keeps_earlier_results) {
    output_of(shell("echo kept > old; echo 1 > batch; echo 'no store' > text"), 0);
    output_of(saddle("solve", "kalah:3,2", "--depth", "3", "--batch", "batch", "--out", "old"), 2);
    output_of(saddle("solve", "tictactoe", "--store", "text", "--job-log", "old"), 2);
    output_of(saddle("solve", "connect4", "--store", "b", "--book-depth", "30", "--job-log", "old"),
              2);
    assert_string_equal(output_of(shell("cat old"), 0), "kept\n");
    output_of(saddle("solve", "tictactoe", "--store", "s", "--job-log", "old"), 0);
    assert_string_equal(output_of(shell("head -c 3 old"), 0), "id,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(out_replaces_a_file_only_with_a_result),
        folder_test(a_write_that_fails_is_an_error),
        folder_test(a_closed_pipe_ends_every_command_quietly),
        folder_test(a_closed_pipe_stops_a_batch_and_its_store_is_saved),
        folder_test(out_follows_links_and_keeps_permissions),
        folder_test(a_file_that_the_shell_opened_is_added_to),
        folder_test(with_standard_error_closed_no_message_lands_in_a_file),
        folder_test(a_standard_error_that_nobody_reads_ends_nothing),
        folder_test(a_job_with_no_partial_result_obeys_the_time),
        folder_test(a_signal_leaves_no_draft),
        folder_test(a_lack_of_memory_in_exact_arithmetic_is_an_error),
        folder_test(no_output_overwrites_an_input),
        folder_test(no_output_overwrites_a_module),
        folder_test(no_picture_of_a_step_overwrites_the_position),
        folder_test(an_empty_spreadsheet_never_replaces_answers),
        folder_test(a_network_that_lacks_memory_names_the_setting),
        folder_test(a_refused_run_keeps_earlier_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
