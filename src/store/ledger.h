/* The proven bounds, in SQLite. New ones wait in memory, where they can be read, until a write
 * takes them to the file in one transaction.
 *
 * The first failure is kept, and every call after it does nothing. */
#ifndef SADDLE_STORE_LEDGER_H
#define SADDLE_STORE_LEDGER_H

#include "game/score.h"
#include "store/spot.h"
#include <limits.h>

enum { NEVER_SPLIT = INT_MIN };
enum { LOCK_PATIENCE_MS = 60 * 1000 };

/* What is known of a position. */
typedef struct ledger_entry {
    saddle_bounds score;
    int split_at; /* the goal at which it was last too large for one job */
} ledger_entry;

typedef struct saddle_ledger {
    const saddle_game *game;
    char *name; /* for messages */
    struct sqlite3 *database;
    struct sqlite3_stmt *find, *add;
    bool read_only, has_news, is_held_up;
    double held_up_since;
    saddle_status status;
    saddle_error error;
} saddle_ledger;

/* Close it either way. */
void saddle_ledger_open(saddle_ledger *ledger, const saddle_game *game, const char *path,
                        bool read_only);
void saddle_ledger_close(saddle_ledger *ledger);

ledger_entry saddle_ledger_find(saddle_ledger *ledger, spot_key key);
void saddle_ledger_add(saddle_ledger *ledger, spot_key key, ledger_entry entry);
/* A run of finds shares one lock on the file. Let go of it before any wait. */
void saddle_ledger_unlock(saddle_ledger *ledger);
void saddle_ledger_write(saddle_ledger *ledger);
/* The same, but while another program holds the file it leaves the news for a later try. `now` is
 * in seconds. */
void saddle_ledger_try_write(saddle_ledger *ledger, double now);

/* What a search that aimed at `goal` has shown by returning `score`. */
static inline ledger_entry entry_of_answer(const saddle_game *game, int goal, int score) {
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (score >= goal)
        bounds.lower = int_max(bounds.lower, score);
    else
        bounds.upper = int_min(bounds.upper, score);
    return (ledger_entry){bounds, NEVER_SPLIT};
}

/* Between ledger.c and ledger_file.c. The first two return whether all is well. */
bool saddle_ledger_check(saddle_ledger *ledger, int result);
bool saddle_ledger_run(saddle_ledger *ledger, const char *statements);

#endif
