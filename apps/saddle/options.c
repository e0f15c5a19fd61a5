#include "options.h"

#include "choices.h"
#include <errno.h>
#include <limits.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const struct option {
    const char *name;
    const char *argument;
    const char *help;
} options[OPTION_END] = {
    [OPTION_POSITION] = {"position", "TEXT", "start here; see 'saddle games'"},
    [OPTION_MOVES] = {"moves", "\"A B C\"", "play these moves first"},
    [OPTION_AS] = {"as", "KIND", "what a file holds, if that is unclear: tree, matrix or lua"},
    [OPTION_COMMA] = {"comma", "MEANING", "in a cell such as 3,500: pair, decimal or thousands"},
    [OPTION_ROOT] = {"root", "min", "who moves first in a tree: max (the default) or min"},
    [OPTION_BATCH] = {"batch", "FILE", "take a position a line; - is standard input"},
    [OPTION_ALL_MOVES] = {"all-moves", NULL, "give the value of every move on a board"},
    [OPTION_OUTCOME] = {"outcome", NULL, "only win, draw or loss, which is often quicker"},
    [OPTION_STORE] = {"store", "FILE", "proofs to go on from, or play by; solve adds to them"},
    [OPTION_BOOK_DEPTH] = {"book-depth", "N",
                           "first prove and store every position within N plies"},
    [OPTION_JOB_TIME] = {"job-time", "2s", "split a job that runs so long (default: 2s)"},
    [OPTION_JOB_LOG] = {"job-log", "FILE", "list the jobs there as CSV, with their times"},
    [OPTION_ALL] = {"all", NULL,
                    "list all: the extreme equilibria, a tree's strategy, the features"},
    [OPTION_ONE] = {"one", NULL, "find just one equilibrium"},
    [OPTION_APPROXIMATE] = {"approximate", NULL, "find one equilibrium in floating point"},
    [OPTION_DOMINANCE] = {"dominance", "weak",
                          "remove dominated strategies in a table: strict or weak"},
    [OPTION_PROFILE] = {"profile", "\"A; B\"", "test these strategies, such as \"1/2, 1/2; left\""},
    [OPTION_ALGORITHM] = {"algorithm", "NAME",
                          "alphabeta, minimax (with chance, expectiminimax) or backward"},
    [OPTION_DEPTH] = {"depth", "N", "look no more than so many plies ahead"},
    [OPTION_NODES] = {"nodes", "N", "look at no more than so many positions; also 50k, 2M"},
    [OPTION_LEVEL] = {"level", "N", "play at a strength from 1 to 10 (default: in full)"},
    [OPTION_SIDE] = {"side", "SIDE",
                     "yours: first, second, a number, a name or all (default: to move)"},
    [OPTION_FIRST] = {"first", "SPEC",
                      "the player to rate: random, level=3, depth=4, time=1s, weights=FILE"},
    [OPTION_SECOND] = {"second", "SPEC",
                       "its rival; settings can be joined, as in depth=8,time=1s"},
    [OPTION_GAMES] = {"games", "N", "how many games to play"},
    [OPTION_OPENING] = {"opening", "N",
                        "random plies to open each round (default: enough to vary)"},
    [OPTION_SPRT] = {"sprt", "LOW,HIGH", "stop once one of these leads in Elo is accepted"},
    [OPTION_PGN] = {"pgn", "FILE", "also write the games of chess there"},
    [OPTION_WEIGHTS] = {"weights", "FILE",
                        "weigh the features by this file, or start learning from it"},
    [OPTION_DATA] = {"data", "FILE",
                     "learn from a position and its result on each line, not by self-play"},
    [OPTION_VALIDATE] = {"validate", "FILE", "judge by these lines (default: a tenth of the data)"},
    [OPTION_LABELS] = {"labels", "KIND",
                       "a result is the first player's payoff, the mover's score, or points"},
    [OPTION_SKIP_BAD] = {"skip-bad", NULL, "go on without the lines that cannot be read"},
    [OPTION_ROUNDS] = {"rounds", "N", "how many times to play (default: 100k)"},
    [OPTION_NOISE] = {"noise", "SD",
                      "add a normal error of this standard deviation to each reward"},
    [OPTION_METHOD] = {"method", "NAME", "ucb, exp3, regret-matching or fictitious-play"},
    [OPTION_CURVE] = {"curve", "FILE", "also draw the learning curve there, as SVG"},
    [OPTION_DISTINCT] = {"distinct", NULL, "count positions, not move sequences"},
    [OPTION_SYMMETRY] = {"up-to-symmetry", NULL, "take symmetric positions as one"},
    [OPTION_RIGHT_TO_LEFT] = {"right-to-left", NULL, "search the last move first"},
    [OPTION_STRICT_CUTS] = {"strict-cuts", NULL, "cut when alpha > beta, not alpha >= beta"},
    [OPTION_FAIL_HARD] = {"fail-hard", NULL, "return no value outside the window"},
    [OPTION_BOUNDS] = {"bounds", "LOW,HIGH",
                       "the range of payoffs, or none, for pruning at chance nodes"},
    [OPTION_LEVELS] = {"levels", "N", "show only the top of the tree"},
    [OPTION_BLANK] = {"blank", NULL, "leave out the answers, for an exercise"},
    [OPTION_TIME] = {"time", "2s",
                     "time limit for a search, a move or a count; also 100ms, 5m, 1h"},
    [OPTION_MEMORY] = {"memory", "256M", "most memory for a search's tables (default: 256M)"},
    [OPTION_THREADS] = {"threads", "N", "threads for a search or a match, or all (default: 1)"},
    [OPTION_SEED] = {"seed", "N",
                     "for random choices: among equal moves, of dice, of a random-tree"},
    [OPTION_JSON] = {"json", NULL, "print JSON"},
    [OPTION_FORMAT] = {"format", "NAME", ""},
    [OPTION_OUT] = {"out", "FILE", "write the result there, in the format that its name ends with"},
    [OPTION_HELP] = {"help", NULL, "show this help"},
};

