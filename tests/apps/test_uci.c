/* saddle-chess, spoken to as a GUI would. */
#include "support/program.h"
#include <fcntl.h>
#include <unistd.h>

static pid_t process;
static FILE *to_engine, *from_engine;
static char heard[1 << 20];

static int start_engine(void **unused) {
    (void)unused;
    /* Such as a script that runs another platform's build. */
    const char *other = getenv("SADDLE_TEST_ENGINE");
    int in[2];
    int out[2];
    if (pipe(in) != 0 || pipe(out) != 0)
        return 1;
    fcntl(in[1], F_SETFD, FD_CLOEXEC);
    process = process_start(other ? other : BUILD_FOLDER "/bin/saddle-chess",
                            (const char *[]){NULL}, in[0], out[1], STDERR_FILENO);
    close(in[0]);
    close(out[1]);
    to_engine = fdopen(in[1], "w");
    from_engine = fdopen(out[0], "r");
    alarm(600);
    return 0;
}

static int stop_engine(void **unused) {
    (void)unused;
    fputs("quit\n", to_engine);
    fclose(to_engine);
    while (fgetc(from_engine) != EOF)
        continue;
    fclose(from_engine);
    return program_wait(process);
}

/* Sends lines, and returns all that is heard up to the end of the line that has `awaited`. */
static const char *ask(const char *lines, const char *awaited) {
    fprintf(to_engine, "%s\n", lines);
    fflush(to_engine);
    for (char *line = heard;; line += strlen(line)) {
        require(fgets(line, (int)(heard + sizeof heard - line), from_engine), "no %s in:\n%s",
                awaited, heard);
        char *windows_end = strstr(line, "\r\n");
        if (windows_end)
            memcpy(windows_end, "\n", sizeof "\n");
        if (strstr(line, awaited))
            return heard;
    }
}

static const char *go(const char *lines) {
    return ask(lines, "bestmove");
}

static void require_no_answer_yet(void) {
    usleep(50000);
    assert_null(strstr(ask("isready", "readyok"), "bestmove"));
}

static void require_legal_answer(const char *board, const char *text) {
    saddle_game *game = open_game("chess");
    saddle_position *position = open_position(game, board);
    const char *answer = strstr(text, "bestmove ");
    char move[8] = "";
    require(answer && sscanf(answer, "bestmove %7s", move) == 1 &&
                saddle_position_play(position, move, NULL) == SADDLE_OK,
            "no legal move in:\n%s", text);
    saddle_position_free(position);
    saddle_game_free(game);
}

#define MATE_IN_ONE "position fen 6k1/8/6K1/8/8/8/8/R7 w - - 0 1\n"

TEST(it_offers_its_options) {
    const char *text = ask("uci", "uciok");
    static const char *const parts[] = {
        "id name saddle",    "name Hash type spin",          "name Threads type spin",
        "name MultiPV type", "name Move Overhead type spin", "name Skill Level type spin",
        "name Ponder type",  "name UCI_Chess960 type check"};
    for (size_t i = 0; i < SADDLE_LENGTH(parts); i++)
        require_text(text, parts[i]);
    require_text(ask("setoption name Colour value 3\nsetoption name  move  OVERHEAD value x\r\n"
                     "joho isready",
                     "readyok"),
                 "no option 'Colour'\ninfo string Move Overhead must be a number\nreadyok");
    require_text(ask("\033[2J\nisready", "readyok"), "unknown command '?[2J'");
}

TEST(go_infinite_waits_for_stop_even_with_a_mate_in_one) {
    ask(MATE_IN_ONE "go infinite", "score mate 1");
    require_no_answer_yet();
    require_text(go("stop"), "bestmove a1a8");
    require_text(go("go infinite\nstop"), "bestmove a1a8");
}

TEST(no_time_at_all_still_gives_a_legal_move_from_the_start_position) {
    require_legal_answer("", go("go movetime 0"));
    require_legal_answer("", go("go wtime -5 btime 1000"));
    require_legal_answer("", go("go wtime 1 btime 1 winc 0 binc 0 movestogo 1"));
    require_legal_answer("", go("go nodes 1"));
    require_legal_answer("", go("go depth 0"));
}

TEST(a_stop_while_idle_is_forgotten) {
    require_text(go("stop\nponderhit\ngo depth 6"), "info depth 6");
}

TEST(isready_is_answered_during_a_search_which_goes_on) {
    ask("go infinite", "info depth 2");
    require_no_answer_yet();
    assert_null(strstr(ask("", "info depth"), "bestmove"));
    require_legal_answer("", go("stop"));
}

