/* The store of a long solve, or the book of a game: opening it, showing its jobs, and closing it.
 */
#ifndef SADDLE_APP_KEEPING_H
#define SADDLE_APP_KEEPING_H

#include "output.h"
#include "quantity.h"

#define STORE_OPTIONS (OPTION(STORE) | OPTION(BOOK_DEPTH) | OPTION(JOB_TIME) | OPTION(JOB_LOG))

typedef struct keeping {
    saddle_store *store; /* NULL if neither a file nor workers call for one */
    output log;
    const request *asked;
    double opened_at; /* by progress_clock */
    bool is_book, has_told_of_lock;
} keeping;

/* Close it either way. */
cli_status keeping_open(const request *asked, const saddle_game *game, bool read_only,
                        keeping *kept);
/* Takes the command's status, and returns it, or a failure to save. */
cli_status keeping_close(const request *asked, keeping *kept, cli_status status);

/* "12 of 49 positions, about 3:10 left; 130 jobs done, 41 left" */
phrase keeping_progress(const saddle_job_tally *jobs);

#endif
