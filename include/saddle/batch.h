/* Reading a file of many positions: one a line, in a column of a table, drawn, or as PGN or GGF. */
#ifndef SADDLE_BATCH_H
#define SADDLE_BATCH_H

#include <saddle/game.h>

typedef struct saddle_batch saddle_batch;

typedef struct saddle_batch_options {
    size_t size;
    /* Gives the next byte, or a negative number at the end. `source` must outlive the batch. */
    int (*next_byte)(void *source);
    void *source;
    const char *name; /* of the file, for messages; it must outlive the batch */
    /* The writer may be waiting for an answer, so a line that is a position by itself is handed
     * out without a look at the next. */
    bool interactive;
} saddle_batch_options;

typedef struct saddle_batch_entry {
    size_t line;                     /* where it begins, from 1 */
    const saddle_position *position; /* NULL if it cannot be read */
    const char *fault;               /* why not */
    /* The position as it was written; for a record or a drawing, its board on one line. */
    const char *text;
} saddle_batch_entry;

SADDLE_API saddle_status saddle_batch_new(const saddle_game *game,
                                          const saddle_batch_options *options, saddle_batch **batch,
                                          saddle_error *error);
SADDLE_API void saddle_batch_free(saddle_batch *batch);

/* The entry lasts until the next call, and is NULL at the end. A bad line is an entry like any
 * other: failure means that the rest of the file cannot be read. */
SADDLE_API saddle_status saddle_batch_next(saddle_batch *batch, const saddle_batch_entry **entry,
                                           saddle_error *error);

/* What a user should be told of the words and columns that have been passed over. */
SADDLE_API const char *saddle_batch_note_at(const saddle_batch *batch, size_t index);

#endif
