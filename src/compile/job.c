#include "compile/job.h"

#include "base/error.h"
#include "base/platform/io/process.h"
#include "base/text.h"
#include <errno.h>

#define ENTRY "saddle-entry"
#define LOG_ENDING ".log"
#define FAILED "saddle: the compiler failed"
#define OVERDUE "saddle: the compiler took too long"

/* Something must stay to time the compiler and to land its work. A fork of the host would hold on
 * to the host's memory and break up its huge pages, so it is a shell. This text is all that the
 * shell parses: the rest reaches it as arguments. */
static const char supervisor[] =
    "folder=$1 name=$2 home=$3 seconds=$4; shift 4\n"
    "export PATH=\"${PATH:+$PATH:}/usr/bin:/bin\" TMPDIR=. LC_ALL=C\n"
    "umask 077\n"
    "end() { rm -rf \"../$folder\"; kill -s KILL -- -$$; }\n"
    "land() {\n"
    "  { cat " JOB_OUTPUT " && echo \"$name\"; } >>" ENTRY " && sum=$(cksum <" ENTRY ") &&\n"
    "  echo $sum >>" ENTRY " && mv -f " ENTRY " \"$home/$name\" &&\n"
    "  rm -f \"$home/$name" LOG_ENDING "\"\n"
    "}\n"
    "{ sleep \"$seconds\" && { echo '" OVERDUE "'; end; }; } &\n"
    "{ \"$@\" && land || echo '" FAILED "'; end; } &\n";

static file_path log_of(const entry_name *name) {
    file_path log;
    snprintf(log.text, sizeof log.text, "%s" LOG_ENDING, name->text);
    return log;
}

int saddle_job_open_log(int cache, const entry_name *name) {
    return saddle_file_open(cache, log_of(name).text, FILE_TO_ADD_TO);
}

void saddle_job_remove_log(int cache, const entry_name *name) {
    saddle_folder_remove(cache, log_of(name).text);
}

typedef struct census {
    int cache, running;
} census;

static void count_if_running(void *context, const folder_item *item) {
    census *jobs = context;
    const char *ending = strrchr(item->name, '.');
    if (!ending || strcmp(ending, LOG_ENDING) != 0)
        return;
    int log = saddle_file_open(jobs->cache, item->name, FILE_TO_READ);
    jobs->running += saddle_file_is_locked(log);
    saddle_file_close(log);
}

int saddle_job_count(int cache) {
    census jobs = {.cache = cache};
    saddle_folder_list(cache, count_if_running, &jobs);
    return jobs.running;
}

static bool write_file(int folder, const embedded_file *given) {
    if (strchr(given->name, '/')) {
        file_path inner;
        snprintf(inner.text, sizeof inner.text, "%.*s", (int)strcspn(given->name, "/"),
                 given->name);
        saddle_file_close(saddle_folder_open(folder, inner.text));
    }
    int file = saddle_file_open(folder, given->name, FILE_TO_ADD_TO);
    bool written = file >= 0 && saddle_file_add(file, given->bytes, given->length);
    saddle_file_close(file);
    return written;
}

static int launch(compiler_job *job, int folder, int output, const entry_name *name,
                  const c_compiler *compiler, const job_recipe *recipe) {
    enum { MOST_OTHER_WORDS = 48 };
    char seconds[16];
    snprintf(seconds, sizeof seconds, "%d", recipe->seconds);
    const char *words[COMPILER_MOST_WORDS + MOST_OTHER_WORDS] = {
        "/bin/sh", "-c", supervisor, "sh", job->folder, name->text, job->entry < 0 ? ".." : ".",
        seconds};
    size_t count = 0;
    while (words[count])
        count++;
    for (const char *const *word = compiler->words; *word; word++)
        words[count++] = *word;
    for (const char *const *word = recipe->arguments; *word; word++)
        words[count++] = *word;
    return saddle_process_launch(words, folder, output, &job->group);
}