TEST(no_command_during_a_search_makes_it_deaf) {
    static const char *const searches[] = {"go depth 200", "go movetime 9000000", "go infinite",
                                           "go ponder wtime 9 btime 9"};
    static const char *const commands[] = {"position startpos",
                                           "setoption name Hash value 2",
                                           "setoption name Clear Hash",
                                           "setoption name UCI_Chess960 value true",
                                           "ucinewgame",
                                           "position startpos\nd"};
    for (size_t i = 0; i < SADDLE_LENGTH(searches); i++) {
        for (size_t j = 0; j < SADDLE_LENGTH(commands); j++) {
            ask(searches[i], "info depth 2");
            fprintf(to_engine, "%s\n", commands[j]);
            assert_null(strstr(ask("isready", "readyok"), "bestmove"));
            require_legal_answer("", go("stop"));
        }
    }
    /* The `quit` that ends every test must be heard too. */
    ask("go depth 200\nposition startpos\ngo depth 200\nisready", "readyok");
}

TEST(commands_that_waited_are_carried_out_in_order) {
    ask("go depth 200\n" MATE_IN_ONE "go depth 200\nposition startpos moves e2e4\nisready",
        "readyok");
    require_legal_answer("", go("stop"));
    require_text(go(""), "bestmove a1a8");
    require_legal_answer("e4", go("go infinite\ngo depth 5"));
    require_text(go(""), "info depth 5");
    require_legal_answer("e4", go("go depth 4\ngo ponder depth 2\nponderhit"));
    require_legal_answer("e4", go(""));
}

TEST(the_bench_can_be_stopped) {
    ask("bench 200\nisready", "readyok");
    ask("stop", "the bench was stopped");
}

TEST(a_piped_script_gets_every_search_in_full) {
    const char *text = output_of(shell_run("go depth 5\n" MATE_IN_ONE "go depth 3\ngo infinite\n",
                                           "\"$1\"", BUILD_FOLDER "/bin/saddle-chess"),
                                 0);
    require_text(text, "info depth 5");
    require_text(text, "bestmove a1a8\ninfo");
}

TEST(all_of_1200_plies_are_played) {
    static char text[8192] = "position startpos moves";
    saddle_text line = {text, sizeof text, strlen(text)};
    for (int i = 0; i < 299; i++)
        saddle_text_add(&line, " g1f3 g8f6 f3g1 f6g8");
    saddle_text_add(&line, " e2e4 f7f6 d2d4 g7g5\nd\ngo depth 3");
    require_text(go(text), " w KQkq - 0 601\n");
    require_text(heard, "bestmove d1h5");
}

TEST(a_finished_game_gets_a_score_and_the_null_move) {
    assert_string_equal(go("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3"),
                        "info depth 0 score mate 0\nbestmove 0000\n");
    assert_string_equal(go("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo wtime 900 btime 900"),
                        "info depth 0 score cp 0\nbestmove 0000\n");
}

TEST(a_draw_that_is_not_claimed_is_played_on) {
    require_legal_answer("7k/8/8/8/8/8/8/K7 w - -", go("position fen 7k/8/8/8/8/8/8/K7 w - -\ngo"));
    require_text(go("position fen 6k1/8/6K1/8/8/8/8/R7 w - - 120 99\ngo depth 3"), "bestmove a1a8");
}

/* Black is a rook down, and has the threefold only if the pinned pawn's right counts for nothing.
 */
TEST(a_threefold_repetition_is_seen_past_an_en_passant_that_never_was) {
    require_text(go("position fen 4r1k1/3p4/8/4P3/8/8/Q7/4K1N1 b - - 0 1 moves d7d5 g1f3 g8h8 f3g1 "
                    "h8g8 g1f3 g8h8 f3g1\ngo depth 6"),
                 "depth 6 multipv 1 score cp 0 ");
    require_text(heard, "bestmove h8g8");
}

TEST(a_fen_with_four_fields_takes_moves) {
    require_text(ask("position fen 4k3/8/8/8/8/8/8/4K2R w K - moves e1g1 e8d8\nd", " w "),
                 "3k4/8/8/8/8/8/8/5RK1 w - - 2 2");
}

TEST(a_bad_position_is_explained_and_gets_no_move) {
    require_text(go("position fen 8/8/8/8/8/8/8/4K3 w - - 0 1\ngo depth 3"), "Black has no king");
    require_text(heard, "bestmove 0000");
    require_text(go("position startpos moves e2e5\ngo depth 3"), "'e2e5'");
    require_text(heard, "bestmove 0000");
    require_legal_answer("e4", go("position startpos moves e2e4\ngo depth 3"));
}

