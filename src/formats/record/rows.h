/* One line of a batch: which part of it is the position, and which its results. */
#ifndef SADDLE_FORMATS_RECORD_ROWS_H
#define SADDLE_FORMATS_RECORD_ROWS_H

#include "formats/record/columns.h"
#include "game/notation/reading.h"

typedef struct row_reader {
    const saddle_game *game;
    int results_wanted; /* on each line of training data; 0 in any other batch */
    column_layout table;
    bool saw_score, read_turn, used_columns;

    /* What the last row held. */
    saddle_position *position;
    const char *rest;     /* the fields after the position, or the columns of its results */
    bool rest_is_columns; /* and so must be read to its end */
    saddle_error fault;
    char field[2 * LONGEST_LINE + 2], results[2 * LONGEST_LINE + 2], text[2 * LONGEST_LINE + 2];
} row_reader;

/* Reads a line that stands by itself, by the headings if there are any. */
saddle_status saddle_row_read(row_reader *row, const char *line, position_text *source);

#endif
