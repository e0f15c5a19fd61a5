#include "options.h"
#include <string.h>

static const command *const commands[] = {&solve_command,         &explain_command,
                                          &classify_command,      &best_command,
                                          &eval_command,          &play_command,
                                          &match_command,         &learn_weights_command,
                                          &learn_payoffs_command, &check_command,
                                          &count_command,         &convert_command,
                                          &games_command,         NULL};

static void print_usage(FILE *out) {
    fputs("saddle says how a game should be played.\n\n"
          "Usage: saddle COMMAND [GAME] [OPTION...]\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-14s %s\n", (*each)->name, (*each)->summary);
    fputs("\nFor example:  saddle solve connect4 --position 4455\n"
          "              saddle explain 'tree:[[3,5],[2,9]]'\n"
          "              saddle solve payoffs.csv\n"
          "              saddle play my-game.lua --level 3\n"
          "'saddle COMMAND --help' lists a command's options.\n",
          out);
}

/* A name may be two words. `words` ends with NULL, and `used` gets how many the name took. */
static const command *find_command(const char *const *words, int *used) {
    bool begins_a_name = false;
    for (const command *const *each = commands; *each; each++) {
        const char *name = (*each)->name;
        size_t length = strcspn(name, " ");
        if (strlen(words[0]) != length || strncmp(words[0], name, length) != 0)
            continue;
        *used = name[length] ? 2 : 1;
        if (*used == 1 || (words[1] && strcmp(words[1], name + length + 1) == 0))
            return *each;
        begins_a_name = true;
    }
    if (begins_a_name) {
        fprintf(stderr, "saddle: say what to learn: 'saddle %s GAME' or 'saddle %s GAME'\n",
                learn_weights_command.name, learn_payoffs_command.name);
        return NULL;
    }
    fprintf(stderr, "saddle: unknown command '%s'; the commands are", words[0]);
    for (const command *const *each = commands; *each; each++)
        fprintf(stderr, "%s %s", each == commands ? "" : ",", (*each)->name);
    fputc('\n', stderr);
    return NULL;
}

static cli_status run(const command *chosen, int argc, const char **argv) {
    request asked;
    cli_status status = options_parse(chosen, argc, argv, &asked);
    saddle_input *input = NULL;
    if (status == CLI_DONE && !ASKED_FOR(&asked, HELP)) {
        status = takes_a_game(chosen) ? cli_open(&asked, &input) : CLI_DONE;
        if (status == CLI_DONE)
            status = cli_carry_out(chosen, &asked, input);
    }
    saddle_input_free(input);
    options_free(&asked);
    return status;
}

int main(int argc, const char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return CLI_BAD_INPUT;
    }
    const char *word = argv[1];
    if (strcmp(word, "--version") == 0) {
        printf("saddle %s\n", saddle_version());
        return CLI_DONE;
    }
    bool help = is_help(word);
    if (help && argc == 2) {
        print_usage(stdout);
        return CLI_DONE;
    }
    if (argc == 3 && strcmp(argv[1 + help], "learn") == 0 && (help || is_help(argv[2]))) {
        run(&learn_weights_command, 2, (const char *[]){word, "--help", NULL});
        putchar('\n');
        return (int)run(&learn_payoffs_command, 2, (const char *[]){word, "--help", NULL});
    }
    int used = 0;
    const command *chosen = find_command(argv + 1 + help, &used);
    if (!chosen)
        return CLI_BAD_INPUT;
    if (help)
        return (int)run(chosen, 2, (const char *[]){chosen->name, "--help", NULL});
    return (int)run(chosen, argc - used, argv + used);
}
