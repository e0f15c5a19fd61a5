#include "options.h"

#include "quantity.h"
#include <limits.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum option_id {
    OPTION_POSITION = 1,
    OPTION_MOVES,
    OPTION_BATCH,
    OPTION_ALL_MOVES,
    OPTION_OUTCOME,
    OPTION_DEPTH,
    OPTION_DISTINCT,
    OPTION_SYMMETRY,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_THREADS,
    OPTION_SEED,
    OPTION_JSON,
    OPTION_FORMAT,
    OPTION_OUT,
    OPTION_HELP,
    OPTION_END,
};

static const struct option {
    const char *name;
    const char *argument;
    unsigned group; /* 0 for every command */
    const char *help;
} options[OPTION_END] = {
    [OPTION_POSITION] = {"position", "TEXT", TAKES_GAME, "start here; see 'saddle games'"},
    [OPTION_MOVES] = {"moves", "\"A B C\"", TAKES_GAME, "play these moves first"},
    [OPTION_BATCH] = {"batch", "FILE", TAKES_SOLVE_OPTIONS,
                      "solve a position a line; - is standard input"},
    [OPTION_ALL_MOVES] = {"all-moves", NULL, TAKES_SOLVE_OPTIONS, "give the value of every move"},
    [OPTION_OUTCOME] = {"outcome", NULL, TAKES_SOLVE_OPTIONS,
                        "only win, draw or loss, which is often quicker"},
    [OPTION_DEPTH] = {"depth", "N", TAKES_COUNT_OPTIONS, "plies to count to (default: to the end)"},
    [OPTION_DISTINCT] = {"distinct", NULL, TAKES_COUNT_OPTIONS,
                         "count positions, not move sequences"},
    [OPTION_SYMMETRY] = {"up-to-symmetry", NULL, TAKES_COUNT_OPTIONS,
                         "count positions, with symmetric ones as one"},
    [OPTION_TIME] = {"time", "2s", TAKES_GAME, "time limit for each position; also 100ms, 5m, 1h"},
    [OPTION_MEMORY] = {"memory", "256M", TAKES_GAME, "most memory for tables (default: 256M)"},
    [OPTION_THREADS] = {"threads", "N", TAKES_GAME,
                        "threads, or all (default: 1); count always uses one"},
    [OPTION_SEED] = {"seed", "N", TAKES_GAME, "for random choices; this command makes none"},
    [OPTION_JSON] = {"json", NULL, 0, "print JSON"},
    [OPTION_FORMAT] = {"format", "text", 0, "text or json"},
    [OPTION_OUT] = {"out", "FILE", 0, "write the result there"},
    [OPTION_HELP] = {"help", NULL, 0, "show this help"},
};

static bool takes(const command *chosen, int id) {
    return options[id].group == 0 || (options[id].group & chosen->takes) != 0;
}

static void print_help(const command *chosen) {
    printf("Usage: saddle %s%s [OPTION...]\n\n%s\n\n", chosen->name,
           chosen->takes & TAKES_GAME ? " GAME" : "", chosen->summary);
    for (int id = 1; id < OPTION_END; id++)
        if (takes(chosen, id))
            printf("  --%s %-*s %s\n", options[id].name, 15 - (int)strlen(options[id].name),
                   options[id].argument ? options[id].argument : "", options[id].help);
    printf("\nExamples:\n%s", chosen->examples);
}

static cli_status refuse_option(const command *chosen, poptContext context, int fault) {
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    if (fault != POPT_ERROR_BADOPT)
        return cli_complain(CLI_BAD_INPUT, "%s: %s", typed, poptStrerror(fault));
    fprintf(stderr, "saddle: unknown option '%s'; %s takes", typed, chosen->name);
    for (int id = 1; id < OPTION_END; id++)
        if (takes(chosen, id))
            fprintf(stderr, " --%s", options[id].name);
    fputc('\n', stderr);
    return CLI_BAD_INPUT;
}

static void set_flag(request *asked, int id) {
    asked->all_moves |= id == OPTION_ALL_MOVES;
    asked->outcome_only |= id == OPTION_OUTCOME;
    asked->json |= id == OPTION_JSON;
    asked->help |= id == OPTION_HELP;
    if (id == OPTION_SYMMETRY)
        asked->unit = SADDLE_COUNT_SYMMETRY_CLASSES;
    else if (id == OPTION_DISTINCT && asked->unit == SADDLE_COUNT_SEQUENCES)
        asked->unit = SADDLE_COUNT_POSITIONS;
}

