/* The bounds database: what is proven of each position. New bounds are pending in memory, where
 * they can be read, until a write takes them to the file in one transaction.
 *
 * While another program has the file locked, only the pending bounds are found. That costs work,
 * but never truth. */
#ifndef SADDLE_STORE_DATABASE_BOUNDS_DB_H
#define SADDLE_STORE_DATABASE_BOUNDS_DB_H

#include "base/limits/timer.h"
#include "base/string_set.h"
#include "game/score.h"
#include "store/database/bounds_file.h"
#include "store/keyed_position.h"
#include <limits.h>

enum { NEVER_SPLIT = INT_MIN };

/* What is known of a position. */
typedef struct stored_bounds {
    saddle_bounds score;
    int split_at; /* the goal at which it was last too large for one job */
} stored_bounds;

typedef struct bounds_db {
    bounds_file file; /* with the status of the whole */
    struct sqlite3_stmt *find, *add;
    string_set pending_keys;
    ARRAY(stored_bounds) pending;   /* numbered as the keys are */
    bool cannot_read, cannot_write; /* for a lock, as of the last try */
    saddle_timer lock_timer;        /* from when the first of those was set */
} bounds_db;

/* For a zeroed one. Close it either way. */
void saddle_bounds_db_open(bounds_db *db, const saddle_game *game, const char *path,
                           const saddle_store_options *options);
void saddle_bounds_db_close(bounds_db *db);

/* A run of finds shares one lock on the file. Let go of it by saddle_bounds_file_commit before any
 * wait. */
stored_bounds saddle_bounds_db_find(bounds_db *db, position_key key);
void saddle_bounds_db_add(bounds_db *db, position_key key, stored_bounds entry);

/* While the file is locked, this leaves the pending bounds for a later try. */
void saddle_bounds_db_try_write(bounds_db *db);
/* This one waits. It returns false if `on_locked` gave up. */
bool saddle_bounds_db_write(bounds_db *db);

static inline bool bounds_db_wants_write(const bounds_db *db) {
    return db->pending.count > 0 && !db->file.options.read_only;
}

/* What a probe at `goal` has shown by returning `score`. */
static inline stored_bounds bounds_of_answer(const saddle_game *game, int goal, int score) {
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (score >= goal)
        bounds.lower = int_max(bounds.lower, score);
    else
        bounds.upper = int_min(bounds.upper, score);
    return (stored_bounds){bounds, NEVER_SPLIT};
}

#endif