/* The compiler takes the locked descriptor of the log, and we watch through another. */
static int start_in(compiler_job *job, int folder, int cache, const entry_name *name,
                    const c_compiler *compiler, const job_recipe *recipe) {
    for (size_t i = 0; i < recipe->file_count; i++)
        if (!write_file(folder, &recipe->files[i]))
            return errno;
    if (cache < 0) {
        job->entry = saddle_file_open(folder, ENTRY, FILE_TO_ADD_TO);
        job->log = saddle_job_open_log(folder, name);
        if (job->entry < 0 || saddle_file_try_lock(job->log) != LOCK_TAKEN)
            return errno;
    }
    int locked = job->log;
    job->log = saddle_job_open_log(cache < 0 ? folder : cache, name);
    int failure = job->log < 0 || !saddle_file_empty(locked)
                      ? errno
                      : launch(job, folder, locked, name, compiler, recipe);
    saddle_file_close(locked);
    return failure;
}

int saddle_job_start(compiler_job *job, int cache, const entry_name *name,
                     const c_compiler *compiler, const job_recipe *recipe) {
    job->parent = cache < 0 ? saddle_folder_of_temporaries() : -1;
    int parent = cache < 0 ? job->parent : cache;
    snprintf(job->folder, sizeof job->folder, CACHE_WORK_FOLDER);
    int folder = parent < 0 ? -1 : saddle_folder_make_new(parent, job->folder);
    int failure = folder < 0 ? errno : start_in(job, folder, cache, name, compiler, recipe);
    saddle_file_close(folder);
    if (failure && folder >= 0)
        saddle_folder_remove(parent, job->folder);
    if (failure)
        saddle_job_leave(job);
    return failure;
}

/* Quotes the first error, and counts the rest. False if the log has none that gives a place. */
static bool quote_errors(const char *log, saddle_error *error) {
    const char *first = NULL;
    int count = 0;
    for (const char *line = log; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        for (size_t i = 1; i < length; i++)
            if (saddle_digit_count(line + i - 1) == 1 &&
                (text_starts(line + i, ": error: ") || text_starts(line + i, ": fatal error: "))) {
                first = count++ ? first : line;
                break;
            }
        line += length;
    }
    if (first)
        saddle_error_set(error, "%.*s", (int)strcspn(first, "\n"), first);
    if (count > 1)
        saddle_error_append(error, " (and %d more error%s)", count - 1, count > 2 ? "s" : "");
    return first;
}

static job_failure judge(const char *log, const char *compiler, saddle_error *error) {
    if (strstr(log, OVERDUE)) {
        saddle_error_set(error, "the C compiler, %s, took too long", compiler);
        return JOB_FAILED;
    }
    if (!strstr(log, FAILED)) {
        saddle_error_set(error, "the C compiler, %s, left nothing that can be loaded", compiler);
        return JOB_KILLED;
    }
    if (quote_errors(log, error))
        return JOB_BAD_SOURCE;
    saddle_error_set(error, "the C compiler, %s, failed", compiler);
    if (!text_starts(log, FAILED))
        saddle_error_append(error, ": %.*s", (int)strcspn(log, "\n"), log);
    return JOB_FAILED;
}

job_failure saddle_job_failure(const compiler_job *job, const c_compiler *compiler,
                               saddle_error *error) {
    file_bytes log = {0};
    job_failure failure = judge(saddle_file_read(job->log, &log) ? log.items : "",
                                saddle_path_name(compiler->program.text), error);
    free(log.items);
    return failure;
}

void saddle_job_leave(compiler_job *job) {
    /* While the log is locked the group is alive, so its number cannot be another's. */
    if (job->parent >= 0 && job->group && saddle_file_is_locked(job->log)) {
        saddle_process_end_group(job->group);
        saddle_folder_remove(job->parent, job->folder);
    }
    saddle_file_close(job->log);
    saddle_file_close(job->entry);
    saddle_file_close(job->parent);
    *job = NO_JOB;
}
