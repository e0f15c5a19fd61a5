#include "board.h"
#include "pgn_file.h"
#include "progress.h"
#include "standing.h"
#include "thinking.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct player_spec {
    saddle_contestant contestant;
    saddle_budget budget;
    const char *weights_path;
    saddle_weights *weights;
    char *text; /* which the budget points into */
} player_spec;

/* Such as 2s+20ms. */
static bool read_clock(char *text, saddle_budget *budget) {
    char *increment = strchr(text, '+');
    if (increment)
        *increment++ = '\0';
    return read_duration(text, &budget->clock) && (!increment || strcmp(increment, "0") == 0 ||
                                                   read_duration(increment, &budget->increment));
}

static bool read_setting(player_spec *spec, const char *name, char *value) {
    if (!value)
        return (spec->contestant.random = strcasecmp(name, "random") == 0);
    if (strcasecmp(name, "weights") == 0)
        return *(spec->weights_path = value);
    if (strcasecmp(name, "without") == 0)
        return *(spec->budget.without = value);
    if (strcasecmp(name, "clock") == 0)
        return read_clock(value, &spec->budget);
    if (strcasecmp(name, "level") == 0)
        return read_whole_number(value, 1, SADDLE_MAX_LEVEL, &spec->budget.level);
    if (strcasecmp(name, "depth") == 0)
        return read_whole_number(value, 1, SADDLE_MAX_THINKING_DEPTH, &spec->budget.depth);
    if (strcasecmp(name, "nodes") == 0)
        return read_large_count(value, &spec->budget.nodes);
    return strcasecmp(name, "time") == 0 && read_duration(value, &spec->budget.seconds);
}

static cli_status read_spec(const request *asked, const saddle_game *game, const char *option,
                            const char *text, player_spec *spec) {
    static const char forms[] =
        "random, or any of level=1..10, depth=1..1000, nodes=N, time=100ms, clock=2s+20ms, "
        "without=TECHNIQUE and weights=FILE, with commas between";
    *spec = (player_spec){.contestant = {.size = sizeof spec->contestant, .budget = &spec->budget},
                          .budget = {.size = sizeof spec->budget, .seconds = asked->seconds}};
    if (!text)
        return cli_complain(CLI_BAD_INPUT, "match needs --%s: %s", option, forms);
    char *copy = spec->text = strdup(text);
    if (!copy)
        return cli_out_of_memory();
    bool understood = true;
    int settings = 0;
    char *rest = NULL;
    for (char *name = strtok_r(copy, ",", &rest); name;
         name = strtok_r(NULL, ",", &rest), settings++) {
        name += strspn(name, " ");
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        understood &= read_setting(spec, name, value);
    }
    cli_status status =
        !understood || settings == 0 || (spec->contestant.random && settings > 1)
            ? cli_complain(CLI_BAD_INPUT, "--%s must be %s, not '%s'", option, forms, text)
            : cli_read_weights(spec->weights_path, game, &spec->weights);
    spec->contestant.weights = spec->weights;
    return status == CLI_DONE ? output_spare_inputs(asked, spec->weights_path, false) : status;
}

static cli_status read_test(const char *text, saddle_match_options *options) {
    char *end = NULL;
    options->sequential = true;
    options->lower_elo = strtod(text, &end);
    const char *second = end + (*end == ',');
    bool has_first = end != text && *end == ',';
    options->upper_elo = strtod(second, &end);
    if (has_first && end != second && !*end)
        return CLI_DONE;
    return cli_complain(CLI_BAD_INPUT, "--sprt must be two leads in Elo, such as 0,10, not '%s'",
                        text);
}

static json_t *as_json(const request *asked, const saddle_game *game,
                       const saddle_standing *standing) {
    static const char *const decisions[] = {NULL, "lower", "upper"};
    json_t *object =
        standing_json(json_pack("{ss so so}", "game", saddle_game_name(game), "first",
                                json_text(asked->first), "second", json_text(asked->second)),
                      standing);
    if (!asked->sprt)
        return object;
    return json_with(object, "sprt",
                     json_pack("{sf sf ss?}", "ratio", standing->ratio, "bound",
                               standing->ratio_bound, "accepted", decisions[standing->decision]));
}

