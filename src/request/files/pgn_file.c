#include "request/files/pgn_file.h"

#include "base/platform/io/paths.h"
#include "base/platform/io/record_file.h"
#include <stdlib.h>

saddle_status saddle_pgn_file_open(pgn_file *file, run *job, const saddle_position *position) {
    const char *path = job->asked.pgn;
    *file = (pgn_file){.job = path ? job : NULL};
    if (!path)
        return SADDLE_OK;
    saddle_status status = saddle_pgn_write(position, NULL, NULL, &job->error);
    if (status != SADDLE_OK)
        return saddle_run_blame(job, status, SETTING("pgn"));
    return strcmp(path, "-") == 0 || saddle_path_is_passing(path)
               ? saddle_output_open(job, path, SADDLE_FORMAT_TEXT, &file->passing)
               : saddle_output_check(job, path);
}

bool saddle_pgn_file_put(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags,
                         bool revises) {
    if (!file->job || file->status != SADDLE_OK)
        return file->status == SADDLE_OK;
    if (file->passing) {
        /* The two may share a terminal or a pipe. */
        saddle_output_flush(file->job->outputs, NULL);
        saddle_pgn_write(end, tags, file->passing->stream, NULL);
        file->status = saddle_output_flush(file->passing, &file->error);
        return file->status == SADDLE_OK;
    }
    const char *path = file->job->asked.pgn;
    const char *old = revises ? file->last_game : NULL;
    char *game = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&game, &length);
    bool written = text && saddle_pgn_write(end, tags, text, NULL) == SADDLE_OK;
    if ((text && fclose(text) != 0) || !written) {
        file->status = SADDLE_OUT_OF_MEMORY(&file->error);
    } else if (!old || strcmp(game, old) != 0) {
        int cause = saddle_put_record(path, game, old, &file->last_place);
        file->status = cause ? saddle_output_failure(file->job, path, cause, &file->error) : 0;
    }
    free(file->last_game);
    file->last_game = game;
    return file->status == SADDLE_OK;
}

saddle_status saddle_pgn_file_close(pgn_file *file, saddle_status status) {
    free(file->last_game);
    status = saddle_run_then(file->job, status, file->status, &file->error);
    return saddle_output_close(file->passing, status, false);
}
