#include "batch.h"

#include "progress.h"
#include <errno.h>
#include <string.h>

typedef struct batch_reader {
    FILE *file;
    const char *name;
    bool answered; /* some line has had a result */
} batch_reader;

static int next_byte(void *file) {
    return ending_is_asked() ? EOF : getc(file);
}

/* A pipe is not read ahead, since its writer may be waiting for an answer. */
static saddle_status open_batch(const batch_job *job, const batch_reader *reader,
                                saddle_batch **batch, saddle_error *error) {
    saddle_batch_options options = {.size = sizeof options,
                                    .next_byte = next_byte,
                                    .source = reader->file,
                                    .name = reader->name,
                                    .interactive = ftell(reader->file) < 0};
    return saddle_batch_new(job->game, &options, batch, error);
}

static cli_status reject_line(const batch_job *job, const batch_reader *reader, const char *message,
                              FILE *out) {
    cli_complain(CLI_BAD_INPUT, "%s, line %ld: %s", reader->name, job->line, message);
    if (!wants_json(job->asked)) {
        fprintf(out, "error in line %ld: %s\n", job->line, message);
        return CLI_BAD_INPUT;
    }
    json_t *object = json_pack("{sI ss}", "line_number", (json_int_t)job->line, "error", message);
    return output_json(out, object) == CLI_DONE ? CLI_BAD_INPUT : CLI_FAILED;
}

static cli_status print_result(const batch_job *job, const char *position_text, FILE *out) {
    if (wants_json(job->asked))
        return output_json(
            out, job->as_json(job, json_pack("{sI ss}", "line_number", (json_int_t)job->line,
                                             "position", position_text)));
    fputs(position_text, out);
    job->print_brief(job, out);
    return CLI_DONE;
}

static bool is_utf8(const char *text) {
    json_error_t error;
    json_t *string = json_pack_ex(&error, 0, "s", text);
    bool valid = string || json_error_code(&error) != json_error_invalid_utf8;
    json_decref(string);
    return valid;
}

static cli_status take_entry(batch_job *job, batch_reader *reader, const saddle_batch_entry *entry,
                             FILE *out) {
    job->line = (long)entry->line;
    if (!entry->position)
        return reject_line(job, reader, entry->fault, out);
    if (!is_utf8(entry->text))
        return reject_line(job, reader, "the line is not UTF-8 text; save the file as UTF-8", out);
    saddle_error error;
    bool complete = false;
    saddle_status worked = job->work(job, entry->position, &complete, &error);
    reader->answered |= worked == SADDLE_OK;
    cli_status status = worked == SADDLE_OK          ? print_result(job, entry->text, out)
                        : worked == SADDLE_BAD_INPUT ? reject_line(job, reader, error.message, out)
                                                     : cli_check(worked, NULL, &error);
    return status == CLI_DONE && !complete ? CLI_STOPPED : status;
}

/* A failure outranks a bad line, which outranks a stopped search. */
static cli_status worse(cli_status a, cli_status b) {
    static const int severity[] = {[CLI_STOPPED] = 1, [CLI_BAD_INPUT] = 2, [CLI_FAILED] = 3};
    return severity[a] > severity[b] ? a : b;
}

static cli_status take_lines(batch_job *job, batch_reader *reader, FILE *out) {
    cli_status status = CLI_DONE;
    saddle_batch *batch = NULL;
    const saddle_batch_entry *entry = NULL;
    saddle_error error;
    saddle_status read = open_batch(job, reader, &batch, &error);
    while (read == SADDLE_OK && status != CLI_FAILED &&
           saddle_game_status(job->game, NULL) == SADDLE_OK) {
        read = saddle_batch_next(batch, &entry, &error);
        if (!entry || ferror(reader->file) || ending_is_asked())
            break;
        status = worse(status, take_entry(job, reader, entry, out));
        /* Whoever is at the other end of a pipe may be waiting for this answer. */
        status = worse(status, output_flush(out));
    }
    for (size_t i = 0; batch && !ending_is_asked() && saddle_batch_note_at(batch, i); i++)
        cli_complain(CLI_DONE, "%s", saddle_batch_note_at(batch, i));
    saddle_batch_free(batch);
    if (read != SADDLE_OK)
        return worse(status, cli_check(read, NULL, &error));
    if (ending_is_asked())
        return worse(status, cli_complain(CLI_STOPPED, "stopped at line %ld of %s", job->line,
                                          reader->name));
    if (ferror(reader->file))
        return cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", reader->name, strerror(errno));
    return status == CLI_DONE && !reader->answered
               ? cli_complain(CLI_DONE, "%s has no position", reader->name)
               : status;
}

/* What is wrong with a line is left for its turn. */
static void show_positions(batch_job *job, batch_reader *reader) {
    saddle_batch *batch = NULL;
    const saddle_batch_entry *entry = NULL;
    if (open_batch(job, reader, &batch, NULL) == SADDLE_OK)
        while (saddle_batch_next(batch, &entry, NULL) == SADDLE_OK && entry)
            if (entry->position)
                job->foresee(job, entry->position);
    saddle_batch_free(batch);
    rewind(reader->file);
}

static cli_status take_lines_twice(batch_job *job, batch_reader *reader, FILE *out) {
    FILE *source = reader->file;
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    for (size_t length = 1; copy && length > 0;)
        length = fwrite(block, 1, fread(block, 1, sizeof block, source), copy);
    cli_status status = CLI_DONE;
    if (!copy || fflush(copy) != 0 || ferror(copy)) {
        status = cli_complain(CLI_FAILED, "cannot make a working copy of %s: %s", reader->name,
                              strerror(errno));
    } else if (ferror(source) && !ending_is_asked()) {
        status = cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", reader->name, strerror(errno));
    } else {
        rewind(copy);
        reader->file = copy;
        show_positions(job, reader);
        status = take_lines(job, reader, out);
        reader->file = source;
    }
    if (copy)
        fclose(copy);
    return status;
}

static cli_status take_one(batch_job *job, FILE *out) {
    saddle_position *position = NULL;
    saddle_error error;
    bool complete = false;
    cli_status status = cli_open_position(job->asked, job->game, &position);
    if (status == CLI_DONE)
        status = cli_check(job->work(job, position, &complete, &error), NULL, &error);
    if (status == CLI_DONE)
        status = wants_json(job->asked) ? output_json(out, job->as_json(job, json_object()))
                                        : job->print(job, out);
    saddle_position_free(position);
    return status == CLI_DONE && !complete ? CLI_STOPPED : status;
}

cli_status batch_run(batch_job *job, FILE *out) {
    const char *path = job->asked->batch;
    progress_begin();
    if (!path)
        return take_one(job, out);
    if (job->asked->position || job->asked->moves)
        return cli_complain(CLI_BAD_INPUT, "--batch gives the positions, so leave out --%s",
                            job->asked->position ? "position" : "moves");
    bool standard_input = strcmp(path, "-") == 0;
    batch_reader reader = {.file = standard_input ? stdin : fopen(path, "r"),
                           .name = standard_input ? "standard input" : path};
    if (!reader.file)
        return cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    bool looks_ahead = job->foresee && (job->asked->link || fseek(reader.file, 0, SEEK_CUR) == 0);
    cli_status status = (looks_ahead ? take_lines_twice : take_lines)(job, &reader, out);
    if (!standard_input)
        fclose(reader.file);
    /* Nothing but refusals, as from an option that does not fit, should not replace a file. */
    if (!reader.answered && out != stdout)
        rewind(out);
    return status;
}
