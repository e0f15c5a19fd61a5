#include "help.h"

#include "guides.h"
#include <string.h>

enum { PAGE_WIDTH = 79, MEANING_COLUMN = 21 };

const saddle_option help_option = {.name = "help", .help = "show this help", .group = "Output"};

bool is_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

const saddle_option *option_at(const saddle_command *command, size_t index) {
    const saddle_option *option = saddle_option_at(command, index);
    return option || !saddle_option_at(command, index - 1) ? option : &help_option;
}

help_text help_on(const saddle_command *command, const saddle_option *option) {
    help_text help = {""};
    if (command && strcmp(option->name, "format") == 0) {
        const char *format = NULL;
        for (size_t i = 0, used = 0; (format = saddle_choice_at(command, option, i)); i++) {
            const char *joint = i == 0                                     ? ""
                                : saddle_choice_at(command, option, i + 1) ? ", "
                                                                           : " or ";
            used +=
                (size_t)snprintf(help.text + used, sizeof help.text - used, "%s%s", joint, format);
        }
    } else if (option->by_default) {
        snprintf(help.text, sizeof help.text, "%s (default: %s)", option->help, option->by_default);
    } else {
        snprintf(help.text, sizeof help.text, "%s", option->help);
    }
    return help;
}

/* Writes words from the column `indent`, where the cursor is, and wraps them back to it. */
static void wrap(FILE *out, int indent, const char *text) {
    size_t width = (size_t)(PAGE_WIDTH - indent);
    for (int margin = 0; *text; margin = indent) {
        size_t length = strlen(text);
        if (length > width)
            for (length = width; length > 1 && text[length] != ' ';)
                length--;
        fprintf(out, "%*s%.*s\n", margin, "", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

const char *help_operand(const saddle_command *command) {
    if (command->needs_game)
        return " GAME";
    return strcmp(command->name, "exercise") == 0 ? " KIND" : " [NAME]";
}

void help_print(const char *program, const saddle_command *command) {
    printf("Usage: %s %s%s [OPTION...]\n\n", program, command->name, help_operand(command));
    wrap(stdout, 0, command->summary);
    putchar('\n');
    wrap(stdout, 0, guide_to(command->name).about);
    const char *group = "";
    const saddle_option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)); group = option->group, i++) {
        if (strcmp(group, option->group) != 0)
            printf("\n%s:\n", option->group);
        int width = printf("  --%s %s", option->name, option->argument ? option->argument : "");
        printf("%*s", MEANING_COLUMN - width, "");
        wrap(stdout, MEANING_COLUMN, help_on(command, option).text);
    }
    printf("\nExamples:\n%s", guide_to(command->name).examples);
}

void help_print_overview(FILE *out) {
    enum { SUMMARY_COLUMN = 17 };
    fputs("saddle says how a game should be played, and shows why.\n\n"
          "Usage: saddle COMMAND [GAME] [OPTION...]\n\n",
          out);
    const saddle_command *each = NULL;
    for (size_t i = 0; (each = saddle_command_at(i)); i++) {
        fprintf(out, "  %-*s", SUMMARY_COLUMN - 2, each->name);
        wrap(out, SUMMARY_COLUMN, each->summary);
    }
    fputs("\nExamples:\n"
          "  saddle solve connect4 --position 4455\n"
          "  saddle explain 'tree:[[3,5],[2,9]]'\n"
          "  saddle solve 'matrix:[[1,-1],[-1,1]]'\n"
          "  saddle play chess --level 3\n\n"
          "'saddle COMMAND --help' lists a command's options, and 'man saddle' says more.\n"
          "'saddle check --help' shows how to write a game of your own.\n",
          out);
}
