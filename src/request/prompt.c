#include "request/prompt.h"

#include "base/platform/io/files.h"
#include "request/files/output.h"
#include <ctype.h>
#include <stdlib.h>

/* What is read is echoed, so that the output reads as a session. */
static char *read_standard_input(const char *prompt, FILE *out) {
    char *line = NULL;
    size_t size = 0;
    fputs(prompt, out);
    fflush(out);
    if (getline(&line, &size, stdin) < 0) {
        free(line);
        return NULL;
    }
    if (!saddle_is_terminal(stdin))
        fprintf(out, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    return line;
}

/* A line editor needs the user's own locale. */
static char *ask_front_end(const run *job, saddle_prompt prompt) {
    if (saddle_printable_span(prompt.text, strlen(prompt.text)) < strlen(prompt.text))
        prompt.text = "> ";
    prompt.transcript = saddle_output_text(job->outputs);
    thread_locale ours = thread_locale_get();
    thread_locale_set(job->host_locale);
    const char *line = job->request.on_prompt(job->request.context, &prompt);
    thread_locale_set(ours);
    return line ? strdup(line) : NULL;
}

char *saddle_run_prompt(run *job, saddle_prompt prompt) {
    char *line = job->request.on_prompt ? ask_front_end(job, prompt)
                                        : read_standard_input(prompt.text, job->outputs->stream);
    if (!line)
        return NULL;
    size_t end = strlen(line);
    while (end > 0 && isspace((unsigned char)line[end - 1]))
        line[--end] = '\0';
    size_t start = strspn(line, " \t");
    return memmove(line, line + start, end - start + 1);
}
