#include "keeping.h"

#include "options.h"
#include "output.h"
#include "progress.h"
#include <unistd.h>

/* Even a run that has been stopped waits a moment, in case the lock is another solve's write. */
static bool on_locked(void *context, double seconds) {
    const double moment = 0.5;
    keeping *kept = context;
    const request *asked = kept->asked;
    if (seconds < moment && !kept->is_book)
        return true;
    /* The answer need not wait for the store. */
    fflush(stdout);
    if (!kept->has_told_of_lock) {
        cli_complain(CLI_DONE, "another program has %s locked; %s", asked->store,
                     kept->is_book ? "going on without it meanwhile"
                                   : "new proofs wait in memory, for a minute at most");
    }
    kept->has_told_of_lock = true;
    bool is_late =
        asked->seconds > 0 && !asked->batch && progress_clock() - kept->opened_at >= asked->seconds;
    return !ending_is_asked() && !is_late;
}

static void on_note(void *context, const char *note) {
    (void)context;
    cli_complain(CLI_DONE, "%s", note);
}

cli_status keeping_open(const request *asked, const saddle_game *game, bool read_only,
                        keeping *kept) {
    *kept = (keeping){.asked = asked, .opened_at = progress_clock(), .is_book = read_only};
    if (!asked->store && !asked->link)
        return options_forbid(asked, STORE_OPTIONS, "a solve without --store");
    if (!asked->store && ASKED_FOR(asked, BOOK_DEPTH))
        return options_forbid(asked, OPTION(BOOK_DEPTH), "a solve without --store");
    cli_status status = asked->job_log ? output_open(&kept->log, asked->job_log) : CLI_DONE;
    if (status != CLI_DONE)
        return status;
    bool is_protected =
        asked->store && access(asked->store, F_OK) == 0 && access(asked->store, W_OK) != 0;
    saddle_store_options options = {.size = sizeof options,
                                    .read_only = read_only || is_protected,
                                    .job_seconds = asked->job_seconds,
                                    .job_log = kept->log.stream,
                                    .link = asked->link,
                                    .on_locked = on_locked,
                                    .context = kept,
                                    .on_note = on_note};
    saddle_error error;
    status = cli_check(saddle_store_open(game, asked->store, &options, &kept->store, &error), NULL,
                       &error);
    if (status == CLI_DONE && is_protected && !read_only)
        cli_complain(status, "%s is read-only, so new proofs will not be kept", asked->store);
    return status;
}

cli_status keeping_close(const request *asked, keeping *kept, cli_status status) {
    if (status == CLI_DONE || status == CLI_STOPPED)
        output_keep_result();
    saddle_error error;
    saddle_status saved = kept->store ? saddle_store_save(kept->store, &error) : SADDLE_OK;
    /* A failure that ended the solve has been reported. */
    if (saved != SADDLE_OK && status != (saved == SADDLE_BAD_INPUT ? CLI_BAD_INPUT : CLI_FAILED))
        status = cli_check(saved, NULL, &error);
    saddle_store_free(kept->store);
    kept->log.is_partial = status == CLI_BAD_INPUT && !asked->batch;
    return kept->log.stream ? output_close(&kept->log, status) : status;
}

phrase keeping_progress(const saddle_job_tally *jobs) {
    phrase counts = phrase_of("%s done, %s left", phrase_count(jobs->done, "job", "jobs").text,
                              phrase_number(jobs->left).text);
    if (jobs->positions == 0)
        return counts;
    phrase share = phrase_of("%s of %s", phrase_number(jobs->positions_done).text,
                             phrase_count(jobs->positions, "position", "positions").text);
    if (jobs->seconds_left >= 0)
        share =
            phrase_of("%s, about %s to go", share.text, phrase_duration(jobs->seconds_left).text);
    return phrase_of("%s; %s", share.text, counts.text);
}