static void print_standing(FILE *out, const request *asked, const saddle_game *game,
                           const saddle_match_options *options, const saddle_standing *standing) {
    fprintf(out, "%s: %s against %s\n\n", saddle_game_name(game), asked->first, asked->second);
    fprintf(out, "%s%s in %s, with seats rotated and openings of %s.\n",
            standing->complete ? "" : "Stopped after ",
            phrase_count((uint64_t)standing_games(standing), "game", "games").text,
            phrase_duration(standing->seconds).text,
            phrase_count((uint64_t)standing->opening_plies, "ply", "plies").text);
    if (standing_games(standing) == 0)
        return;
    standing_print(out, asked->first, game, standing);
    if (!options->sequential)
        return;
    fprintf(out, "Sequential test: the log-likelihood ratio is %.2f, against +/- %.2f. ",
            standing->ratio, standing->ratio_bound);
    bool upper = standing->decision == SADDLE_DECISION_UPPER;
    if (standing->decision)
        fprintf(out, "A lead of %g is accepted over one of %g.\n",
                upper ? options->upper_elo : options->lower_elo,
                upper ? options->lower_elo : options->upper_elo);
    else
        fputs("It is undecided.\n", out);
}

typedef struct game_records {
    const request *asked;
    pgn_file file;
} game_records;

static void record_game(void *context, const saddle_position *end, int number, int seat) {
    game_records *records = context;
    const char *players[] = {records->asked->first, records->asked->second};
    saddle_pgn_tags tags = {.size = sizeof tags,
                            .round = number,
                            .event = "saddle match",
                            .white = players[seat],
                            .black = players[!seat]};
    pgn_file_add(&records->file, end, &tags);
}

static bool on_progress(void *context, const saddle_standing *so_far) {
    const game_records *records = context;
    return records->file.status == CLI_DONE && standing_progress(NULL, so_far);
}

static cli_status run_match(const request *asked, const saddle_input *input, FILE *out) {
    enum { GAMES_FOR_A_TEST = 20000 };
    player_spec specs[2] = {0};
    game_records records = {.asked = asked};
    saddle_match_options options = {
        .size = sizeof options,
        .first = &specs[0].contestant,
        .second = &specs[1].contestant,
        .games = asked->games || !asked->sprt ? asked->games : GAMES_FOR_A_TEST,
        .fix_opening_plies = ASKED_FOR(asked, OPENING),
        .opening_plies = asked->opening,
        .seed = asked->seed,
        .threads = asked->threads,
        .memory = asked->memory,
        .on_progress = on_progress,
        .on_game = asked->pgn ? record_game : NULL,
        .context = &records,
    };
    saddle_position *position = NULL;
    saddle_standing *standing = NULL;
    saddle_error error;
    cli_status status = thinking_needs_rules(input, "match");
    for (int i = 0; i < 2 && status == CLI_DONE; i++)
        status = read_spec(asked, input->game, i ? "second" : "first",
                           i ? asked->second : asked->first, specs + i);
    if (status == CLI_DONE && asked->sprt)
        status = read_test(asked->sprt, &options);
    if (status == CLI_DONE)
        status = cli_open_position(asked, input->game, &position);
    if (status == CLI_DONE)
        status = pgn_file_open(&records.file, asked, position);
    progress_begin();
    if (status == CLI_DONE)
        status = cli_check(saddle_match(position, &options, &standing, &error), NULL, &error);
    progress_clear();
    if (standing && wants_json(asked))
        status = output_json(out, as_json(asked, input->game, standing));
    else if (standing)
        print_standing(out, asked, input->game, &options, standing);
    if (standing && status == CLI_DONE && !standing->complete)
        status = CLI_STOPPED;
    status = pgn_file_close(&records.file, status);
    saddle_standing_free(standing);
    for (int i = 0; i < 2; i++) {
        saddle_weights_free(specs[i].weights);
        free(specs[i].text);
    }
    saddle_position_free(position);
    return status;
}

const command match_command = {
    .name = "match",
    .summary = "Play two players against each other, and rate the first.",
    .about =
        ABOUT_BOARDS "The players change seats, over 100 games unless told, from random openings.",
    .examples = "  saddle match connect4 --first level=5 --second level=4 --games 200\n"
                "  saddle match my-game.lua --first time=50ms --second random\n"
                "  saddle match othello --first depth=4 --second depth=3 --sprt 0,50 --threads 2\n"
                "  saddle match chess --first clock=2s+20ms --second level=8 --pgn games.pgn\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(FIRST) | OPTION(SECOND) | OPTION(GAMES) |
               OPTION(OPENING) | OPTION(SPRT) | OPTION(PGN),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_match,
};
