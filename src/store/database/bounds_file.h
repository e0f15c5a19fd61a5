/* A store's SQLite file: opening it, seeing that it is a store for this game in a format that we
 * know, and wording its failures. The first failure is kept, and every call after it does nothing.
 */
#ifndef SADDLE_STORE_DATABASE_BOUNDS_FILE_H
#define SADDLE_STORE_DATABASE_BOUNDS_FILE_H

#include "game/game.h"
#include <saddle/store.h>

typedef struct bounds_file {
    const saddle_game *game;
    char *name; /* for messages */
    saddle_store_options options;
    struct sqlite3 *database;
    bool is_checked; /* it is known to be a store for this game */
    bool met_lock;   /* the failure in `status` is only that */
    saddle_status status;
    saddle_error error;
} bounds_file;

/* The caller closes the database and frees the name, either way. */
void saddle_bounds_file_open(bounds_file *file, const saddle_game *game, const char *path,
                             const saddle_store_options *options);
/* Sees that the file is a store for this game, or makes it one, unless that has been done. */
void saddle_bounds_file_verify(bounds_file *file);

/* These two return whether all is well. `result` is SQLite's. */
bool saddle_bounds_file_check(bounds_file *file, int result);
bool saddle_bounds_file_run(bounds_file *file, const char *statements);
/* These two do nothing outside a transaction. */
void saddle_bounds_file_commit(bounds_file *file);
void saddle_bounds_file_roll_back(bounds_file *file);

void saddle_bounds_file_damaged(bounds_file *file, const char *cause);
void saddle_bounds_file_contradicted(bounds_file *file);

#endif
