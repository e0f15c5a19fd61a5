/* What the commands of the saddle program share. */
#ifndef SADDLE_APP_CLI_H
#define SADDLE_APP_CLI_H

#include "request.h"
#include "spelling.h"
#include <stdio.h>

#define CLI_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The program's exit statuses. */
typedef enum cli_status {
    CLI_DONE = 0,
    CLI_FAULT_FOUND = 1,
    CLI_BAD_INPUT = 2,
    CLI_STOPPED = 3,
    CLI_FAILED = 4,
} cli_status;

/* Every command that takes a game takes these. */
#define GAME_OPTIONS                                                                               \
    (OPTION(POSITION) | OPTION(MOVES) | OPTION(TIME) | OPTION(MEMORY) | OPTION(THREADS) |          \
     OPTION(SEED))

/* What a file may leave open. */
#define FILE_OPTIONS (OPTION(AS) | OPTION(COMMA) | OPTION(LAYOUT) | OPTION(ROOT))
#define TABLE_OPTIONS (OPTION(ONE) | OPTION(APPROXIMATE) | OPTION(DOMINANCE) | OPTION(PROFILE))

/* For a command's `about`. */
#define ABOUT_BOARDS                                                                               \
    "GAME is built in (see 'saddle games'), or your own rules in a .lua or .so file. "
#define ABOUT_ANY_GAME                                                                             \
    "GAME is built in (see 'saddle games'); typed, as in 'tree:[[3,5],[2,9]]' or "                 \
    "'matrix:[[1,-1],[-1,1]]'; or a file: a tree (.tree, .efg, .json), a table (.csv, .tsv, "      \
    ".md, .nfg, .json), rules (.lua, .so), or - for standard input. "

#define FORMAT(name) (1U << SADDLE_FORMAT_##name)

typedef struct command {
    const char *name;
    const char *summary;
    const char *about; /* what it takes, and what a newcomer needs to know */
    const char *examples;
    option_set options; /* besides --help, and unless it `converses`, --json, --format and --out */
    unsigned formats;
    bool saves_to_out; /* --out is its own to open, and its report goes to standard output */
    bool converses;
    bool takes_properties; /* of a script that only declares them */
    /* `input` is NULL for a command that takes no game. */
    cli_status (*run)(const request *asked, const saddle_input *input, FILE *out);
} command;

extern const command solve_command, explain_command, classify_command, best_command, eval_command,
    play_command, match_command, learn_weights_command, learn_payoffs_command, check_command,
    count_command, convert_command, games_command;
/* All of them, and then NULL. */
extern const command *const commands[];

static inline bool takes_a_game(const command *chosen) {
    return (chosen->options & GAME_OPTIONS) != 0;
}

/* Prints the message on standard error, and returns `status`. */
cli_status cli_complain(cli_status status, const char *format, ...) CLI_PRINTF(2);
cli_status cli_out_of_memory(void);
/* The same for a status from the library, saying which `option` was at fault unless it is NULL. */
cli_status cli_check(saddle_status status, const char *option, const saddle_error *error);

/* The built-in game whose name is nearest to this one, whatever its parameters. */
spelling cli_guess_game(const char *name);
/* Opens the game that was asked for. A tree comes as it is after --position and --moves.
 * Unless --time is for each of many moves or positions, what this takes is deducted from it. */
cli_status cli_open(const command *chosen, request *asked, saddle_input **input);
/* What remains of --time for a job that began at `since`, by progress_clock. 0 for no limit. */
double cli_seconds_left(const request *asked, double since);
/* Runs a command on what was opened, with its output where it was asked for. */
cli_status cli_carry_out(const command *chosen, const request *asked, const saddle_input *input);
/* A game's position after --position and --moves. */
cli_status cli_open_position(const request *asked, const saddle_game *game,
                             saddle_position **position);
/* Leaves `weights` NULL if `path` is. */
cli_status cli_read_weights(const char *path, const saddle_game *game, saddle_weights **weights);
/* The tree of the moves from that position. */
cli_status cli_unfold(const request *asked, const saddle_game *game, saddle_tree **tree);

/* Solves a table, or a tree for its Nash equilibria (solve_equilibria.c). */
cli_status solve_equilibria(const request *asked, const saddle_input *input, FILE *out);

#endif
