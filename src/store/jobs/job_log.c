#include "store/jobs/job_log.h"

#include <inttypes.h>

job_log saddle_log_begin(FILE *file) {
    if (file)
        fputs("id,part_of,waits_for,kind,worker,microseconds,nodes\n", file);
    return (job_log){.file = file};
}

void saddle_log_enter(job_log *log, log_part *whole, log_part *part, bool holds_up) {
    *part = (log_part){.id = ++log->last_id, .whole = whole->id, .waits_for = whole->gate};
    whole->parts++;
    if (holds_up)
        whole->gate = whole->parts;
}

static void write_row(const job_log *log, const log_part *part, const char *kind, int worker,
                      const job_report *report) {
    if (log->file)
        fprintf(log->file, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%s,%d,%.0f,%" PRIu64 "\n", part->id,
                part->whole, part->waits_for, kind, worker, report->seconds * 1e6, report->nodes);
}

void saddle_log_group(job_log *log, log_part *whole, log_part *part, bool holds_up) {
    saddle_log_enter(log, whole, part, holds_up);
    write_row(log, part, "group", 0, &(job_report){0});
}

void saddle_log_job(const job_log *log, const log_part *part, int worker, const job_report *report,
                    bool cancelled) {
    write_row(log, part,
              report->finished ? "finished"
              : cancelled      ? "cancelled"
                               : "split",
              worker, report);
}
