#include "ending.h"
#include "help.h"
#include "options.h"
#include "output.h"
#include "spelling.h"
#include <string.h>

static const char program[] = "saddle";

static void print_usage(FILE *out) {
    enum { SUMMARY_COLUMN = 17 };
    fputs("saddle says how a game should be played, and shows why.\n\n"
          "Usage: saddle COMMAND [GAME] [OPTION...]\n\n",
          out);
    for (const command *const *each = commands; *each; each++) {
        fprintf(out, "  %-*s", SUMMARY_COLUMN - 2, (*each)->name);
        help_wrap(out, SUMMARY_COLUMN, (*each)->summary);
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

/* A name may be two words. `words` ends with NULL. Returns how many of them it matches. */
static int words_matched(const char *name, const char *const *words) {
    size_t length = strcspn(name, " ");
    if (strlen(words[0]) != length || strncmp(words[0], name, length) != 0)
        return 0;
    return name[length] && words[1] && strcmp(words[1], name + length + 1) == 0 ? 2 : 1;
}

static int word_count(const command *each) {
    return strchr(each->name, ' ') ? 2 : 1;
}

static const command *find_command(const char *const *words) {
    const command *const *each = commands;
    while (*each && words_matched((*each)->name, words) != word_count(*each))
        each++;
    return *each;
}

static cli_status refuse_command(const char *word) {
    if (strcmp(word, "learn") == 0)
        return cli_complain(CLI_BAD_INPUT,
                            "say what to learn: 'saddle %s GAME' or 'saddle %s GAME'",
                            learn_weights_command.name, learn_payoffs_command.name);
    spelling guess = spelling_of(word, strlen(word));
    fprintf(stderr, "saddle: unknown command '%s'; the commands are", word);
    for (const command *const *each = commands; *each; each++) {
        fprintf(stderr, "%s %s", each == commands ? "" : ",", (*each)->name);
        spelling_consider(&guess, (*each)->name);
    }
    fputc('\n', stderr);
    spelling_consider(&guess, "learn");
    spelling_consider(&guess, "--version");
    spelling_consider(&guess, "--help");
    spelling_suggest(&guess, "saddle ");
    if (!guess.nearest && *word == '-')
        fprintf(stderr, "Options go after the command.\n");
    else if (!guess.nearest && (strpbrk(word, ".:") || cli_guess_game(word).nearest))
        fprintf(stderr, "Did you mean to put 'solve' before it?\n");
    return CLI_BAD_INPUT;
}

static cli_status run(const command *chosen, int argc, const char **argv) {
    request asked;
    saddle_input *input = NULL;
    cli_status status = options_parse(chosen, argc, argv, &asked);
    if (status == CLI_DONE && ASKED_FOR(&asked, HELP)) {
        help_print(stdout, program, chosen);
    } else if (status == CLI_DONE) {
        status = takes_a_game(chosen) ? cli_open(chosen, &asked, &input) : CLI_DONE;
        if (status == CLI_DONE)
            status = cli_carry_out(chosen, &asked, input);
    }
    saddle_input_free(input);
    options_free(&asked);
    return status;
}

/* Of every command whose name begins with the words. */
static cli_status print_help_on(const char *const *words) {
    const command *named = find_command(words);
    int printed = 0;
    for (const command *const *each = commands; *each; each++) {
        if (named ? *each != named : !words_matched((*each)->name, words))
            continue;
        if (printed++)
            putchar('\n');
        help_print(stdout, program, *each);
    }
    return printed ? CLI_DONE : refuse_command(words[0]);
}

static cli_status obey(int count, const char **words) {
    if (count == 0) {
        print_usage(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("%s %s\n", program, saddle_version());
        return CLI_DONE;
    }
    if (is_help(words[0]) && count == 1) {
        print_usage(stdout);
        return CLI_DONE;
    }
    if (is_help(words[0]) || (count == 2 && is_help(words[1])))
        return print_help_on(words + is_help(words[0]));
    const command *chosen = find_command(words);
    if (!chosen)
        return refuse_command(words[0]);
    int skipped = word_count(chosen) - 1;
    return run(chosen, count - skipped, words + skipped);
}

int main(int argc, const char **argv) {
    ending_prepare();
    cli_status status = obey(argc - 1, argv + 1);
    status = status == CLI_DONE ? output_flush(stdout) : status;
    ending_finish();
    return (int)status;
}
