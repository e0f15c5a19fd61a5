#include "request/files/overwrite.h"

#include "base/platform/io/paths.h"
#include "text/words.h"

typedef struct named_file {
    const char *path, *name;
} named_file;

static bool would_overwrite(const char *written, const char *other, bool other_is_written) {
    if (!written || !other || strcmp(written, "-") == 0)
        return false;
    path_kind kind = saddle_path_kind(written);
    if (other_is_written)
        return !saddle_path_is_passing(written) && saddle_paths_meet(written, other);
    return kind == PATH_FILE &&
           (saddle_paths_meet(written, other) ||
            (strcmp(other, "-") == 0 && saddle_path_is_open_as(written, stdin)));
}

enum { OUT, PGN, CURVE, JOB_LOG, KEY, WRITTEN_COUNT };

static named_file written_file(const run *job, int which) {
    const settings *asked = &job->asked;
    const named_file written[WRITTEN_COUNT] = {{asked->out, "out"},
                                               {asked->pgn, "pgn"},
                                               {asked->curve, "curve"},
                                               {asked->job_log, "job-log"},
                                               {asked->key, "key"}};
    return written[which];
}

/* Holds a file against the outputs from `first` up to `end`. */
static saddle_status spare(run *job, int first, int end, named_file other, bool is_written) {
    for (int i = first; i < end; i++) {
        named_file written = written_file(job, i);
        if (would_overwrite(written.path, other.path, is_written))
            return RUN_REFUSE(job, "%s would overwrite %s", SETTING(written.name), other.name);
    }
    return SADDLE_OK;
}

/* Rules may have modules and headers. No command writes source code, so all of it is spared. */
static saddle_status spare_sources(run *job) {
    for (int i = OUT; i < WRITTEN_COUNT; i++) {
        const char *path = written_file(job, i).path;
        if (path && has_extension(saddle_path_target(path).text, "lua c h") &&
            saddle_spare_input(job, path, "source code") != SADDLE_OK)
            return SADDLE_BAD_INPUT;
    }
    return SADDLE_OK;
}

saddle_status saddle_spare_input(run *job, const char *path, const char *what) {
    return spare(job, OUT, WRITTEN_COUNT, (named_file){path, what}, false);
}

saddle_status saddle_spare_inputs(run *job) {
    const settings *asked = &job->asked;
    /* What is learned may replace the weights that it started from. */
    int first_to_spare_weights = job->command->saves_to_out ? OUT + 1 : OUT;
    if (spare(job, OUT, PGN, (named_file){asked->pgn, SETTING("pgn")}, true) ||
        spare(job, OUT, CURVE, (named_file){asked->curve, SETTING("curve")}, true) ||
        spare(job, OUT, JOB_LOG, (named_file){asked->job_log, SETTING("job-log")}, true) ||
        spare(job, OUT, KEY, (named_file){asked->key, SETTING("key")}, true) ||
        spare(job, OUT, WRITTEN_COUNT, (named_file){asked->store, "the store"}, true) ||
        saddle_spare_input(job, job->request.text ? NULL : job->request.game, "the game") ||
        spare_sources(job) || saddle_spare_input(job, asked->batch, "the batch") ||
        saddle_spare_input(job, asked->strategy, "the strategy") ||
        saddle_spare_input(job, asked->data, "the data") ||
        saddle_spare_input(job, asked->validate, "the data") ||
        spare(job, first_to_spare_weights, WRITTEN_COUNT,
              (named_file){asked->weights, "the weights"}, false))
        return SADDLE_BAD_INPUT;
    /* Each answer would be read as one more line, until the disk was full. */
    const char *batch =
        asked->batch && strcmp(asked->batch, "-") == 0 ? "/dev/stdin" : asked->batch;
    if (batch && !asked->out && job->request.out && saddle_path_kind(batch) == PATH_FILE &&
        saddle_path_is_open_as(batch, job->request.out))
        return RUN_REFUSE(job, "the results would be added to the batch itself");
    return SADDLE_OK;
}
