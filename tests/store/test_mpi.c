/* saddle-mpi under mpirun, on this machine. */
#include "support/folder.h"

#define MPIRUN "timeout 600 '" MPI_LAUNCHER "' "
#define SOLVE " '" MPI_PROGRAM "' solve "
/* Each rank that is started through "sh rank" leaves its process id in pid.RANK. */
#define NOTE_PIDS "echo 'echo $$ > pid.$OMPI_COMM_WORLD_RANK; exec \"$@\"' > rank\n"

static const char *const result = "{'value': '-1', 'plies': 24, 'complete': true}";

TEST(one_two_and_four_workers_agree) {
    require_json(output_of(shell(MPIRUN "-n 1" SOLVE "connect4:6x4 --json"), 0), result);
    require_json(
        output_of(shell(MPIRUN "-n 2" SOLVE "connect4:6x4 --json --job-time 1ms --threads 2"), 0),
        result);
    require_json(output_of(shell(MPIRUN "-n 3" SOLVE "connect4:6x4 --json --job-time 1ms"), 0),
                 result);
    require_json(
        output_of(
            shell(MPIRUN "-n 5" SOLVE "connect4:6x4 --json --job-time 1ms --job-log jobs.csv"), 0),
        result);
    assert_string_equal(
        output_of(shell("grep -E 'finished|split' jobs.csv | cut -d, -f5 | sort -u | xargs"), 0),
        "1 2 3 4\n");
}

TEST(a_batch_comes_out_in_order) {
    output_of(
        shell("for a in 1 2 3 4 5 6 7; do for b in 1 2 3 4; do echo 33$a$b; done; done > lines;"
              "\"$1\" solve connect4:6x4 --batch lines --all-moves > plain"),
        2);
    output_of(shell(MPIRUN "-n 4" SOLVE
                           "connect4:6x4 --batch - --all-moves --job-time 2ms < lines > shared"),
              2);
    output_of(shell("diff plain shared >&2"), 0);
}

TEST(a_store_passes_between_the_two_programs) {
    if (current_level() == LIGHT)
        skip();
    output_of(shell("\"$1\" solve connect4:6x4 --store s.db --book-depth 1"), 0);
    require_json(output_of(shell(MPIRUN "-n 3" SOLVE "connect4:6x4 --json --store s.db"), 0),
                 "{'nodes': 0}");
    require_json(
        output_of(shell(MPIRUN "-n 3" SOLVE "connect4:6x4 --json --store s.db --book-depth 2"), 0),
        result);
    require_json(
        output_of(saddle("solve", "connect4:6x4", "--json", "--store", "s.db", "--book-depth", "2"),
                  0),
        "{'nodes': 0, 'book': {'depth': 2, 'positions': 22, 'proven': 22}}");
}

TEST(a_script_runs_on_every_rank) {
    require_json(output_of(shell(MPIRUN "-n 3" SOLVE "'" SOURCE_FOLDER
                                        "/examples/connect4.lua' --json --job-time 1ms "
                                        "--position 2252576253462244111563365343671351441"),
                           0),
                 "{'plies': 4, 'outcome': 'loss'}");
}

TEST(every_rank_learns_one_network) {
#define LEARN MPIRUN "-n 3 '" MPI_PROGRAM "' learn network kalah:3,2 --out a.net --json --games 40"
    require_json(output_of(shell(LEARN), 0), "{'games': 40, 'complete': true}");
    if (current_level() == LIGHT)
        return;
    require_json(output_of(shell(LEARN), 0), "{'total_games': 80}");
    require_json(output_of(shell(MPIRUN "-n 3" SOLVE "kalah:3,2 --weights a.net --json"), 0),
                 "{'proven': true}");
}