static bool has(option_set set, int id) {
    return (set >> id & 1) != 0;
}

static bool takes(const command *chosen, int id) {
    return has(chosen->options | OPTION(JSON) | OPTION(FORMAT) | OPTION(OUT) | OPTION(HELP), id);
}

static void print_help(const command *chosen) {
    printf("Usage: saddle %s%s [OPTION...]\n\n%s\n\n", chosen->name,
           takes_a_game(chosen) ? " GAME" : "", chosen->summary);
    if (takes_a_game(chosen))
        puts("GAME is built in (see 'saddle games'), typed as in 'tree:[[3,5],[2,9]]' or\n"
             "'matrix:[[1,-1],[-1,1]]', a file (.lua, .so, .tree, .efg, .csv, .tsv, .nfg, .json),\n"
             "or - for standard input.\n");
    for (int id = 1; id < OPTION_END; id++)
        if (takes(chosen, id))
            printf("  --%s %-*s %s\n", options[id].name, 17 - (int)strlen(options[id].name),
                   options[id].argument ? options[id].argument : "",
                   id == OPTION_FORMAT ? choice_list(format_choices, chosen->formats).text
                   : id == OPTION_OUT && chosen->saves_to_out ? "where to save what was learned"
                                                              : options[id].help);
    printf("\nExamples:\n%s", chosen->examples);
}

