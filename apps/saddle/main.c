#include "arguments.h"
#include "help.h"
#include "prompt.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char program[] = "saddle";

/* A name may be two words. `words` ends with NULL. Returns how many of them it matches. */
static int words_matched(const char *name, const char *const *words) {
    size_t length = strcspn(name, " ");
    if (strlen(words[0]) != length || strncmp(words[0], name, length) != 0)
        return 0;
    return name[length] && words[1] && strcmp(words[1], name + length + 1) == 0 ? 2 : 1;
}

static int word_count(const saddle_command *command) {
    return strchr(command->name, ' ') ? 2 : 1;
}

static const saddle_command *find_command(const char *const *words) {
    const saddle_command *each = NULL;
    for (size_t i = 0; (each = saddle_command_at(i)); i++)
        if (words_matched(each->name, words) == word_count(each))
            break;
    return each;
}

/* The library knows what the word may have been meant for, unless it is an option. */
static exit_status refuse_command(const char *word) {
    saddle_request request = terminal_request();
    request.command = word;
    exit_status status = terminal_run(&request);
    const char *name = word + strspn(word, "-");
    bool is_option = name != word;
    if (strcasecmp(name, "version") == 0 || (is_option && tolower((unsigned char)*name) == 'v'))
        fputs("Did you mean 'saddle --version'?\n", stderr);
    else if (is_option)
        fputs("Options go after the command; 'saddle --help' shows how.\n", stderr);
    return status;
}

/* Of every command whose name begins with the words. */
static exit_status print_help_on(const char *const *words) {
    const saddle_command *named = find_command(words);
    const saddle_command *each = NULL;
    int printed = 0;
    for (size_t i = 0; (each = saddle_command_at(i)); i++) {
        if (named ? each != named : !words_matched(each->name, words))
            continue;
        if (printed++)
            putchar('\n');
        help_print(program, each);
    }
    return printed ? EXIT_DONE : refuse_command(words[0]);
}

static exit_status obey(int count, const char **words) {
    if (count == 0 || (is_help(words[0]) && count == 1)) {
        help_print_overview(count ? stdout : stderr);
        return count ? EXIT_DONE : EXIT_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("%s %s\n", program, saddle_version());
        return EXIT_DONE;
    }
    if (is_help(words[0]) || (count == 2 && is_help(words[1])))
        return print_help_on(words + is_help(words[0]));
    const saddle_command *command = find_command(words);
    if (!command)
        return refuse_command(words[0]);
    saddle_request request = terminal_request();
    request.on_prompt = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) ? prompt_read : NULL;
    int skipped = word_count(command) - 1;
    return run_arguments(program, command, count - skipped, words + skipped, request, terminal_run);
}

int main(int argc, const char **argv) {
    signals_prepare();
    return (int)terminal_finish(obey(argc - 1, argv + 1));
}
