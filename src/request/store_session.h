/* The store of a long solve, or the book of a game, for the length of a command. */
#ifndef SADDLE_REQUEST_STORE_SESSION_H
#define SADDLE_REQUEST_STORE_SESSION_H

#include "request/files/output.h"

#define STORE_OPTIONS (OPTION(STORE) | OPTION(BOOK_DEPTH) | OPTION(JOB_TIME) | OPTION(JOB_LOG))

typedef struct store_session {
    run *job;
    saddle_store *store; /* NULL if neither a file nor workers call for one */
    output *job_log;
    saddle_timer since_opening;
    bool is_book, has_told_of_lock;
} store_session;

/* A book is only read. Close it either way. */
saddle_status saddle_store_session_open(store_session *session, run *job, bool is_book);
/* Takes the command's status, and returns it or a failure to save. It takes a zeroed one too. */
saddle_status saddle_store_session_close(store_session *session, saddle_status status);

#endif