TEST(pondering_ends_with_a_hit_or_a_stop) {
    ask(MATE_IN_ONE "go ponder wtime 1 btime 1", "score mate 1");
    require_no_answer_yet();
    require_text(go("ponderhit"), "bestmove a1a8");
    ask("position startpos\ngo ponder wtime 50 btime 50", "info depth 3");
    require_no_answer_yet();
    require_legal_answer("", go("ponderhit"));
    require_legal_answer("", go("go ponder wtime 9000000 btime 9000000\nstop"));
}

TEST(searchmoves_and_multipv_choose_the_lines) {
    require_text(go(MATE_IN_ONE "go searchmoves a1a2 e2e4 depth 4"), "bestmove a1a2");
    const char *text = go("setoption name MultiPV value 3\ngo depth 4 searchmoves a1b1 a1a8");
    require_text(text, "depth 4 multipv 1 score mate 1 ");
    require_text(text, "depth 4 multipv 2 ");
    assert_null(strstr(text, "multipv 3"));
}

TEST(go_mate_finds_a_quiet_one_and_ends_if_there_is_none) {
    require_text(go("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo mate 2"), "score mate 2 ");
    require_text(heard, "bestmove a1a6");
    require_text(go("ucinewgame\ngo mate 2 movetime 500000"), "bestmove a1a6");
    require_legal_answer("4k3/8/8/8/8/8/4P3/4K3 w - -",
                         go("position fen 4k3/8/8/8/8/8/4P3/4K3 w - -\ngo mate 2"));
}

TEST(castling_is_written_as_the_gui_expects) {
    require_text(go("position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves e1g1"),
                 "bestmove e1g1");
    require_text(go("setoption name UCI_Chess960 value true\ngo depth 1 searchmoves e1h1"),
                 "bestmove e1h1");
    require_text(go("position fen 4k3/8/8/8/8/8/8/5KR1 w K -\ngo depth 1 searchmoves f1g1"),
                 "bestmove f1g1");
}

TEST(threads_skill_and_hash_can_be_changed_between_searches) {
    require_legal_answer("", go("setoption name Threads value 3\nsetoption name Hash value 1\n"
                                "go depth 8"));
    assert_null(strstr(go("setoption name Skill Level value 0\ngo depth 8"), "depth 2"));
}

TEST(a_new_game_and_the_bench_can_be_repeated) {
    long counts[2][2];
    for (int i = 0; i < 2; i++) {
        const char *nodes = strstr(strstr(go("ucinewgame\ngo depth 6"), "depth 6"), "nodes ");
        counts[i][0] = strtol(nodes + strlen("nodes "), NULL, 10);
        ask("bench 5", " nps\n");
        heard[strlen(heard) - 1] = '\0';
        counts[i][1] = strtol(strrchr(heard, '\n'), NULL, 10);
    }
    assert_true(counts[0][0] > 0 && counts[0][1] > 0);
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
}

#define WITH_ENGINE(test) cmocka_unit_test_setup_teardown(test, start_engine, stop_engine)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ENGINE(it_offers_its_options),
        WITH_ENGINE(go_infinite_waits_for_stop_even_with_a_mate_in_one),
        WITH_ENGINE(no_time_at_all_still_gives_a_legal_move_from_the_start_position),
        WITH_ENGINE(a_stop_while_idle_is_forgotten),
        WITH_ENGINE(isready_is_answered_during_a_search_which_goes_on),
        WITH_ENGINE(no_command_during_a_search_makes_it_deaf),
        WITH_ENGINE(commands_that_waited_are_carried_out_in_order),
        WITH_ENGINE(the_bench_can_be_stopped),
        cmocka_unit_test(a_piped_script_gets_every_search_in_full),
        WITH_ENGINE(all_of_1200_plies_are_played),
        WITH_ENGINE(a_finished_game_gets_a_score_and_the_null_move),
        WITH_ENGINE(a_draw_that_is_not_claimed_is_played_on),
        WITH_ENGINE(a_threefold_repetition_is_seen_past_an_en_passant_that_never_was),
        WITH_ENGINE(a_fen_with_four_fields_takes_moves),
        WITH_ENGINE(a_bad_position_is_explained_and_gets_no_move),
        WITH_ENGINE(pondering_ends_with_a_hit_or_a_stop),
        WITH_ENGINE(searchmoves_and_multipv_choose_the_lines),
        WITH_ENGINE(go_mate_finds_a_quiet_one_and_ends_if_there_is_none),
        WITH_ENGINE(castling_is_written_as_the_gui_expects),
        WITH_ENGINE(threads_skill_and_hash_can_be_changed_between_searches),
        WITH_ENGINE(a_new_game_and_the_bench_can_be_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
