/* Run by the build: fills in a template of the man page or of the completions from the library's
 * own tables, so that neither can fall behind it. A line such as @options@ is replaced. */
#include "guides.h"
#include "help.h"
#include <stdlib.h>
#include <string.h>

static void put_roff(const char *text) {
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '"'  ? "\\(dq"
                             : *text == '\\' ? "\\e"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void put_line(const char *macro, const char *text) {
    printf("%s\n\\&", macro);
    put_roff(text);
    putchar('\n');
}

static void describe_commands(void) {
    const saddle_command *command = NULL;
    for (size_t i = 0; (command = saddle_command_at(i)); i++) {
        printf(".SS \"saddle %s%s\"\n", command->name, help_operand(command));
        put_line(".PP", command->summary);
        put_line(".PP", guide_to(command->name).about);
        fputs(".PP\nOptions:", stdout);
        help_text formats = {"text"};
        const saddle_option *option = NULL;
        for (size_t j = 0; (option = option_at(command, j)); j++) {
            put_roff(" --");
            put_roff(option->name);
            if (strcmp(option->name, "format") == 0)
                formats = help_on(command, option);
        }
        printf("\n.br\nFormats: %s.\n.PP\n.EX\n", formats.text);
        put_roff(guide_to(command->name).examples);
        puts(".EE");
    }
}

static void describe_options(void) {
    const char *group = "";
    const saddle_option *option = NULL;
    for (size_t i = 0; (option = option_at(NULL, i)); group = option->group, i++) {
        if (strcmp(group, option->group) != 0)
            printf(".SS \"%s\"\n", option->group);
        fputs(".TP\n\\fB\\-\\-", stdout);
        put_roff(option->name);
        fputs("\\fR \\fI", stdout);
        put_roff(option->argument ? option->argument : "");
        put_line("\\fR", help_on(NULL, option).text);
    }
}

static void list_values(const saddle_command *command, const saddle_option *option) {
    printf("    ['%s%s--%s']='%s", command ? command->name : "", command ? " " : "", option->name,
           option->type == SADDLE_OPTION_FILE ? "FILE" : "");
    for (size_t i = 0; saddle_choice_at(command, option, i); i++)
        printf(" %s", saddle_choice_at(command, option, i));
    puts("'");
}

/* The members of a bash array: the words that may follow a command, an option, or both. */
static void list_words(void) {
    fputs("    [games]='", stdout);
    for (size_t i = 0; saddle_catalogue_at(i); i++)
        printf(" %s", saddle_catalogue_at(i)->name);
    puts("'");
    const saddle_command *command = NULL;
    const saddle_option *option = NULL;
    for (size_t i = 0; (command = saddle_command_at(i)); i++) {
        printf("    ['command %s']='", command->name);
        for (size_t j = 0; (option = option_at(command, j)); j++)
            printf(" --%s", option->name);
        puts("'");
        for (size_t j = 0; (option = option_at(command, j)); j++)
            if (strcmp(option->name, "format") == 0)
                list_values(command, option);
    }
    for (size_t i = 0; (option = saddle_option_at(NULL, i)); i++)
        if (option->argument)
            list_values(NULL, option);
}

int main(int count, char **arguments) {
    FILE *template = count == 3 ? fopen(arguments[1], "r") : NULL;
    if (!template || !freopen(arguments[2], "w", stdout)) {
        perror("make_manual TEMPLATE OUTPUT");
        return EXIT_FAILURE;
    }
    for (char line[BUFSIZ]; fgets(line, sizeof line, template);) {
        if (strstr(line, "@title@"))
            printf(".TH SADDLE 1 \"\" \"saddle %s\" \"User Commands\"\n", saddle_version());
        else if (strstr(line, "@commands@"))
            describe_commands();
        else if (strstr(line, "@options@"))
            describe_options();
        else if (strstr(line, "@words@"))
            list_words();
        else
            fputs(line, stdout);
    }
    fclose(template);
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
