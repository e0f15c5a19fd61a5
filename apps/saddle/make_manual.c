/* Run by the build: fills in a template of the man page or of the completions from the program's
 * own tables, so that neither can fall behind it. A line such as @options@ is replaced. */
#include "help.h"
#include "option_table.h"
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
    for (const command *const *each = commands; *each; each++) {
        printf(".SS \"saddle %s%s\"\n", (*each)->name, help_operand(*each));
        put_line(".PP", (*each)->summary);
        put_line(".PP", (*each)->about);
        fputs(".PP\nOptions:", stdout);
        for (int id = 1; id < OPTION_END; id++)
            if (command_takes(*each, id))
                put_roff(phrase_of(" --%s", option_table[id].name).text);
        put_line(
            "\n.br",
            phrase_of("Formats: %s.", choice_list(format_choices, (*each)->formats).text).text);
        fputs(".PP\n.EX\n", stdout);
        put_roff((*each)->examples);
        puts(".EE");
    }
}

static void describe_options(void) {
    for (const option_entry *each = option_table + 1; each < option_table + OPTION_END; each++) {
        if (each->heading)
            printf(".SS \"%s\"\n", each->heading);
        fputs(".TP\n\\fB", stdout);
        put_roff(phrase_of("--%s", each->name).text);
        fputs("\\fR \\fI", stdout);
        put_roff(each->argument ? each->argument : "");
        put_line("\\fR", each->help);
    }
}

static void put_choices(const choice *choices, unsigned allowed) {
    for (; choices->word; choices++) {
        if (allowed & 1U << choices->value)
            printf(" %s", choices->word);
        allowed &= ~(1U << choices->value);
    }
}

/* The members of a bash array: the words that may follow a command, an option, or both. */
static void list_words(void) {
    fputs("    [games]='", stdout);
    for (size_t i = 0; saddle_catalogue_at(i); i++)
        printf(" %s", saddle_catalogue_at(i)->name);
    puts("'");
    for (const command *const *each = commands; *each; each++) {
        printf("    ['command %s']='", (*each)->name);
        for (int id = 1; id < OPTION_END; id++)
            if (command_takes(*each, id))
                printf(" --%s", option_table[id].name);
        printf("'\n    ['%s --format']='", (*each)->name);
        put_choices(format_choices, (*each)->formats);
        puts("'");
    }
    for (const option_entry *each = option_table + 1; each < option_table + OPTION_END; each++) {
        if (!each->argument)
            continue;
        printf("    [--%s]='%s", each->name, strcmp(each->argument, "FILE") == 0 ? "FILE" : "");
        if (each->choices)
            put_choices(each->choices, ANY_CHOICE);
        puts("'");
    }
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
