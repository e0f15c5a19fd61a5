/* A batch's private state, which the reader of training data shares. */
#ifndef SADDLE_FORMATS_RECORD_BATCH_H
#define SADDLE_FORMATS_RECORD_BATCH_H

#include "formats/record/rows.h"
#include <saddle/batch.h>

typedef enum batch_note {
    NOTE_TITLE,
    NOTE_COLUMNS,
    NOTE_WORDS,
    NOTE_SCORE_OR_MOVES,
    NOTE_COUNT,
} batch_note;

struct saddle_batch {
    const char *name;
    bool interactive;
    saddle_batch_entry entry;
    line_reader lines;
    bool line_in_hand; /* the entry points into the current line, which is yet to be dropped */
    size_t heading_line;
    saddle_error heading_fault; /* kept until a row needs the headings, which may be only a title */
    bool has_begun;             /* with a position, or a line that should be one */
    saddle_error notes[NOTE_COUNT];
    joined_lines joined;
    row_reader row;
};

/* Notes, once for a file, that these words of the current entry went unread. */
void saddle_batch_note_words(saddle_batch *batch, const char *words);

#endif
