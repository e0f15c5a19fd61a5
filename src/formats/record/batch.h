/* A batch from the inside, for its own files and for data to learn from. */
#ifndef SADDLE_FORMATS_RECORD_BATCH_H
#define SADDLE_FORMATS_RECORD_BATCH_H

#include "formats/record/columns.h"
#include "game/notation/reading.h"
#include <saddle/batch.h>

typedef enum batch_note {
    NOTE_TITLE,
    NOTE_COLUMNS,
    NOTE_WORDS,
    NOTE_SCORE_OR_MOVES,
    NOTE_COUNT,
} batch_note;

struct saddle_batch {
    const saddle_game *game;
    const char *name;
    bool interactive;
    int results_wanted; /* on each line of data; 0 in any other batch */

    saddle_batch_entry entry;
    saddle_position *position;
    const char *rest;     /* the fields after the position, or the columns of its results */
    bool rest_is_columns; /* and so must be read to its end */
    saddle_error fault;

    line_reader lines;
    bool line_in_hand; /* the entry points into the current line, which is yet to be dropped */
    columns table;
    size_t heading_line;
    saddle_error heading_fault; /* kept until a row needs the headings, which may be only a title */
    bool has_begun;             /* with a position, or a line that should be one */
    bool saw_score, read_turn, used_columns;
    saddle_error notes[NOTE_COUNT];
    joined_lines joined;
    char field[2 * LONGEST_LINE + 2], results[2 * LONGEST_LINE + 2], text[2 * LONGEST_LINE + 2];
};

/* Notes, once for a file, that these words of the current entry went unread. */
void saddle_batch_note_words(saddle_batch *batch, const char *words);

/* rows.c: reads the position of a line that stands by itself, by its headings if there are any.
 * The message of a failure is in `fault`. */
saddle_status saddle_batch_read_row(saddle_batch *batch, const char *line, position_text *source);

#endif
