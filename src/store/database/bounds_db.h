/* The proven bounds, in SQLite. New ones wait in memory, where they can be read, until a write
 * takes them to the file in one transaction.
 *
 * While another program has the file locked, only the bounds in memory are found. That costs work,
 * but never truth. The first failure is kept, and every call after it does nothing. */
#ifndef SADDLE_STORE_DATABASE_BOUNDS_DB_H
#define SADDLE_STORE_DATABASE_BOUNDS_DB_H

#include "base/limits/timer.h"
#include "game/score.h"
#include "store/keyed_position.h"
#include <limits.h>
#include <saddle/store.h>

enum { NEVER_SPLIT = INT_MIN };

/* What is known of a position. */
typedef struct stored_bounds {
    saddle_bounds score;
    int split_at; /* the goal at which it was last too large for one job */
} stored_bounds;

/* A database with a table of bounds. */
typedef struct bounds_table {
    struct sqlite3 *database;
    struct sqlite3_stmt *find, *add;
} bounds_table;

typedef struct bounds_db {
    const saddle_game *game;
    char *name; /* for messages */
    bounds_table file, news;
    bool read_only, has_news;
    bool is_vetted; /* the file is known to be a store for this game */

    bool met_lock;                  /* the failure in `status` is only that */
    bool cannot_read, cannot_write; /* as of the last try */
    saddle_timer lock_timer;        /* from when the first of those was set */
    bool (*on_locked)(void *context, double seconds);
    void (*on_note)(void *context, const char *note);
    void *context;

    saddle_status status;
    saddle_error error;
} bounds_db;

/* Close it either way. */
void saddle_bounds_db_open(bounds_db *db, const saddle_game *game, const char *path,
                           const saddle_store_options *options);
void saddle_bounds_db_close(bounds_db *db);

stored_bounds saddle_bounds_db_find(bounds_db *db, position_key key);
void saddle_bounds_db_add(bounds_db *db, position_key key, stored_bounds entry);
/* A run of finds shares one lock on the file. Let go of it before any wait. */
void saddle_bounds_db_unlock(bounds_db *db);
/* While the file is locked, this leaves the news for a later try. */
void saddle_bounds_db_try_write(bounds_db *db);
/* This one waits. It returns false if `on_locked` gave up. */
bool saddle_bounds_db_write(bounds_db *db);

/* What a search that aimed at `goal` has shown by returning `score`. */
static inline stored_bounds bounds_of_answer(const saddle_game *game, int goal, int score) {
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (score >= goal)
        bounds.lower = int_max(bounds.lower, score);
    else
        bounds.upper = int_min(bounds.upper, score);
    return (stored_bounds){bounds, NEVER_SPLIT};
}

/* Between ledger.c and ledger_file.c. The first two return whether all is well. */
bool saddle_bounds_db_check(bounds_db *db, int result);
bool saddle_bounds_db_run(bounds_db *db, const char *statements);
/* Sees that the file is a store for this game, or makes it one, unless that has been done. */
void saddle_bounds_db_vet(bounds_db *db);
/* Starts a run of finds, and returns whether the file can be read. */
bool saddle_bounds_db_lock(bounds_db *db);

#endif
