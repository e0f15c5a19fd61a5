/* The file to which games of chess are added, after those that it has. */
#ifndef SADDLE_REQUEST_FILES_PGN_FILE_H
#define SADDLE_REQUEST_FILES_PGN_FILE_H

#include "request/files/output.h"

typedef struct pgn_file {
    run *job;        /* NULL if none was asked for: it then takes games and does nothing */
    output *passing; /* if the path is a pipe, a terminal or the like */
    char *last_game; /* as it was put in the file */
    size_t last_place;
    saddle_status status; /* nothing is written after a failure */
    saddle_error error;
} pgn_file;

/* Sees that the game is chess and the file can be written. The file is not touched until there is a
 * game. Close it either way. */
saddle_status saddle_pgn_file_open(pgn_file *file, run *job, const saddle_position *position);
/* If it `revises`, the game takes the place of the last, which one that is `passing` cannot do.
 * False after a failure, which closing reports. */
bool saddle_pgn_file_put(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags,
                         bool revises);
/* Takes the command's status, and returns it or a failure to write. */
saddle_status saddle_pgn_file_close(pgn_file *file, saddle_status status);

#endif
