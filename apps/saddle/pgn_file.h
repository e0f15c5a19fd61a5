/* The file of --pgn. Games are added after those that it has, and each is there whole or not at
 * all, even while other runs add theirs. */
#ifndef SADDLE_APP_PGN_FILE_H
#define SADDLE_APP_PGN_FILE_H

#include "output.h"

/* A zeroed one takes games and does nothing. */
typedef struct pgn_file {
    const char *path;
    output passing;  /* has a stream if the path is a pipe, a terminal or the like */
    char *last_game; /* as it was put in the file */
    size_t last_place;
    cli_status status; /* nothing is written after a failure */
} pgn_file;

/* Sees that the game is chess and the file can be written, if --pgn was given. The file is not
 * touched until there is a game. Close it either way. */
cli_status pgn_file_open(pgn_file *file, const request *asked, const saddle_position *position);
cli_status pgn_file_add(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags);
/* The same, in the place of the game that was added last. Not for one that is `passing`. */
cli_status pgn_file_revise(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags);
/* Takes the command's status, and returns the program's. */
cli_status pgn_file_close(pgn_file *file, cli_status status);

#endif
