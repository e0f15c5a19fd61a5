#include "options.h"

#include "option_table.h"
#include "spelling.h"
#include <errno.h>
#include <limits.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

cli_status options_forbid(const request *asked, option_set forbidden, const char *what) {
    for (int id = 1; id < OPTION_END; id++)
        if (option_is_in(asked->given & forbidden, id))
            return cli_complain(CLI_BAD_INPUT, "--%s does not apply to %s", option_table[id].name,
                                what);
    return CLI_DONE;
}

static cli_status refuse_option(const command *chosen, poptContext context, int fault) {
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    const char *name = typed + strspn(typed, "-");
    for (int id = 1; fault == POPT_ERROR_NOARG && id < OPTION_END; id++)
        if (strcmp(name, option_table[id].name) == 0)
            return cli_complain(CLI_BAD_INPUT, "%s needs a value (%s)", typed,
                                option_table[id].help);
    if (fault != POPT_ERROR_BADOPT)
        return cli_complain(CLI_BAD_INPUT, "%s: %s", typed, poptStrerror(fault));
    spelling guess = spelling_of(name, strcspn(name, "="));
    fprintf(stderr, "saddle: unknown option '%s'; %s takes", typed, chosen->name);
    for (int id = 1; id < OPTION_END; id++) {
        if (command_takes(chosen, id)) {
            fprintf(stderr, " --%s", option_table[id].name);
            spelling_consider(&guess, option_table[id].name);
        }
    }
    fputc('\n', stderr);
    spelling_suggest(&guess, "--");
    return CLI_BAD_INPUT;
}

static bool read_threads(const char *text, int *threads) {
    if (strcasecmp(text, "all") != 0)
        return read_whole_number(text, 1, SADDLE_MAX_THREADS, threads);
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    *threads = processors < 1                    ? 1
               : processors > SADDLE_MAX_THREADS ? SADDLE_MAX_THREADS
                                                 : (int)processors;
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
    return cli_complain(CLI_BAD_INPUT, "--%s must be %s, not '%s'", option_table[id].name, wanted,
                        text);
}

static cli_status refuse_choice(const choice *choices, unsigned allowed, int id, const char *text) {
    refuse_value(id, choice_list(choices, allowed).text, text);
    spelling guess = spelling_of(text, strlen(text));
    for (; choices->word; choices++)
        if (allowed & 1U << choices->value)
            spelling_consider(&guess, choices->word);
    spelling_suggest(&guess, "");
    return CLI_BAD_INPUT;
}

static cli_status take_choice(const command *chosen, request *asked, int id, const char *text) {
    int value = choice_find(option_table[id].choices, command_choices(chosen, id), text);
    if (value < 0)
        return refuse_choice(option_table[id].choices, command_choices(chosen, id), id, text);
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

static cli_status take_layout(request *asked, const char *text) {
    do {
        text += strspn(text, ", ");
        int length = (int)strcspn(text, ", ");
        phrase word = phrase_of("%.*s", length, text);
        int bit = choice_find(layout_choices, ANY_CHOICE, word.text);
        if (bit < 0)
            return refuse_choice(layout_choices, ANY_CHOICE, OPTION_LAYOUT, word.text);
        asked->layout |= 1U << bit;
        text += length;
    } while (*text);
    return CLI_DONE;
}

static cli_status keep_text(char **field, int id, const char *text) {
    if (*field)
        return cli_complain(CLI_BAD_INPUT, "--%s is given twice", option_table[id].name);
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
    if (id == OPTION_LAYOUT)
        return take_layout(asked, text);
    if (option_table[id].choices)
        return take_choice(chosen, asked, id, text);
    const char *wanted = read_quantity(asked, id, text);
    return wanted ? refuse_value(id, wanted, text) : CLI_DONE;
}

static cli_status take_option(const command *chosen, poptContext context, request *asked, int id) {
    asked->given |= (option_set)1 << id;
    if (!option_table[id].argument)
        return CLI_DONE;
    char *text = poptGetOptArg(context);
    cli_status status = text ? take_value(chosen, asked, id, text) : cli_out_of_memory();
    free(text);
    return status;
}

/* Text in a file with such a name would only puzzle whoever opens it. */
static bool is_other_format(const char *ending) {
    return choice_find(format_choices, ~FORMAT(TEXT), ending) >= 0 ||
           strcasecmp(ending, "png") == 0 || strcasecmp(ending, "pdf") == 0 ||
           strcasecmp(ending, "xlsx") == 0;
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
    if (format < 0 && ending && is_other_format(ending + 1))
        return cli_complain(CLI_BAD_INPUT, "%s writes %s, not %s; name one with --format",
                            chosen->name, formats.text, ending + 1);
    return CLI_DONE;
}

/* Why a word may have been left over. */
static const char *advice_on_extra(const request *asked, const char *extra) {
    if (strpbrk(asked->game, "[(") || strpbrk(extra, "[("))
        return "a typed game is one word in quotes, as in 'tree:[[3, 5], [2, 9]]'";
    if (asked->position || asked->moves || asked->profile)
        return "a value that has spaces goes in quotes";
    if (strchr(extra, '.'))
        return "it takes one game, and a file to write goes after --out";
    return "a position goes after --position, and parameters after a colon, as in nim:3,4,5";
}

/* A record names its own game, so its file may stand for both the game and the position. */
static const char *game_of_record(const command *chosen, const request *asked, const char *name) {
    static const char *const games[][2] = {
        {".pgn", "chess"}, {".fen", "chess"}, {".ggf", "othello"}};
    const char *ending = strrchr(name, '.');
    if (!command_takes(chosen, OPTION_POSITION) || asked->position || asked->batch ||
        ASKED_FOR(asked, AS))
        return NULL;
    for (size_t i = 0; ending && i < sizeof games / sizeof *games; i++)
        if (strcmp(ending, games[i][0]) == 0)
            return games[i][1];
    return NULL;
}

static cli_status take_arguments(const command *chosen, poptContext context, request *asked) {
    const char *game = poptGetArg(context);
    if (!game && takes_a_game(chosen))
        return cli_complain(CLI_BAD_INPUT, "%s needs a game; 'saddle games' lists them",
                            chosen->name);
    const char *recorded = game ? game_of_record(chosen, asked, game) : NULL;
    if (recorded && !(asked->position = strdup(game)))
        return cli_out_of_memory();
    if (game && !(asked->game = strdup(recorded ? recorded : game)))
        return cli_out_of_memory();
    const char *extra = poptGetArg(context);
    if (!extra)
        return CLI_DONE;
    if (!game || !takes_a_game(chosen))
        return cli_complain(CLI_BAD_INPUT, "unexpected '%s'", extra);
    return cli_complain(CLI_BAD_INPUT, "unexpected '%s'; %s", extra, advice_on_extra(asked, extra));
}

cli_status options_parse(const command *chosen, int argc, const char **argv, request *asked) {
    *asked = (request){0};
    struct poptOption table[OPTION_END] = {0};
    for (int id = 1, used = 0; id < OPTION_END; id++)
        if (command_takes(chosen, id))
            table[used++] = (struct poptOption){
                .longName = option_table[id].name,
                .shortName = id == OPTION_HELP ? 'h' : '\0',
                .argInfo = option_table[id].argument ? POPT_ARG_STRING : POPT_ARG_NONE,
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
    if (status == CLI_DONE && !ASKED_FOR(asked, HELP))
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
