/* Doing one job, on this machine or another, and reporting all that it proved. */
#ifndef SADDLE_STORE_JOBS_JOB_RUNNER_H
#define SADDLE_STORE_JOBS_JOB_RUNNER_H

#include "base/limits/timer.h"
#include "store/workers/message.h"

typedef struct saddle_hand {
    uint64_t fingerprint;
    saddle_spotter spotter;
    saddle_inquiry inquiry;
    solution_draft unused;
    void *state; /* at its full size */

    /* The job in progress. */
    saddle_team *team;
    job_order order;
    saddle_spot *root;
    saddle_timer timer;
    bool (*keep_going)(void *context);
    void *context;
    message_writer report;
} saddle_hand;

/* It must not move afterwards. Release it either way. */
bool saddle_hand_init(saddle_hand *hand, const saddle_game *game);
void saddle_hand_release(saddle_hand *hand);

/* Does the job until its time is up or `keep_going` says no. The report lasts until the next job,
 * and is empty if there was no memory for it. */
message_reader saddle_hand_work(saddle_hand *hand, saddle_team *team, message_reader order,
                                bool (*keep_going)(void *context), void *context);

#endif
