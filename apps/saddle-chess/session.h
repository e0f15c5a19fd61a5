/* Keeps reading commands during a search. The search has a thread of its own, and commands that
 * would disturb it wait in a queue, which that thread works through afterwards. */
#ifndef SADDLE_CHESS_SESSION_H
#define SADDLE_CHESS_SESSION_H

#include "engine.h"
#include <pthread.h>

typedef enum command_kind {
    COMMAND_IS_READY,
    COMMAND_SET_OPTION,
    COMMAND_NEW_GAME,
    COMMAND_POSITION,
    COMMAND_GO,
    COMMAND_STOP,
    COMMAND_QUIT,
    COMMAND_PONDER_HIT,
    COMMAND_DRAW,
    COMMAND_BENCH,
    COMMAND_COUNT,
} command_kind;

typedef struct session {
    pthread_t thread;
    bool has_thread;
    atomic_bool bench_stopped;

    pthread_mutex_t lock; /* over all that follows */
    engine engine;
    struct command *first, *last; /* the queue; its first is the running job */
    search *running;
    /* Each `go` and `bench` is a job, numbered from 1 as it arrives. These are the latest to have
     * arrived, and the latest before a `stop`, a `ponderhit`, a `quit` and the end of the input. */
    uint64_t latest_job, stopped_job, hit_job, quit_job, final_job;
} session;

void session_begin(session *state);
/* Never waits for a search. `text` is what follows the name of the command. */
void session_take(session *state, command_kind kind, char *text);
/* Waits until the queue is empty. */
void session_wait(session *state);
/* Finishes the searches that have a limit, stops any other, and releases everything. */
void session_end(session *state);

#endif
