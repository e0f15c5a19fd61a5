#include "batch.h"

#include "lines/lines.h"
#include "progress.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TITLE_LINES = 20 };
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct batch_reader {
    FILE *file;
    const char *name;
    bool answered; /* some line has had a result */
    line_reader line;
} batch_reader;

static int next_byte(void *file) {
    return ending_is_asked() ? EOF : getc(file);
}

static bool read_line(batch_reader *reader) {
    return line_read(&reader->line, next_byte, reader->file) && !ferror(reader->file) &&
           !ending_is_asked();
}

static void go_back(batch_reader *reader, long offset) {
    fseek(reader->file, offset, SEEK_SET);
    reader->line.after_return = false;
}

/* A row of headings, or Excel's hint of its separator. */
static bool is_heading(const char *line) {
    static const char *const words[] = {"position", "positions", "moves", "board", "fen", "epd"};
    size_t length = strcspn(line, "\t\",;");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strncasecmp(line, words[i], strlen(words[i])) == 0 &&
            (length == strlen(words[i]) ||
             (line[strlen(words[i])] == ' ' && !strpbrk(line, "0123456789"))))
            return true;
    return strncmp(line, "sep=", 4) == 0;
}

/* NULL if the line has no position. */
static char *first_field(batch_reader *reader) {
    char *text = reader->line.cut_short ? NULL : line_first_field(&reader->line);
    return text && !is_heading(text) ? text : NULL;
}

/* A title is whatever stands above a row of headings, if no position does. A pipe is not read
 * ahead, since its writer may be waiting for an answer. */
static long count_title_lines(const saddle_game *game, batch_reader *reader) {
    long start = ftell(reader->file);
    long title_lines = 0;
    saddle_position *position = NULL;
    for (long above = 0; start >= 0 && above <= MOST_TITLE_LINES && !position &&
                         read_line(reader) && !reader->line.cut_short;
         above++) {
        const char *text = line_first_field(&reader->line);
        if (text && is_heading(text))
            title_lines = above;
        else if (text)
            saddle_position_new(game, text, &(size_t){0}, &position, NULL);
    }
    saddle_position_free(position);
    if (start >= 0)
        go_back(reader, start);
    return title_lines;
}

static cli_status reject_line(const batch_job *job, const batch_reader *reader, char *message,
                              FILE *out) {
    make_printable(message);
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

static cli_status take_line(batch_job *job, batch_reader *reader, char *text, FILE *out) {
    /* What follows might pass for a position. */
    if (*text == ',' || *text == ';')
        return reject_line(
            job, reader,
            (char[]){
                "the first field, which holds the position, is empty; for the start, write start"},
            out);
    saddle_position *position = NULL;
    saddle_error error;
    size_t length = 0;
    bool complete = false;
    saddle_status worked = saddle_position_new(job->game, text, &length, &position, &error);
    size_t said = worked == SADDLE_OK ? 0 : strlen(error.message);
    if (worked == SADDLE_OK)
        worked = job->work(job, position, &complete, &error);
    else if (job->line == 1 && strspn(text, LETTERS) > 2)
        snprintf(error.message + said, sizeof error.message - said, "%s",
                 "; if this is a title, put # before it");
    text[length] = '\0';
    reader->answered |= worked == SADDLE_OK;
    cli_status status = worked == SADDLE_OK          ? print_result(job, text, out)
                        : worked == SADDLE_BAD_INPUT ? reject_line(job, reader, error.message, out)
                                                     : cli_check(worked, NULL, &error);
    saddle_position_free(position);
    return status == CLI_DONE && !complete ? CLI_STOPPED : status;
}

/* A failure outranks a bad line, which outranks a stopped search. */
static cli_status worse(cli_status a, cli_status b) {
    static const int severity[] = {[CLI_STOPPED] = 1, [CLI_BAD_INPUT] = 2, [CLI_FAILED] = 3};
    return severity[a] > severity[b] ? a : b;
}

static cli_status take_lines(batch_job *job, batch_reader *reader, FILE *out) {
    cli_status status = CLI_DONE;
    long title_lines = count_title_lines(job->game, reader);
    while (status != CLI_FAILED && !ending_is_asked() &&
           saddle_game_status(job->game, NULL) == SADDLE_OK && read_line(reader)) {
        job->line++;
        if (reader->line.cut_short && job->line == 1 && strlen(reader->line.text) < 4)
            return cli_complain(CLI_BAD_INPUT,
                                "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                                reader->name);
        if (reader->line.endless)
            return cli_complain(CLI_BAD_INPUT, "%s, line %ld: " LINE_IS_ENDLESS, reader->name,
                                job->line);
        char *text = job->line > title_lines ? first_field(reader) : NULL;
        if (reader->line.cut_short)
            status = worse(status, reject_line(job, reader, (char[]){LINE_IS_CUT_SHORT}, out));
        else if (text)
            status = worse(status, take_line(job, reader, text, out));
        /* Whoever is at the other end of a pipe may be waiting for this answer. */
        status = worse(status, output_flush(out));
    }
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
    while (read_line(reader) && !reader->line.endless) {
        const char *text = first_field(reader);
        saddle_position *position = NULL;
        if (text &&
            saddle_position_new(job->game, text, &(size_t){0}, &position, NULL) == SADDLE_OK)
            job->foresee(job, position);
        saddle_position_free(position);
    }
    go_back(reader, 0);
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
