/* Workers without threads: a wait lets one of them, chosen by a seed, do its job and share
 * its table with the others. */
#ifndef SADDLE_TESTS_MOCK_CREW_H
#define SADDLE_TESTS_MOCK_CREW_H

#include "store/jobs/planner.h"
#include "store/workers/sharing.h"
#include "support/harness.h"

enum { MOST_MOCK_WORKERS = 16 };

typedef struct mock_worker {
    saddle_solver *solver;
    saddle_hand hand;
    saddle_sharing sharing;
    message_writer order; /* empty while it is idle */
    bool stopped;
} mock_worker;

typedef struct mock_crew {
    saddle_link link;
    const saddle_store *keeper; /* once it is set, a pointless job that runs on fails the test */
    uint64_t seed;
    int cancelled;
    mock_worker workers[MOST_MOCK_WORKERS];
} mock_crew;

mock_crew *mock_crew_new(const saddle_game *game, int workers, uint64_t seed);
void mock_crew_free(mock_crew *crew);

#endif
