/* What a keeper and its workers say to each other. Both run the same build, so structs go as they
 * are. A worker gets one job at a time, and sends one report on each. */
#ifndef SADDLE_STORE_WORKERS_MESSAGE_H
#define SADDLE_STORE_WORKERS_MESSAGE_H

#include "search/solver/driver.h"
#include "store/database/bounds_db.h"

/* A message of this length asks that the running job be stopped. */
enum { STOP_LENGTH = 1 };

/* It is followed by the state and the key. */
typedef struct job_order {
    uint64_t fingerprint; /* first in every release */
    double seconds;
    size_t state_size, key_length;
    int player;
    int goal;
    /* Instead of the goal, a whole solve that starts from these bounds. */
    bool is_whole;
    solve_scope scope;
    saddle_bounds known;
} job_order;

/* It is followed by a saddle_error if it failed, or else by proofs, and last by a move_history if
 * it says so. */
typedef struct job_report {
    uint64_t nodes;
    double seconds;
    saddle_status status;
    bool finished, has_history;
} job_report;

typedef struct message_writer {
    ARRAY(unsigned char) bytes;
    bool out_of_memory;
} message_writer;

typedef struct message_reader {
    const unsigned char *at;
    size_t left;
} message_reader;

void saddle_message_put(message_writer *out, const void *bytes, size_t length);
void saddle_message_put_proof(message_writer *out, position_key key, stored_bounds entry);

/* These give false if the message is too short. */
bool saddle_message_take(message_reader *in, void *bytes, size_t length);
bool saddle_message_take_proof(message_reader *in, position_key *key, stored_bounds *entry);

/* What both ends ask of their callers. Without `needs_link`, a NULL one leaves `link` as it is. */
saddle_status saddle_link_read(saddle_link *link, const saddle_link *given, bool needs_link,
                               const saddle_game *game, saddle_error *error);

/* It differs between games, and between builds that might misread each other. */
uint64_t saddle_message_fingerprint(const saddle_game *game);

#endif
