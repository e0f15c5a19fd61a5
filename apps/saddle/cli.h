/* What the commands of the saddle program share. */
#ifndef SADDLE_APP_CLI_H
#define SADDLE_APP_CLI_H

#include <saddle/saddle.h>
#include <stdio.h>

#define CLI_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The program's exit statuses. */
typedef enum cli_status {
    CLI_DONE = 0,
    CLI_BAD_INPUT = 2,
    CLI_STOPPED = 3,
    CLI_FAILED = 4,
} cli_status;

/* The groups of options that a command takes, besides those that all do. */
enum { TAKES_GAME = 1, TAKES_SOLVE_OPTIONS = 2, TAKES_COUNT_OPTIONS = 4 };

/* A command line, parsed. It owns its strings. */
typedef struct request {
    char *game, *position, *moves, *batch, *out;
    bool help, json;
    bool outcome_only, all_moves;
    saddle_count_unit unit;
    int depth;
    int threads;
    size_t memory;
    double seconds;
} request;

typedef struct command {
    const char *name;
    const char *summary;
    const char *examples;
    unsigned takes;
    cli_status (*run)(const request *asked, FILE *out);
} command;

extern const command solve_command, count_command, games_command;

/* Prints the message on standard error, and returns `status`. */
cli_status cli_complain(cli_status status, const char *format, ...) CLI_PRINTF(2);
cli_status cli_out_of_memory(void);
/* The same for a status from the library, saying which `option` was at fault unless it is NULL. */
cli_status cli_check(saddle_status status, const char *option, const saddle_error *error);

/* Opens the game that was asked for, and its position after --position and --moves. */
cli_status cli_open_game(const request *asked, saddle_game **game);
cli_status cli_open_position(const request *asked, const saddle_game *game,
                             saddle_position **position);

#endif