TEST(rules_in_c_are_built_once_for_all_ranks) {
    if (current_level() == LIGHT)
        skip();
    file_with("compiler",
              "#!/bin/sh\ncase $* in *-shared*) echo >>\"$0.runs\"; esac; exec cc \"$@\"");
    require_json(output_of(shell("chmod +x compiler; CC=./compiler XDG_CACHE_HOME=$PWD " MPIRUN
                                 "-n 3" SOLVE "'" SOURCE_FOLDER
                                 "/examples/breakthrough.c' --json --depth 5 --job-time 1ms"),
                           0),
                 "{'proven': true}");
    assert_string_equal(output_of(shell("cat compiler.runs"), 0), "\n");
}

TEST(after_a_lost_rank_the_same_command_goes_on) {
    const run_result *run =
        shell(NOTE_PIDS MPIRUN "-n 3 sh rank" SOLVE
                               "connect4:9x7 --store s.db --job-time 10ms 2> progress &\n"
                               "until grep -q 'done,' progress; do kill -0 $! || exit 0; sleep "
                               "0.1; done; kill -9 $(cat pid.2); wait $!");
    assert_int_not_equal(run->status, 0);
    long long rows = query("s.db", "SELECT count(*) FROM bounds");
    assert_true(rows > 0);
    /* On a busy machine, a run may end before any job does. */
    for (int runs = 0; query("s.db", "SELECT count(*) FROM bounds") <= rows; runs++) {
        require(runs < 20, "the store never grew");
        run = shell(MPIRUN "-n 3" SOLVE "connect4:9x7 --store s.db --job-time 10ms --time 300ms");
        require_text(output_of(run, 3), "The same command goes on");
    }
}

TEST(a_mistake_is_reported_once) {
    static const char *const mistakes[] = {MPIRUN "-n 3" SOLVE "no-such-game",
                                           MPIRUN "-n 3" SOLVE "pig:10",
                                           MPIRUN "-n 3" SOLVE "tictactoe --position z9"};
    for (size_t i = 0; i < SADDLE_LENGTH(mistakes); i++) {
        const run_result *run = shell(mistakes[i]);
        output_of(run, 2);
        const char *first = strstr(run->err, "saddle: ");
        require(first && !strstr(first + 1, "saddle: "), "not one message:\n%s", run->err);
    }
}

/* Rank 0 waits at a pipe for its game until the worker, which has no job yet, has had a signal. */
TEST(a_worker_leaves_signals_to_the_keeper) {
    const run_result *run = shell(
        NOTE_PIDS
        "mkfifo game.tree\n" MPIRUN "-n 2 sh rank" SOLVE "game.tree --json &\n"
        "exec 3> game.tree\n"
        "until grep -q '^SigCgt:.*[4-7c-f]...$' /proc/$(cat pid.1)/status; do sleep 0.01; done\n"
        "kill -TERM $(cat pid.1); echo '[[3,5],[2,9]]' >&3; exec 3>&-; wait $!");
    require_json(output_of(run, 0), "{'value': '3'}");
    require(!strstr(run->err, "saddle: "), "a worker spoke:\n%s", run->err);
}

int main(void) {
    /* Open MPI may run as root, and on fewer cores than ranks. It keeps memory until it exits. */
    static const char *const settings[][2] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,vader"},
        {"OMPI_MCA_plm_rsh_agent", "false"},
        {"OMPI_MCA_odls_base_sigkill_timeout", "0"},
        {"ASAN_OPTIONS", "detect_leaks=0"}};
    for (size_t i = 0; i < SADDLE_LENGTH(settings); i++)
        setenv(settings[i][0], settings[i][1], 1);
    const struct CMUnitTest tests[] = {
        folder_test(one_two_and_four_workers_agree),
        folder_test(a_batch_comes_out_in_order),
        folder_test(a_store_passes_between_the_two_programs),
        folder_test(a_script_runs_on_every_rank),
        folder_test(every_rank_learns_one_network),
        folder_test(rules_in_c_are_built_once_for_all_ranks),
        folder_test(after_a_lost_rank_the_same_command_goes_on),
        folder_test(a_mistake_is_reported_once),
        folder_test(a_worker_leaves_signals_to_the_keeper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
