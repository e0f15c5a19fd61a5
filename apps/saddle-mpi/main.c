/* saddle solve, under mpirun. Rank 0 keeps the store and prints the result; the others do its jobs.
 */
#include "ending.h"
#include "help.h"
#include "mpi_link.h"
#include "options.h"
#include <mpi.h>
#include <string.h>

static const char usage[] =
    "Usage: mpirun -n N saddle-mpi solve GAME [OPTION...]\n\n"
    "Does what 'saddle solve' does, with N - 1 workers. Rank 0 only keeps the store and hands out\n"
    "jobs, so it needs no core of its own. --threads and --memory are for each worker.\n\n"
    "For example:  mpirun -n 3 --oversubscribe saddle-mpi solve connect4:8x5 --store 8x5.db\n"
    "              mpirun -n 9 saddle-mpi solve othello --batch endgames.txt\n"
    "'saddle-mpi solve --help' lists the options.\n";

/* It leaves `input` NULL if there is nothing to solve. */
static cli_status prepare(int argc, const char **argv, request *asked, saddle_input **input) {
    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "--version") == 0) {
        printf("saddle-mpi %s\n", saddle_version());
        return CLI_DONE;
    }
    if (strcmp(word, solve_command.name) != 0) {
        fputs(usage, is_help(word) ? stdout : stderr);
        return is_help(word) ? CLI_DONE : CLI_BAD_INPUT;
    }
    cli_status status = options_parse(&solve_command, argc - 1, argv + 1, asked);
    if (status == CLI_DONE && ASKED_FOR(asked, HELP))
        help_print(stdout, "mpirun -n N saddle-mpi", &solve_command);
    if (status != CLI_DONE || ASKED_FOR(asked, HELP))
        return status;
    if (strcmp(asked->game, "-") == 0)
        return cli_complain(CLI_BAD_INPUT,
                            "every rank reads the game, so it cannot come from standard input");
    return cli_open(&solve_command, asked, input);
}

/* Rank 0 goes first, so that a mistake in the command is reported once. Returns the worst status.
 */
static cli_status prepare_all(int rank, int argc, const char **argv, request *asked,
                              saddle_input **input) {
    int status = rank == 0 ? (int)prepare(argc, argv, asked, input) : CLI_DONE;
    int has_game = *input && (*input)->game;
    MPI_Bcast(&has_game, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank > 0 && has_game)
        status = (int)prepare(argc, argv, asked, input);
    MPI_Allreduce(MPI_IN_PLACE, &status, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return (cli_status)status;
}

static void work(const request *asked, const saddle_game *game, const saddle_link *link) {
    saddle_solver_options options = {
        .size = sizeof options, .memory = asked->memory, .threads = asked->threads};
    saddle_error error;
    saddle_status status = saddle_store_serve(game, &options, link, &error);
    /* A game that workers cannot take is refused by rank 0 too. */
    if (status == SADDLE_SYSTEM_FAILURE)
        MPI_Abort(MPI_COMM_WORLD, (int)cli_check(status, NULL, &error));
}

int main(int argc, char **argv) {
    int threading = 0;
    int rank = 0;
    int ranks = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    /* Rank 0 answers a signal for all. mpirun also sends the others one when rank 0 has failed. */
    if (rank > 0)
        ending_defer();
    ending_prepare();

    request asked = {0};
    saddle_input *input = NULL;
    cli_status status = prepare_all(rank, argc, (const char **)argv, &asked, &input);
    mpi_link post;
    mpi_link_open(&post, rank, ranks);
    asked.link = ranks > 1 ? &post.link : NULL;
    if (status == CLI_DONE && input && rank == 0)
        status = cli_carry_out(&solve_command, &asked, input);
    else if (status == CLI_DONE && input && input->game)
        work(&asked, input->game, &post.link);
    mpi_link_close(&post);
    saddle_input_free(input);
    options_free(&asked);
    MPI_Finalize();
    /* mpirun passes on the first status that is not 0, and ends the other ranks. */
    return rank == 0 ? (int)status : CLI_DONE;
}
