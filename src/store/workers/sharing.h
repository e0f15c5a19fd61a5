/* Passing a worker's larger table entries to other workers, whose jobs meet the same positions. */
#ifndef SADDLE_STORE_WORKERS_SHARING_H
#define SADDLE_STORE_WORKERS_SHARING_H

#include "store/workers/message.h"
#include <pthread.h>

typedef struct saddle_sharing {
    saddle_team *team;
    uint64_t fingerprint;
    pthread_mutex_t lock;
    message_writer gathered, packed;
} saddle_sharing;

/* Gathers the team's proofs of so many nodes or more. It must not move afterwards. */
void saddle_sharing_begin(saddle_sharing *sharing, saddle_team *team, uint64_t fewest_nodes);
void saddle_sharing_end(saddle_sharing *sharing);

/* These two are for the thread that calls the team, during a search or not. */

/* A message of all that was gathered since the last call, until the next; it may be empty. */
message_reader saddle_sharing_pack(saddle_sharing *sharing);
void saddle_sharing_take(saddle_sharing *sharing, message_reader in);

#endif
