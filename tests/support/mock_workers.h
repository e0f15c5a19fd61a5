/* Workers without threads: a wait lets one of them, chosen by a seed, do its job and share
 * its table with the others. */
#ifndef SADDLE_TESTS_MOCK_WORKERS_H
#define SADDLE_TESTS_MOCK_WORKERS_H

#include "store/jobs/keeper.h"
#include "store/workers/tt_sharing.h"
#include "support/harness.h"

enum { MOST_MOCK_WORKERS = 16 };

typedef struct mock_worker {
    saddle_solver *solver;
    job_runner runner;
    tt_sharing sharing;
    message_writer order; /* empty while it is idle */
    bool stopped;
} mock_worker;

typedef struct mock_workers {
    saddle_link link;
    const saddle_store *keeper; /* once it is set, a pointless job that runs on fails the test */
    uint64_t seed;
    int cancelled;
    mock_worker workers[MOST_MOCK_WORKERS];
} mock_workers;

mock_workers *mock_workers_new(const saddle_game *game, int workers, uint64_t seed);
void mock_workers_free(mock_workers *mock);

#endif
