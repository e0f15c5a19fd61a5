/* Long solves: proofs kept in a file, and workers on other machines. Not part of saddle::core.
 *
 * Give a store to a solver or an opponent in its options. It takes a zero-sum game for two without
 * chance. One thread at a time may use it, but any number of processes may have the same file open.
 */
#ifndef SADDLE_STORE_H
#define SADDLE_STORE_H

#include <saddle/solve.h>
#include <stdio.h>

/* Carries messages, whole and in order, among the keeper of a store and its workers, as MPI does.
 * The keeper is peer 0, and the workers count from 1. All must run the same build. */
typedef struct saddle_link {
    size_t size;
    int workers;
    int self; /* the number of this end */
    /* It must not wait for the peer to receive. False if the message cannot be sent. */
    bool (*send)(void *context, int peer, const void *bytes, size_t length);
    /* Waits up to so many seconds for a message from any peer, and sets `bytes` to NULL if none
     * came. They last until the next call. False once the link is closed or broken. */
    bool (*receive)(void *context, double seconds, int *peer, const void **bytes, size_t *length);
    void *context;
} saddle_link;

typedef struct saddle_store_options {
    size_t size;
    bool read_only;     /* the file must exist, and new proofs last only until the store is freed */
    double job_seconds; /* a job that runs so long is split; 2 by default */
    /* Gets a row of CSV for each job, with its time and what it waited for. It must outlive the
     * store. */
    FILE *job_log;
    /* To workers that run saddle_store_serve. By default, the solver's own threads do the jobs. Its
     * context must outlive the store. */
    const saddle_link *link;
    /* While another program has the file locked, solves go on in memory, for a minute at most. This
     * is told now and then, with the seconds so far. Where there is nothing to do but wait, in
     * saving, it may return false to give up. Its context must outlive the store. */
    bool (*on_locked)(void *context, double seconds);
    void *context;
    /* Is told if the file holds proofs that 1.0 made for a script or a plug-in, and that cannot be
     * vouched for. Without it, they are set aside and proven again. */
    void (*on_note)(void *context, const char *note);
} saddle_store_options;

/* Opens a store, or makes a new one. A file that is for another game, from a newer version or no
 * store at all is refused, and left as it is; if it is locked, that happens in a later call.
 * With a NULL path, the proofs are kept in memory.
 * A game made by saddle_game_new is known by its name and sizes, so rename it if its rules change.
 */
SADDLE_API saddle_status saddle_store_open(const saddle_game *game, const char *path,
                                           const saddle_store_options *options,
                                           saddle_store **store, saddle_error *error);

/* Says that saddle_solve will be asked for this position with these options, after those already
 * expected. Workers that are free may then start on it early. */
SADDLE_API saddle_status saddle_store_expect(saddle_store *store, const saddle_position *position,
                                             const saddle_solve_options *options,
                                             saddle_error *error);

/* Stops any workers, forgets what was expected, and writes all that is proven. A solve also writes
 * as it goes, about four times a second at most. If `on_locked` gives up, the status is
 * SADDLE_STOPPED, and the proofs stay in memory for another try. */
SADDLE_API saddle_status saddle_store_save(saddle_store *store, saddle_error *error);
/* It saves first, but cannot say if that failed. */
SADDLE_API void saddle_store_free(saddle_store *store);

/* Does a keeper's jobs, with one table throughout, until the link is closed. It uses the link from
 * the caller's thread alone. A job that fails is reported to the keeper. */
SADDLE_API saddle_status saddle_store_serve(const saddle_game *game,
                                            const saddle_solver_options *options,
                                            const saddle_link *link, saddle_error *error);

#endif
