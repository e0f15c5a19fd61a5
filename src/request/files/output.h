/* Where a result goes: to the front end's stream, into the report, or to a file that is replaced
 * only when the command ends. No control character gets through, unless the format is data that has
 * no escapes and the stream is no terminal. */
#ifndef SADDLE_REQUEST_FILES_OUTPUT_H
#define SADDLE_REQUEST_FILES_OUTPUT_H

#include "render/board/position_report.h"
#include "request/run.h"
#include "text/json.h"

typedef struct output {
    FILE *stream;
    saddle_format format;
    bool is_refused;
    struct output *next;
} output;

/* A `path` of "-" is the front end's stream; failing that, for the first output, the report. NULL
 * is the report. */
saddle_status saddle_output_open(run *job, const char *path, saddle_format format, output **opened);
/* For bytes that are no text. A terminal still gets no control character. */
saddle_status saddle_output_open_binary(run *job, const char *path, output **opened);
/* For what a script prints. */
saddle_status saddle_output_open_print(run *job, output **opened);
/* Refuses a file that could be neither written nor made. It touches nothing. */
saddle_status saddle_output_check(run *job, const char *path);
/* `cause` is an errno. */
saddle_status saddle_output_failure(run *job, const char *path, int cause, saddle_error *error);

/* Reports any write to the list that has failed. */
saddle_status saddle_output_flush(output *first, saddle_error *error);
/* Whether all that was written to the list has arrived, on the disk if it is for a file. Closing
 * reports any failure. */
bool saddle_output_is_safe(output *first);
/* All that has gone into the report so far; NULL if it goes elsewhere. */
const char *saddle_output_text(output *from);
/* Takes the command's status, and returns it or a failure to write. A file is replaced only if it
 * `keeps` it. `closed` may be NULL. */
saddle_status saddle_output_close(output *closed, saddle_status status, bool keeps);

/* A format that was only wanted as well is passed over if the game or a limit forbids it. */
static inline output *output_after(output *done, const run *job, saddle_status *status) {
    done->is_refused =
        (*status == SADDLE_BAD_INPUT || *status == SADDLE_STOPPED) && done != job->outputs;
    *status = done->is_refused ? SADDLE_OK : *status;
    return done->next;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `to` is declared
/* Runs the statement that follows for each format of the result, while `status` is SADDLE_OK. */
#define FOR_EACH_OUTPUT(to, job, status)                                                           \
    for (output *to = (saddle_run_clear_progress(job), (job)->outputs);                            \
         to && (status) == SADDLE_OK; to = output_after(to, job, &(status)))
// NOLINTEND(bugprone-macro-parentheses)

/* Writes a line with one object, whose members come from a function of src/render. */
#define WRITE_JSON(job, to, write_members, report)                                                 \
    do {                                                                                           \
        json_writer json = {.out = (to)->stream};                                                  \
        saddle_json_object(&json, NULL);                                                           \
        write_members(&json, report);                                                              \
        saddle_compiled_json(&json, (job)->game);                                                  \
        saddle_json_end_object(&json);                                                             \
        fputc('\n', (to)->stream);                                                                 \
    } while (0)

/* Writes a report that has only text and JSON, by saddle_KIND_report_text and _json. */
#define WRITE_REPORT(job, status, kind, report)                                                    \
    FOR_EACH_OUTPUT (to, job, status) {                                                            \
        if (to->format == SADDLE_FORMAT_JSON)                                                      \
            WRITE_JSON(job, to, saddle_##kind##_report_json, report);                              \
        else                                                                                       \
            saddle_##kind##_report_text(to->stream, report);                                       \
    }                                                                                              \
    (void)0

#endif
