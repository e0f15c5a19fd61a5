#include "prompt.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* libedit's callbacks take no context. */
static const saddle_prompt *offered;

/* The line editor writes to the terminal unfiltered. */
static bool is_printable(const char *text) {
    return saddle_printable_span(text, strlen(text)) == strlen(text);
}

/* With nothing typed, only the moves are offered. */
static char *next_completion(const char *typed, int called_before) {
    static size_t index;
    for (index = called_before ? index : 0;;) {
        const char *word = index < offered->moves->count ? offered->moves->names[index]
                           : *typed ? offered->commands[index - offered->moves->count]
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

const char *prompt_read(void *context, const saddle_prompt *prompt) {
    static char no_breaks[] = "\n";
    static char *line;
    (void)context;
    offered = prompt;
    setlocale(LC_CTYPE, "");
    rl_attempted_completion_function = complete;
    rl_basic_word_break_characters = no_breaks;
    free(line);
    line = readline(prompt->text);
    fflush(stdout);
    if (line && *line)
        add_history(line);
    return line;
}
