/* One run of the compiler, in a folder of its own, by processes that can outlive this one. */
#ifndef SADDLE_COMPILE_JOB_H
#define SADDLE_COMPILE_JOB_H

#include "base/embedded_file.h"
#include "compile/cache.h"
#include "compile/compiler.h"

/* What the compiler's arguments must have it write. */
#define JOB_OUTPUT "saddle-output"

typedef struct job_recipe {
    const char *const *arguments; /* up to a NULL */
    const embedded_file *files;
    size_t file_count;
    int seconds; /* after which the compiler is ended */
} job_recipe;

typedef struct compiler_job {
    int log;   /* locked for as long as the job runs, in whichever process started it */
    int entry; /* of a job that does not land in the cache; else -1 */
    int group; /* if we started it; else 0 */
    /* Where such a job works, so that it can be cleared away. */
    int parent;
    char folder[32];
} compiler_job;

#define NO_JOB ((compiler_job){.log = -1, .entry = -1, .parent = -1})

/* Opens the log of an entry. Whoever then takes its lock may start the job. */
int saddle_job_open_log(int cache, const entry_name *name);
void saddle_job_remove_log(int cache, const entry_name *name);
/* How many jobs are at work in the cache, for any process. */
int saddle_job_count(int cache);

/* Takes a job whose log we have locked, to land in the cache; or, with -1 for the cache, NO_JOB,
 * to work in a temporary folder. Returns 0, or an errno and NO_JOB. */
int saddle_job_start(compiler_job *job, int cache, const entry_name *name,
                     const c_compiler *compiler, const job_recipe *recipe);
/* Of a job that has ended and left no entry. */
typedef enum job_failure { JOB_KILLED, JOB_FAILED, JOB_BAD_SOURCE } job_failure;
job_failure saddle_job_failure(const compiler_job *job, const c_compiler *compiler,
                               saddle_error *error);
/* A job that would land in the cache goes on. Any other is ended. */
void saddle_job_leave(compiler_job *job);

#endif
