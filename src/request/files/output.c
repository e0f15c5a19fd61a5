#include "request/files/output.h"

#include "base/array.h"
#include "base/platform/io/files.h"
#include "base/platform/mutex.h"
#include "exact/guard.h"
#include "text/printable.h"
#include <errno.h>

enum { CHUNK = 8192, LONGEST_CHARACTER = 4 };

typedef struct channel {
    output public;
    run *job;
    const char *name;
    FILE *file; /* NULL for the report, or a script's print */
    bool owns_file, is_print, is_filtered;
    file_draft draft;
    ARRAY(char) text;
    int failure; /* an errno; nothing more is written after one */
    byte_sink sink;
    saddle_mutex lock;
    size_t waiting;
    char unshown[LONGEST_CHARACTER + CHUNK]; /* begins with a character that a write cut */
    char shown[PRINTABLE_GROWTH * (LONGEST_CHARACTER + CHUNK)];
} channel;

/* After a stop, a reader that takes nothing is not waited for. */
static bool gives_up(void *job) {
    return saddle_run_is_stopped(job);
}

static int deliver(channel *to, const char *bytes, size_t length) {
    if (to->file)
        return saddle_write_all(to->file, bytes, length, gives_up, to->job);
    if (to->is_print) {
        UNGUARDED;
        to->job->request.on_print(to->job->request.context, bytes, length);
        return 0;
    }
    if (!array_reserve(to->text, length + 1))
        return ENOMEM;
    memcpy(to->text.items + to->text.count, bytes, length);
    to->text.items[to->text.count += length] = '\0';
    return 0;
}

static bool take(void *context, const char *bytes, size_t length) {
    channel *to = context;
    mutex_lock(&to->lock);
    for (size_t done = 0; done < length && !to->failure; done += CHUNK) {
        size_t count = length - done < CHUNK ? length - done : CHUNK;
        if (!to->is_filtered) {
            to->failure = deliver(to, bytes + done, count);
            continue;
        }
        memcpy(to->unshown + to->waiting, bytes + done, count);
        to->waiting += count;
        to->failure =
            deliver(to, to->shown, saddle_make_printable(to->unshown, &to->waiting, to->shown));
    }
    int failure = to->failure;
    mutex_unlock(&to->lock);
    if (failure == EPIPE)
        to->job->is_unread = true;
    return !failure;
}

saddle_status saddle_output_failure(run *job, const char *path, int cause, saddle_error *error) {
    saddle_error_set(error, "cannot write %s: %s", path, strerror(cause));
    return cause == EPIPE && job->is_unread ? SADDLE_STOPPED : SADDLE_SYSTEM_FAILURE;
}

saddle_status saddle_output_check(run *job, const char *path) {
    if (!*path)
        return RUN_REFUSE(job, "an output needs the name of a file");
    int cause = saddle_path_unwritable(path);
    return cause ? saddle_output_failure(job, path, cause, &job->error) : SADDLE_OK;
}

static saddle_status open_file(channel *to, const char *path) {
    run *job = to->job;
    if (path && strcmp(path, "-") == 0 && !job->request.out && job->outputs)
        return RUN_REFUSE(job, "there is no stream for - to stand for; name a file");
    if (!path || strcmp(path, "-") == 0 ||
        (job->request.out && saddle_path_is_open_as(path, job->request.out))) {
        to->file = path ? job->request.out : NULL;
        if (to->file)
            fflush(to->file);
        return SADDLE_OK;
    }
    to->name = path;
    if (saddle_path_is_passing(path)) {
        to->owns_file = (to->file = saddle_open_passing(path)) != NULL;
        return to->file ? SADDLE_OK : saddle_output_failure(job, path, errno, &job->error);
    }
    saddle_status status = saddle_output_check(job, path);
    to->draft.on_change = job->request.on_draft;
    to->draft.context = job->request.context;
    int cause = status == SADDLE_OK ? saddle_draft_open(&to->draft, path) : 0;
    to->file = to->draft.file;
    return cause ? saddle_output_failure(job, path, cause, &job->error) : status;
}

static saddle_status open_channel(run *job, const char *path, saddle_format format,
                                  bool is_verbatim, output **opened) {
    channel *to = malloc(sizeof *to);
    if (!to)
        return SADDLE_OUT_OF_MEMORY(&job->error);
    memset(to, 0, offsetof(channel, unshown));
    to->job = job;
    to->name = "the result";
    to->sink = (byte_sink){take, to};
    to->public = (output){.stream = saddle_stream_into(&to->sink), .format = format};
    mutex_init(&to->lock);
    saddle_status status =
        to->public.stream ? open_file(to, path) : SADDLE_OUT_OF_MEMORY(&job->error);
    if (status != SADDLE_OK)
        return saddle_output_close(&to->public, status, false);
    bool is_terminal = to->file && saddle_is_terminal(to->file);
    to->is_filtered = is_terminal || !is_verbatim;
    if (is_terminal)
        setvbuf(to->public.stream, NULL, _IOLBF, 0);
    *opened = &to->public;
    return SADDLE_OK;
}

saddle_status saddle_output_open(run *job, const char *path, saddle_format format,
                                 output **opened) {
    const unsigned unescaped = FORMAT(TREE) | FORMAT(EFG) | FORMAT(NFG) | FORMAT(CSV);
    return open_channel(job, path, format, unescaped >> format & 1, opened);
}

saddle_status saddle_output_open_binary(run *job, const char *path, output **opened) {
    return open_channel(job, path, SADDLE_FORMAT_TEXT, true, opened);
}

saddle_status saddle_output_open_print(run *job, output **opened) {
    saddle_status status = saddle_output_open(job, NULL, SADDLE_FORMAT_TEXT, opened);
    if (status == SADDLE_OK) {
        ((channel *)*opened)->is_print = true;
        setvbuf((*opened)->stream, NULL, _IONBF, 0);
    }
    return status;
}

static saddle_status flush_one(channel *to, saddle_error *error) {
    if (to->public.stream)
        fflush(to->public.stream);
    return to->failure ? saddle_output_failure(to->job, to->name, to->failure, error) : SADDLE_OK;
}

saddle_status saddle_output_flush(output *first, saddle_error *error) {
    saddle_status status = SADDLE_OK;
    for (output *each = first; each && status == SADDLE_OK; each = each->next)
        status = flush_one((channel *)each, error);
    return status;
}

bool saddle_output_is_safe(output *first) {
    for (output *each = first; each; each = each->next) {
        channel *to = (channel *)each;
        fflush(each->stream);
        if (!to->failure && to->draft.file)
            to->failure = saddle_draft_sync(&to->draft);
        if (to->failure)
            return false;
    }
    return true;
}

const char *saddle_output_text(output *from) {
    channel *kept = (channel *)from;
    fflush(from->stream);
    return kept->file ? NULL : kept->text.items ? kept->text.items : "";
}

saddle_status saddle_output_close(output *closed, saddle_status status, bool keeps) {
    if (!closed)
        return status;
    channel *to = (channel *)closed;
    saddle_error cause;
    saddle_status written = flush_one(to, &cause);
    if (closed->stream)
        fclose(closed->stream);
    int failure = to->draft.file ? saddle_draft_close(&to->draft, keeps && !to->failure) : 0;
    if (failure)
        written = saddle_output_failure(to->job, to->name, failure, &cause);
    if (to->owns_file)
        fclose(to->file);
    status = saddle_run_then(to->job, status, written, &cause);
    mutex_destroy(&to->lock);
    free(to->text.items);
    free(to);
    return status;
}
