#include "options.h"
#include "output.h"
#include <string.h>

static const command *const commands[] = {&solve_command,   &explain_command, &classify_command,
                                          &best_command,    &eval_command,    &play_command,
                                          &match_command,   &check_command,   &count_command,
                                          &convert_command, &games_command,   NULL};

static void print_usage(FILE *out) {
    fputs("saddle says how a game should be played.\n\n"
          "Usage: saddle COMMAND [GAME] [OPTION...]\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-9s %s\n", (*each)->name, (*each)->summary);
    fputs("\nFor example:  saddle solve connect4 --position 4455\n"
          "              saddle explain 'tree:[[3,5],[2,9]]'\n"
          "              saddle solve payoffs.csv\n"
          "              saddle play my-game.lua --level 3\n"
          "'saddle COMMAND --help' lists a command's options.\n",
          out);
}

static const command *find_command(const char *name) {
    for (const command *const *each = commands; *each; each++)
        if (strcmp(name, (*each)->name) == 0)
            return *each;
    fprintf(stderr, "saddle: unknown command '%s'; the commands are", name);
    for (const command *const *each = commands; *each; each++)
        fprintf(stderr, "%s %s", each == commands ? "" : ",", (*each)->name);
    fputc('\n', stderr);
    return NULL;
}

static cli_status carry_out(const command *chosen, const request *asked) {
    saddle_input *input = NULL;
    output destination;
    cli_status status = takes_a_game(chosen) ? cli_open(asked, &input) : CLI_DONE;
    if (input && !input->game && !input->tree && !input->matrix && chosen != &classify_command &&
        chosen != &check_command)
        status = cli_complain(CLI_BAD_INPUT,
                              "%s only declares properties, which 'saddle classify' "
                              "shows; %s needs rules or payoffs",
                              asked->game, chosen->name);
    if (status == CLI_DONE)
        status = output_open(&destination, asked->out);
    if (status == CLI_DONE)
        status = output_close(&destination, chosen->run(asked, input, destination.stream));
    saddle_input_free(input);
    return status;
}

static cli_status run(const command *chosen, int argc, const char **argv) {
    request asked;
    cli_status status = options_parse(chosen, argc, argv, &asked);
    if (status == CLI_DONE && !ASKED_FOR(&asked, HELP))
        status = carry_out(chosen, &asked);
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
    bool help = strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
    if (help && argc == 2) {
        print_usage(stdout);
        return CLI_DONE;
    }
    const command *chosen = find_command(help ? argv[2] : word);
    if (!chosen)
        return CLI_BAD_INPUT;
    if (help)
        return (int)run(chosen, 2, (const char *[]){chosen->name, "--help", NULL});
    return (int)run(chosen, argc - 1, argv + 1);
}
