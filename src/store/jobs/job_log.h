/* A record of the jobs, for simulating more workers: a tree of parts whose leaves are the jobs. */
#ifndef SADDLE_STORE_JOBS_JOB_LOG_H
#define SADDLE_STORE_JOBS_JOB_LOG_H

#include "store/workers/message.h"
#include <stdio.h>

typedef struct log_part {
    uint64_t id; /* 0 for the whole run, or until it is entered */
    uint64_t whole;
    uint64_t waits_for;   /* so many of the whole's first parts */
    uint64_t parts, gate; /* its own so far, and how many of them a new one waits for */
} log_part;

typedef struct job_log {
    FILE *file; /* may be NULL */
    uint64_t last_id;
    log_part run;
} job_log;

job_log saddle_log_begin(FILE *file);
/* Numbers a part. If it `holds_up`, the whole's later parts wait for it. */
void saddle_log_enter(job_log *log, log_part *whole, log_part *part, bool holds_up);
/* The same for a part that is no job, whose row it writes at once. */
void saddle_log_group(job_log *log, log_part *whole, log_part *part, bool holds_up);
/* Writes the row of a job that has been entered. */
void saddle_log_job(const job_log *log, const log_part *part, int worker, const job_report *report,
                    bool cancelled);

#endif
