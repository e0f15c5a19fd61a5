/* --pgn adds to its file, and loses nothing that was there. */
#include "support/folder.h"
#include <signal.h>
#include <unistd.h>

#define OLD_GAME "[Event \"old\"]\n\n1. d4 *"
#define MATCH "\"$1\" match chess --first random --second random --pgn g.pgn > /dev/null "

static void require_lines(const char *expected) {
    assert_string_equal(output_of(shell("grep -e '^1\\.' -e '^\\[Event' g.pgn"), 0), expected);
}

TEST(a_game_is_added_once_after_a_blank_line) {
    const char *const files[] = {OLD_GAME, OLD_GAME "\n", OLD_GAME "\n\n"};
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++) {
        file_with("g.pgn", files[i]);
        output_of(saddle_reading("e4\ne5\nNf3\nundo\nundo\n", "play", "chess", "--side", "all",
                                 "--pgn", "g.pgn"),
                  0);
        require_text(output_of(shell("cat g.pgn"), 0), OLD_GAME "\n\n[Event \"saddle play\"]\n");
        require_lines("[Event \"old\"]\n1. d4 *\n[Event \"saddle play\"]\n1. e4 *\n");
    }
}

TEST(matches_add_all_their_games_even_side_by_side) {
    file_with("g.pgn", OLD_GAME "\n");
    output_of(shell(MATCH "--games 20 & " MATCH "--games 20 --seed 2 && wait $!"), 0);
    assert_string_equal(output_of(shell("head -n 1 g.pgn; grep -c '^.Event' g.pgn; ls"), 0),
                        "[Event \"old\"]\n41\ng.pgn\n");
}

typedef struct sitting {
    pid_t process;
    FILE *typed, *shown;
} sitting;

static sitting sit_down(void) {
    int in[2];
    int out[2];
    require(pipe(in) == 0 && pipe(out) == 0, "cannot make pipes");
    const char *arguments[] = {"play", "chess", "--side", "all", "--pgn", "g.pgn", NULL};
    sitting made = {program_start(arguments, in[0], out[1], out[1]), fdopen(in[1], "w"),
                    fdopen(out[0], "r")};
    close(in[0]);
    close(out[1]);
    return made;
}

/* Once help has answered, the move before it is in the file. */
static void make_move(sitting player, const char *move) {
    fprintf(player.typed, "%s\nhelp\n", move);
    fflush(player.typed);
    for (char line[256] = ""; !strstr(line, "quit  leave");)
        require(fgets(line, sizeof line, player.shown), "the game has ended");
}

static void interrupt(sitting player) {
    kill(player.process, SIGINT);
    assert_int_equal(program_wait(player.process), 3);
    fclose(player.typed);
    fclose(player.shown);
}

TEST(two_games_in_progress_share_a_file_and_survive_ctrl_c) {
    sitting first = sit_down();
    sitting second = sit_down();
    make_move(first, "e4");
    make_move(second, "c4");
    make_move(first, "e5");
    make_move(second, "c5");
    make_move(first, "Nf3");
    interrupt(first);
    interrupt(second);
    require_lines("[Event \"saddle play\"]\n1. e4 e5 2. Nf3 *\n"
                  "[Event \"saddle play\"]\n1. c4 c5 *\n");
}

TEST(a_failed_write_leaves_only_whole_games) {
    file_with("g.pgn", OLD_GAME "\n\n");
    const run_result *run = shell("ulimit -f 16; " MATCH "--games 100000");
    output_of(run, 4);
    require_text(run->err, "cannot write g.pgn: File too large");
    const char *text = output_of(shell("cat g.pgn"), 0);
    require_text(text, OLD_GAME "\n\n[Event \"saddle match\"]");
    const char *end = text + strlen(text) - strlen("1-0\n\n");
    require(!strcmp(end, "1-0\n\n") || !strcmp(end, "0-1\n\n") || !strcmp(end, "1/2\n\n"), "%s",
            end);
    /* The thread sanitizer writes a file of its own before main. */
    output_of(shell("rm g.pgn; trap '' XFSZ; ulimit -f 0; " MATCH "--games 2"), 4);
    assert_string_equal(output_of(shell("ls"), 0), "");
}

TEST(a_bad_path_is_found_before_the_first_move) {
    const run_result *run = saddle("play", "chess", "--pgn", "no/folder.pgn");
    assert_string_equal(output_of(run, 4), "");
    require_text(run->err, "cannot write no/folder.pgn");
}

TEST(a_record_is_added_only_once_a_move_is_made) {
    file_with("g.pgn", "old\n");
    output_of(saddle_reading("quit\n", "play", "chess", "--side", "all", "--pgn", "g.pgn"), 0);
    assert_string_equal(output_of(shell("cat g.pgn"), 0), "old\n");
    output_of(saddle_reading("e4\n", "play", "chess", "--side", "all", "--pgn", "g.pgn"), 0);
    require_text(output_of(shell("cat g.pgn"), 0), "\n1. e4 *\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(a_game_is_added_once_after_a_blank_line),
        folder_test(matches_add_all_their_games_even_side_by_side),
        folder_test(two_games_in_progress_share_a_file_and_survive_ctrl_c),
        folder_test(a_failed_write_leaves_only_whole_games),
        folder_test(a_bad_path_is_found_before_the_first_move),
        folder_test(a_record_is_added_only_once_a_move_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