static bool read_threads(const char *text, int *threads) {
    enum { MOST = 256 };
    if (strcasecmp(text, "all") != 0)
        return read_whole_number(text, 1, MOST, threads);
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    *threads = processors < 1 ? 1 : processors > MOST ? MOST : (int)processors;
    return true;
}

/* Returns NULL, or what the value should have been. */
static const char *read_value(request *asked, int id, const char *text) {
    switch (id) {
    case OPTION_DEPTH:
        return read_whole_number(text, 0, INT_MAX, &asked->depth) ? NULL
                                                                  : "a whole number from 0 up";
    case OPTION_THREADS:
        return read_threads(text, &asked->threads) ? NULL : "a number from 1 to 256, or all";
    case OPTION_TIME:
        return read_duration(text, &asked->seconds) ? NULL : "a time such as 100ms, 2s, 5m or 1h";
    case OPTION_MEMORY:
        return read_size(text, &asked->memory) ? NULL : "a size with a unit, such as 256M or 4G";
    case OPTION_SEED:
        return *text && !text[strspn(text, "0123456789")] ? NULL : "a whole number from 0 up";
    default:
        asked->json |= strcasecmp(text, "json") == 0;
        return !strcasecmp(text, "json") || !strcasecmp(text, "text") ? NULL : "text or json";
    }
}

static cli_status keep_text(char **field, int id, const char *text) {
    if (*field)
        return cli_complain(CLI_BAD_INPUT, "--%s is given twice", options[id].name);
    *field = strdup(text);
    return *field ? CLI_DONE : cli_out_of_memory();
}

static cli_status take_value(request *asked, int id, const char *text) {
    switch (id) {
    case OPTION_POSITION:
        return keep_text(&asked->position, id, text);
    case OPTION_MOVES:
        return keep_text(&asked->moves, id, text);
    case OPTION_BATCH:
        return keep_text(&asked->batch, id, text);
    case OPTION_OUT:
        return keep_text(&asked->out, id, text);
    default:
        break;
    }
    const char *wanted = read_value(asked, id, text);
    if (!wanted)
        return CLI_DONE;
    return cli_complain(CLI_BAD_INPUT, "--%s must be %s, not '%s'", options[id].name, wanted, text);
}

static cli_status take_option(poptContext context, request *asked, int id) {
    if (!options[id].argument) {
        set_flag(asked, id);
        return CLI_DONE;
    }
    char *text = poptGetOptArg(context);
    cli_status status = text ? take_value(asked, id, text) : cli_out_of_memory();
    free(text);
    return status;
}

static cli_status take_arguments(const command *chosen, poptContext context, request *asked) {
    if (chosen->takes & TAKES_GAME) {
        const char *game = poptGetArg(context);
        if (!game)
            return cli_complain(CLI_BAD_INPUT, "%s needs a game; 'saddle games' lists them",
                                chosen->name);
        asked->game = strdup(game);
        if (!asked->game)
            return cli_out_of_memory();
    }
    const char *extra = poptGetArg(context);
    if (!extra)
        return CLI_DONE;
    return cli_complain(
        CLI_BAD_INPUT, "unexpected '%s'%s", extra,
        asked->game ? "; a position goes after --position, in quotes if it has spaces" : "");
}

cli_status options_parse(const command *chosen, int argc, const char **argv, request *asked) {
    *asked = (request){.depth = SADDLE_TO_THE_END};
    struct poptOption table[OPTION_END] = {0};
    for (int id = 1, used = 0; id < OPTION_END; id++)
        if (takes(chosen, id))
            table[used++] = (struct poptOption){
                .longName = options[id].name,
                .shortName = id == OPTION_HELP ? 'h' : '\0',
                .argInfo = options[id].argument ? POPT_ARG_STRING : POPT_ARG_NONE,
                .val = id,
            };
    poptContext context = poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC);
    if (!context)
        return cli_out_of_memory();

    cli_status status = CLI_DONE;
    for (int id = poptGetNextOpt(context); id != -1 && status == CLI_DONE;
         id = poptGetNextOpt(context))
        status = id < 0 ? refuse_option(chosen, context, id) : take_option(context, asked, id);
    if (status == CLI_DONE && asked->help)
        print_help(chosen);
    else if (status == CLI_DONE)
        status = take_arguments(chosen, context, asked);
    poptFreeContext(context);
    return status;
}

void options_free(request *asked) {
    free(asked->game);
    free(asked->position);
    free(asked->moves);
    free(asked->batch);
    free(asked->out);
}
