#include "help.h"

#include "option_table.h"
#include <string.h>

enum { PAGE_WIDTH = 79, MEANING_COLUMN = 21 };

void help_wrap(FILE *out, int indent, const char *text) {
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

const char *help_operand(const command *chosen) {
    return takes_a_game(chosen) ? " GAME" : " [NAME]";
}

static void print_option(FILE *out, const command *chosen, int id) {
    const option_entry *option = option_table + id;
    fprintf(out, "  %-*s", MEANING_COLUMN - 2,
            phrase_of("--%s %s", option->name, option->argument ? option->argument : "").text);
    phrase formats = choice_list(format_choices, chosen->formats);
    help_wrap(out, MEANING_COLUMN,
              id == OPTION_FORMAT                        ? formats.text
              : id == OPTION_OUT && chosen->saves_to_out ? "where to save what was learned"
                                                         : option->help);
}

void help_print(FILE *out, const char *program, const command *chosen) {
    fprintf(out, "Usage: %s %s%s [OPTION...]\n\n", program, chosen->name, help_operand(chosen));
    help_wrap(out, 0, chosen->summary);
    fputc('\n', out);
    help_wrap(out, 0, chosen->about);
    const char *heading = NULL;
    for (int id = 1; id < OPTION_END; id++) {
        heading = option_table[id].heading ? option_table[id].heading : heading;
        if (!command_takes(chosen, id))
            continue;
        if (heading)
            fprintf(out, "\n%s:\n", heading);
        heading = NULL;
        print_option(out, chosen, id);
    }
    fprintf(out, "\nExamples:\n%s", chosen->examples);
}
