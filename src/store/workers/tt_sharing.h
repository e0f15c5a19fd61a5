/* Sharing the costlier entries of a worker's transposition table with other workers, whose jobs
 * meet the same positions. */
#ifndef SADDLE_STORE_WORKERS_TT_SHARING_H
#define SADDLE_STORE_WORKERS_TT_SHARING_H

#include "base/platform/mutex.h"
#include "store/workers/message.h"

typedef struct tt_sharing {
    proof_pool *pool;
    uint64_t fingerprint;
    saddle_mutex lock;
    message_writer gathered, packed;
} tt_sharing;

/* Gathers the pool's proofs of so many nodes or more. It must not move afterwards. */
void saddle_tt_sharing_begin(tt_sharing *sharing, proof_pool *pool, uint64_t fewest_nodes);
void saddle_tt_sharing_end(tt_sharing *sharing);

/* These two are for the thread that calls the pool, during a search or not. */

/* A message of all that was gathered since the last call, until the next; it may be empty. */
message_reader saddle_tt_sharing_pack(tt_sharing *sharing);
void saddle_tt_sharing_take(tt_sharing *sharing, message_reader in);

#endif