cli_status options_forbid(const request *asked, option_set forbidden, const char *what) {
    for (int id = 1; id < OPTION_END; id++)
        if (has(asked->given & forbidden, id))
            return cli_complain(CLI_BAD_INPUT, "--%s does not apply to %s", options[id].name, what);
    return CLI_DONE;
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

static bool read_threads(const char *text, int *threads) {
    enum { MOST = 256 };
    if (strcasecmp(text, "all") != 0)
        return read_whole_number(text, 1, MOST, threads);
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    *threads = processors < 1 ? 1 : processors > MOST ? MOST : (int)processors;
    return true;
}

static bool read_seed(const char *text, uint64_t *seed) {
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && errno == 0;
}

static int *count_field(request *asked, int id) {
    int *const fields[OPTION_END] = {[OPTION_DEPTH] = &asked->depth,
                                     [OPTION_BOOK_DEPTH] = &asked->book_depth,
                                     [OPTION_OPENING] = &asked->opening,
                                     [OPTION_LEVELS] = &asked->levels,
                                     [OPTION_GAMES] = &asked->games};
    return fields[id];
}

/* Returns NULL, or what the value should have been. */
static const char *read_quantity(request *asked, int id, const char *text) {
    switch (id) {
    case OPTION_DEPTH:
    case OPTION_BOOK_DEPTH:
    case OPTION_OPENING:
        return read_whole_number(text, 0, INT_MAX, count_field(asked, id))
                   ? NULL
                   : "a whole number from 0 up";
    case OPTION_LEVELS:
    case OPTION_GAMES:
        return read_whole_number(text, 1, INT_MAX, count_field(asked, id))
                   ? NULL
                   : "a whole number from 1 up";
    case OPTION_NODES:
        return read_large_count(text, &asked->nodes) ? NULL
                                                     : "a number from 1 up, such as 5000 or 2M";
    case OPTION_ROUNDS:
        return read_large_count(text, &asked->rounds) ? NULL
                                                      : "a number from 1 up, such as 5000 or 1M";
    case OPTION_NOISE:
        return read_real(text, &asked->noise) && asked->noise >= 0 ? NULL : "a number from 0 up";
    case OPTION_LEVEL:
        return read_whole_number(text, 1, SADDLE_MAX_LEVEL, &asked->level)
                   ? NULL
                   : "a whole number from 1 to 10";
    case OPTION_THREADS:
        return read_threads(text, &asked->threads) ? NULL : "a number from 1 to 256, or all";
    case OPTION_TIME:
    case OPTION_JOB_TIME:
        return read_duration(text, id == OPTION_TIME ? &asked->seconds : &asked->job_seconds)
                   ? NULL
                   : "a time such as 100ms, 2s, 5m or 1h";
    case OPTION_MEMORY:
        return read_size(text, &asked->memory) ? NULL : "a size with a unit, such as 256M or 4G";
    default:
        return read_seed(text, &asked->seed) ? NULL : "a whole number from 0 up, below 2^64";
    }
}

static cli_status refuse_value(int id, const char *wanted, const char *text) {
    return cli_complain(CLI_BAD_INPUT, "--%s must be %s, not '%s'", options[id].name, wanted, text);
}

static cli_status take_choice(const command *chosen, request *asked, int id, const char *text) {
    static const choice *const lists[OPTION_END] = {
        [OPTION_FORMAT] = format_choices, [OPTION_AS] = kind_choices,
        [OPTION_COMMA] = comma_choices,   [OPTION_DOMINANCE] = dominance_choices,
        [OPTION_ROOT] = root_choices,     [OPTION_ALGORITHM] = algorithm_choices,
        [OPTION_LABELS] = label_choices,  [OPTION_METHOD] = method_choices};
    unsigned allowed = id == OPTION_FORMAT ? chosen->formats : ANY_CHOICE;
    int value = choice_find(lists[id], allowed, text);
    if (value < 0)
        return refuse_value(id, choice_list(lists[id], allowed).text, text);
    if (id == OPTION_FORMAT)
        asked->format = (saddle_format)value;
    else if (id == OPTION_AS)
        asked->kind = (saddle_kind)value;
    else if (id == OPTION_COMMA)
        asked->comma = (saddle_comma)value;
    else if (id == OPTION_DOMINANCE)
        asked->survey = (saddle_survey)value;
    else if (id == OPTION_LABELS)
        asked->labels = (saddle_labels)value;
    else if (id == OPTION_METHOD)
        asked->learning = (saddle_learning)value;
    else if (id == OPTION_ROOT)
        asked->root = (saddle_root)value;
    else
        asked->algorithm = (saddle_algorithm)value;
    return CLI_DONE;
}

static cli_status keep_text(char **field, int id, const char *text) {
    if (*field)
        return cli_complain(CLI_BAD_INPUT, "--%s is given twice", options[id].name);
    *field = strdup(text);
    return *field ? CLI_DONE : cli_out_of_memory();
}

/* NULL for an option whose value is not kept as text. */
static char **text_field(request *asked, int id) {
    char **const fields[OPTION_END] = {[OPTION_POSITION] = &asked->position,
                                       [OPTION_MOVES] = &asked->moves,
                                       [OPTION_BATCH] = &asked->batch,
                                       [OPTION_BOUNDS] = &asked->bounds,
                                       [OPTION_PROFILE] = &asked->profile,
                                       [OPTION_SIDE] = &asked->side,
                                       [OPTION_FIRST] = &asked->first,
                                       [OPTION_SECOND] = &asked->second,
                                       [OPTION_SPRT] = &asked->sprt,
                                       [OPTION_WEIGHTS] = &asked->weights,
                                       [OPTION_DATA] = &asked->data,
                                       [OPTION_VALIDATE] = &asked->validate,
                                       [OPTION_CURVE] = &asked->curve,
                                       [OPTION_PGN] = &asked->pgn,
                                       [OPTION_STORE] = &asked->store,
                                       [OPTION_JOB_LOG] = &asked->job_log,
                                       [OPTION_OUT] = &asked->out};
    return fields[id];
}

static cli_status take_value(const command *chosen, request *asked, int id, const char *text) {
    if (text_field(asked, id))
        return keep_text(text_field(asked, id), id, text);
    switch (id) {
    case OPTION_FORMAT:
    case OPTION_AS:
    case OPTION_COMMA:
    case OPTION_DOMINANCE:
    case OPTION_ROOT:
    case OPTION_ALGORITHM:
    case OPTION_LABELS:
    case OPTION_METHOD:
        return take_choice(chosen, asked, id, text);
    default:
        break;
    }
    const char *wanted = read_quantity(asked, id, text);
    return wanted ? refuse_value(id, wanted, text) : CLI_DONE;
}

static cli_status take_option(const command *chosen, poptContext context, request *asked, int id) {
    asked->given |= (option_set)1 << id;
    if (!options[id].argument)
        return CLI_DONE;
    char *text = poptGetOptArg(context);
    cli_status status = text ? take_value(chosen, asked, id, text) : cli_out_of_memory();
    free(text);
    return status;
}

/* Text in a file with such a name would only puzzle whoever opens it. */
static bool is_picture_ending(const char *ending) {
    return choice_find(format_choices, FORMAT(SVG) | FORMAT(HTML), ending) >= 0 ||
           strcasecmp(ending, "png") == 0 || strcasecmp(ending, "pdf") == 0;
}

/* Without --format, it is JSON if asked for, else what --out ends with, else text. */
static cli_status settle_format(const command *chosen, request *asked) {
    if (ASKED_FOR(asked, FORMAT))
        return wants_json(asked) || !ASKED_FOR(asked, JSON)
                   ? CLI_DONE
                   : cli_complain(CLI_BAD_INPUT, "--json and --format disagree");
    const char *ending = asked->out && !chosen->saves_to_out ? strrchr(asked->out, '.') : NULL;
    int format = ASKED_FOR(asked, JSON) ? SADDLE_FORMAT_JSON
                 : ending               ? choice_find(format_choices, chosen->formats, ending + 1)
                                        : -1;
    asked->format = format < 0 ? SADDLE_FORMAT_TEXT : (saddle_format)format;
    phrase formats = choice_list(format_choices, chosen->formats);
    if (!(chosen->formats & 1U << asked->format))
        return cli_complain(CLI_BAD_INPUT, "%s needs --format: %s", chosen->name, formats.text);
    if (format < 0 && ending && is_picture_ending(ending + 1))
        return cli_complain(CLI_BAD_INPUT, "%s writes %s, not %s; name one with --format",
                            chosen->name, formats.text, ending + 1);
    return CLI_DONE;
}

static cli_status take_arguments(const command *chosen, poptContext context, request *asked) {
    if (takes_a_game(chosen)) {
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
    *asked = (request){0};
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
        status =
            id < 0 ? refuse_option(chosen, context, id) : take_option(chosen, context, asked, id);
    if (status == CLI_DONE && ASKED_FOR(asked, HELP))
        print_help(chosen);
    else if (status == CLI_DONE)
        status = take_arguments(chosen, context, asked);
    if (status == CLI_DONE && !ASKED_FOR(asked, HELP))
        status = settle_format(chosen, asked);
    poptFreeContext(context);
    return status;
}

void options_free(request *asked) {
    free(asked->game);
    for (int id = 1; id < OPTION_END; id++)
        if (text_field(asked, id))
            free(*text_field(asked, id));
}

bool is_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}
