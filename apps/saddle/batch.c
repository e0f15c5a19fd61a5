/* A file of positions, one a line, with one result a line in the same order. */
#include "progress.h"
#include "solve_job.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 16 };

typedef struct batch_reader {
    FILE *file;
    const char *name;
    bool after_return;
    /* The line is cut short at a NUL byte, or where it no longer fits. */
    bool cut_short;
    char line[LONGEST_LINE + 1];
} batch_reader;

/* A line ends with LF, CRLF or CR. Returns false at the end of the file. */
static bool read_line(batch_reader *reader) {
    size_t length = 0;
    reader->cut_short = false;
    int byte = getc(reader->file);
    if (byte == '\n' && reader->after_return)
        byte = getc(reader->file);
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n' && byte != '\r' && !progress_interrupted();
         byte = getc(reader->file)) {
        reader->cut_short |= byte == '\0' || length == LONGEST_LINE;
        if (!reader->cut_short)
            reader->line[length++] = (char)byte;
    }
    reader->after_return = byte == '\r';
    reader->line[length] = '\0';
    return !ferror(reader->file) && !progress_interrupted();
}

/* Skips what editors and spreadsheets put before the first field. NULL if there is no position. */
static char *first_field(char *line) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    line += strspn(line, " \t\"");
    return *line == '#' || !line[strspn(line, " \t\",;")] ? NULL : line;
}

/* What a bad line said goes back out as printable ASCII, safe for JSON and for a terminal. */
static char *make_printable(char *text) {
    for (char *at = text; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = *at == '\t' ? ' ' : '?';
    return text;
}

static cli_status reject_line(const solve_job *job, const batch_reader *reader, char *message,
                              FILE *out) {
    make_printable(message);
    cli_complain(CLI_BAD_INPUT, "%s, line %ld: %s", reader->name, job->batch_line, message);
    if (!wants_json(job->result.asked)) {
        fprintf(out, "error in line %ld: %s\n", job->batch_line, message);
        return CLI_BAD_INPUT;
    }
    json_t *object =
        json_pack("{sI ss}", "line_number", (json_int_t)job->batch_line, "error", message);
    return output_json(out, object) == CLI_DONE ? CLI_BAD_INPUT : CLI_FAILED;
}

static cli_status print_result(const solve_job *job, const char *position_text, FILE *out) {
    cli_status status = CLI_DONE;
    if (wants_json(job->result.asked)) {
        json_t *object = json_pack("{sI ss}", "line_number", (json_int_t)job->batch_line,
                                   "position", position_text);
        status = output_json(out, report_json(object, &job->result));
    } else {
        fputs(position_text, out);
        report_print_brief(out, &job->result);
    }
    return status == CLI_DONE && !job->result.solution->complete ? CLI_STOPPED : status;
}

static cli_status solve_line(solve_job *job, const batch_reader *reader, char *text, FILE *out) {
    saddle_position *position = NULL;
    saddle_error error;
    size_t length = 0;
    saddle_status solved = saddle_position_new(job->result.game, text, &length, &position, &error);
    if (solved == SADDLE_OK)
        solved = solve_job_run(job, position, &error);
    text[length] = '\0';
    cli_status status = solved == SADDLE_OK          ? print_result(job, text, out)
                        : solved == SADDLE_BAD_INPUT ? reject_line(job, reader, error.message, out)
                                                     : cli_check(solved, NULL, &error);
    saddle_position_free(position);
    return status;
}

/* A failure outranks a bad line, which outranks a stopped search. */
static cli_status worse(cli_status a, cli_status b) {
    static const int severity[] = {[CLI_STOPPED] = 1, [CLI_BAD_INPUT] = 2, [CLI_FAILED] = 3};
    return severity[a] > severity[b] ? a : b;
}

static cli_status solve_lines(solve_job *job, batch_reader *reader, FILE *out) {
    cli_status status = CLI_DONE;
    while (status != CLI_FAILED && !progress_interrupted() && read_line(reader)) {
        job->batch_line++;
        if (reader->cut_short && job->batch_line == 1 && strlen(reader->line) < 4)
            return cli_complain(CLI_BAD_INPUT,
                                "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                                reader->name);
        char *text = first_field(reader->line);
        if (reader->cut_short)
            status = worse(
                status,
                reject_line(job, reader,
                            (char[]){"the line has a NUL byte, or runs past 65,536 bytes"}, out));
        else if (text)
            status = worse(status, solve_line(job, reader, text, out));
        /* Whoever is at the other end of a pipe may be waiting for this answer. */
        status = worse(status, output_flush(out));
    }
    if (progress_interrupted())
        return worse(status, cli_complain(CLI_STOPPED, "stopped at line %ld of %s", job->batch_line,
                                          reader->name));
    if (ferror(reader->file))
        return cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", reader->name, strerror(errno));
    return status;
}

cli_status solve_batch(solve_job *job, FILE *out) {
    const char *path = job->result.asked->batch;
    bool standard_input = strcmp(path, "-") == 0;
    batch_reader reader = {.file = standard_input ? stdin : fopen(path, "r"),
                           .name = standard_input ? "standard input" : path};
    if (!reader.file)
        return cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    cli_status status = solve_lines(job, &reader, out);
    if (!standard_input)
        fclose(reader.file);
    return status;
}
