#include "prompt.h"

#include "stream.h"
#include <ctype.h>
#include <editline/readline.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The library's callbacks take no context. */
static const saddle_moves *offered_moves;
static const char *const *offered_words;

/* The line editor writes to the terminal unfiltered. */
static bool is_printable(const char *text) {
    return saddle_printable_span(text, strlen(text)) == strlen(text);
}

/* With nothing typed, only the moves are offered. */
static char *next_completion(const char *typed, int called_before) {
    static size_t index;
    for (index = called_before ? index : 0;;) {
        const char *word = index < offered_moves->count ? offered_moves->names[index]
                           : *typed ? offered_words[index - offered_moves->count]
                                    : NULL;
        if (!word)
            return NULL;
        index++;
        if (strncasecmp(word, typed, strlen(typed)) == 0 && is_printable(word))
            return strdup(word);
    }
}

static char **complete(const char *typed, int start, int end) {
    (void)start;
    (void)end;
    rl_attempted_completion_over = 1;
    return rl_completion_matches(typed, next_completion);
}

static char *read_edited(const char *prompt) {
    static char no_breaks[] = "\n";
    setlocale(LC_CTYPE, "");
    rl_attempted_completion_function = complete;
    rl_basic_word_break_characters = no_breaks;
    rl_outstream = stream_plain_stdout();
    char *line = readline(is_printable(prompt) ? prompt : "> ");
    fflush(rl_outstream);
    if (line && *line)
        add_history(line);
    return line;
}

/* What was read is echoed, so that the output reads as a session. */
static char *read_plain(const char *prompt, FILE *out) {
    char *line = NULL;
    size_t size = 0;
    fputs(prompt, out);
    fflush(out);
    if (getline(&line, &size, stdin) < 0) {
        free(line);
        return NULL;
    }
    if (!isatty(STDIN_FILENO))
        fprintf(out, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    return line;
}

char *prompt_read(const char *prompt, const saddle_moves *moves, const char *const *words,
                  FILE *out) {
    offered_moves = moves;
    offered_words = words;
    fflush(out);
    char *line = out == stdout && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)
                     ? read_edited(prompt)
                     : read_plain(prompt, out);
    if (!line)
        return NULL;
    size_t end = strlen(line);
    while (end > 0 && isspace((unsigned char)line[end - 1]))
        line[--end] = '\0';
    size_t start = strspn(line, " \t");
    return memmove(line, line + start, end - start + 1);
}
