#include "arguments.h"

#include "help.h"
#include <popt.h>
#include <stdlib.h>
#include <string.h>

static bool is_given(const saddle_request *request, const char *option) {
    for (size_t i = 0; i < request->setting_count; i++)
        if (request->settings[i].option && strcmp(request->settings[i].option, option) == 0)
            return true;
    return false;
}

/* Why a word may have been left over. */
static const char *advice_on_extra(const saddle_request *request, const char *extra) {
    if (strpbrk(request->game, "[(") || strpbrk(extra, "[("))
        return "; a typed game is one word in quotes, as in 'tree:[[3, 5], [2, 9]]'";
    if (is_given(request, "position") || is_given(request, "moves") || is_given(request, "profile"))
        return "; a value that has spaces goes in quotes";
    if (strchr(extra, '.'))
        return "; it takes one game, and a file to write goes after --out";
    return "; a position goes after --position, and parameters after a colon, as in nim:3,4,5";
}

static exit_status refuse_word(const char *word, const char *advice) {
    size_t length = saddle_printable_span(word, strlen(word));
    fprintf(stderr, "saddle: unexpected '%.*s%s'%s\n", (int)length, word, word[length] ? "..." : "",
            advice);
    return EXIT_BAD_INPUT;
}

/* An option that is unknown, or lacks its value, is the last: the library says what is wrong. Each
 * setting has its own strings. False if there is no memory. */
static bool read_settings(const saddle_command *command, poptContext context,
                          saddle_setting *settings, size_t *count, int *last) {
    do {
        *last = poptGetNextOpt(context);
        if (*last == -1)
            return true;
        const char *typed = *last > 0 ? option_at(command, (size_t)*last - 1)->name
                                      : poptBadOption(context, POPT_BADOPTION_NOALIAS);
        typed += strncmp(typed, "--", 2) == 0 ? 2 : 0;
        char *name = strndup(typed, strcspn(typed, "="));
        if (!name)
            return false;
        settings[(*count)++] = (saddle_setting){name, poptGetOptArg(context)};
    } while (*last > 0);
    return true;
}

static poptContext start_parsing(const saddle_command *command, int count, const char **words) {
    enum { MOST_OPTIONS = 128 };
    static struct poptOption table[MOST_OPTIONS + 1];
    const saddle_option *option = NULL;
    for (int i = 0; i < MOST_OPTIONS && (option = option_at(command, (size_t)i)); i++)
        table[i] =
            (struct poptOption){.longName = option->name,
                                .shortName = option == &help_option ? 'h' : '\0',
                                .argInfo = option->argument ? POPT_ARG_STRING : POPT_ARG_NONE,
                                .val = i + 1};
    return poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
}

exit_status run_arguments(const char *program, const saddle_command *command, int count,
                          const char **words, saddle_request request,
                          exit_status (*run)(const saddle_request *request)) {
    poptContext context = start_parsing(command, count, words);
    /* One word may be many short options. */
    size_t room = 1;
    for (int i = 0; i < count; i++)
        room += strspn(words[i], "-h");
    saddle_setting *settings = calloc(room, sizeof *settings);
    request.command = command->name;
    request.settings = settings;
    int last = 0;
    exit_status status = EXIT_DONE;
    if (!context || !settings ||
        !read_settings(command, context, settings, &request.setting_count, &last))
        status = complain(EXIT_SYSTEM_FAILURE, "out of memory");
    else if (is_given(&request, help_option.name))
        help_print(program, command);
    else if (last != -1 && last != POPT_ERROR_BADOPT && last != POPT_ERROR_NOARG)
        status = refuse_word(poptBadOption(context, 0), "; that option takes no value");
    else if ((request.game = poptGetArg(context)) && poptPeekArg(context) && last == -1)
        status =
            refuse_word(poptPeekArg(context),
                        command->needs_game ? advice_on_extra(&request, poptPeekArg(context)) : "");
    else
        status = run(&request);
    for (size_t i = 0; settings && i < request.setting_count; i++) {
        free((void *)settings[i].option);
        free((void *)settings[i].value);
    }
    free(settings);
    poptFreeContext(context);
    return status;
}
