#include "request/store_session.h"

#include "base/platform/io/paths.h"

/* Even a run that has been stopped waits a moment, in case the lock is another solve's write. */
static bool on_locked(void *context, double seconds) {
    const double moment = 0.5;
    store_session *session = context;
    run *job = session->job;
    if (seconds < moment && !session->is_book)
        return true;
    /* The answer need not wait for the store. */
    saddle_output_flush(job->outputs, NULL);
    if (!session->has_told_of_lock)
        saddle_run_note(job, "another program has %s locked; %s", job->asked.store,
                        session->is_book ? "going on without it meanwhile"
                                         : "new proofs wait in memory, for a minute at most");
    session->has_told_of_lock = true;
    saddle_timer_read(&session->since_opening);
    return !saddle_run_is_stopped(job) &&
           (job->asked.batch || !saddle_timer_expired(&session->since_opening));
}

saddle_status saddle_store_session_open(store_session *session, run *job, bool is_book) {
    const settings *asked = &job->asked;
    const char *path = asked->store;
    *session = (store_session){
        .job = job, .since_opening = saddle_timer_start(asked->seconds), .is_book = is_book};
    if (!path && run_forbid(job, job->request.link ? OPTION(BOOK_DEPTH) : STORE_OPTIONS,
                            saddle_phrase("a solve without %s", SETTING("store")).text))
        return SADDLE_BAD_INPUT;
    if (!path && !job->request.link)
        return SADDLE_OK;
    saddle_status status =
        asked->job_log
            ? saddle_output_open(job, asked->job_log, SADDLE_FORMAT_TEXT, &session->job_log)
            : SADDLE_OK;
    bool is_protected =
        path && saddle_path_kind(path) != PATH_NOTHING && saddle_path_unwritable(path);
    saddle_store_options options = {.size = sizeof options,
                                    .read_only = is_book || is_protected,
                                    .job_seconds = asked->job_seconds,
                                    .job_log = session->job_log ? session->job_log->stream : NULL,
                                    .link = job->request.link,
                                    .on_locked = on_locked,
                                    .context = session,
                                    .on_note = saddle_run_pass_note};
    if (status == SADDLE_OK)
        status = saddle_store_open(job->game, path, &options, &session->store, &job->error);
    if (status == SADDLE_OK && is_protected && !is_book)
        saddle_run_note(job, "%s is read-only, so new proofs will not be kept", path);
    return status;
}

saddle_status saddle_store_session_close(store_session *session, saddle_status status) {
    run *job = session->job;
    /* An answer is worth keeping, even if its proofs cannot be. */
    if (job && status == SADDLE_OK && job->result == RESULT_BY_STATUS)
        job->result = RESULT_KEPT;
    saddle_error cause;
    saddle_status saved = session->store ? saddle_store_save(session->store, &cause) : SADDLE_OK;
    saddle_store_free(session->store);
    bool keeps_log = job && job->result == RESULT_KEPT;
    /* A failure that ended the solve is likely to come again. */
    if (saved != status)
        status = saddle_run_then(job, status, saved, &cause);
    return saddle_output_close(session->job_log, status, keeps_log);
}
