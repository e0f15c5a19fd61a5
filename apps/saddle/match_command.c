#include "board.h"
#include "progress.h"
#include "thinking.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct player_spec {
    saddle_contestant contestant;
    saddle_budget budget;
} player_spec;

static bool read_setting(player_spec *spec, const char *name, const char *value) {
    if (!value)
        return (spec->contestant.random = strcasecmp(name, "random") == 0);
    if (strcasecmp(name, "level") == 0)
        return read_whole_number(value, 1, SADDLE_MAX_LEVEL, &spec->budget.level);
    if (strcasecmp(name, "depth") == 0)
        return read_whole_number(value, 1, SADDLE_MAX_THINKING_DEPTH, &spec->budget.depth);
    if (strcasecmp(name, "nodes") == 0)
        return read_large_count(value, &spec->budget.nodes);
    return strcasecmp(name, "time") == 0 && read_duration(value, &spec->budget.seconds);
}

static cli_status read_spec(const request *asked, const char *option, const char *text,
                            player_spec *spec) {
    static const char forms[] =
        "random, or any of level=1..10, depth=1..1000, nodes=N and time=100ms, "
        "with commas between";
    *spec = (player_spec){.contestant = {.size = sizeof spec->contestant, .budget = &spec->budget},
                          .budget = {.size = sizeof spec->budget, .seconds = asked->seconds}};
    if (!text)
        return cli_complain(CLI_BAD_INPUT, "match needs --%s: %s", option, forms);
    char *copy = strdup(text);
    if (!copy)
        return cli_out_of_memory();
    bool understood = true;
    int settings = 0;
    char *rest = NULL;
    for (char *name = strtok_r(copy, ", ", &rest); name;
         name = strtok_r(NULL, ", ", &rest), settings++) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        understood &= read_setting(spec, name, value);
    }
    free(copy);
    if (!understood || settings == 0 || (spec->contestant.random && settings > 1))
        return cli_complain(CLI_BAD_INPUT, "--%s must be %s, not '%s'", option, forms, text);
    return CLI_DONE;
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

static int games_in(const saddle_standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

static bool on_progress(void *context, const saddle_standing *so_far) {
    (void)context;
    if (progress_due(so_far->seconds))
        progress_show(so_far->seconds,
                      phrase_of("+%d =%d -%d  Elo %+.0f +/- %.0f", so_far->wins, so_far->draws,
                                so_far->losses, so_far->elo, so_far->elo_error)
                          .text);
    return !progress_interrupted();
}

static json_t *as_json(const request *asked, const saddle_game *game,
                       const saddle_standing *standing) {
    static const char *const decisions[] = {NULL, "lower", "upper"};
    json_t *object = json_pack(
        "{ss ss ss si si si si si sf sf sf sf si sb sf}", "game", saddle_game_name(game), "first",
        asked->first, "second", asked->second, "games", games_in(standing), "wins", standing->wins,
        "draws", standing->draws, "losses", standing->losses, "adjudicated", standing->adjudicated,
        "score", standing->score, "mean_payoff", standing->mean_payoff, "elo", standing->elo,
        "elo_error", standing->elo_error, "opening_plies", standing->opening_plies, "complete",
        standing->complete, "seconds", standing->seconds);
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
            phrase_count((uint64_t)games_in(standing), "game", "games").text,
            phrase_duration(standing->seconds).text,
            phrase_count((uint64_t)standing->opening_plies, "ply", "plies").text);
    if (games_in(standing) == 0)
        return;
    fprintf(out, "%s won %d, drew %d and lost %d: %.1f%%", asked->first, standing->wins,
            standing->draws, standing->losses, 100 * standing->score);
    if (!saddle_game_is_win_draw_loss(game))
        fprintf(out, ", with a mean payoff of %+.2f", standing->mean_payoff);
    if (standing->adjudicated)
        fprintf(out, ". Of the draws, %d would not end", standing->adjudicated);
    fprintf(out, ".\nElo: %+.0f +/- %.0f (95%%)%s\n", standing->elo + 0.0, standing->elo_error,
            standing->score == 0 || standing->score == 1
                ? "; after a clean sweep, the true gap may be any wider"
                : "");
    if (!options->sequential)
        return;
    fprintf(out, "Sequential test: the log-likelihood ratio is %.2f, against +/- %.2f. ",
            standing->ratio, standing->ratio_bound);
    bool upper = standing->decision == SADDLE_UPPER_ACCEPTED;
    if (standing->decision)
        fprintf(out, "A lead of %g is accepted over one of %g.\n",
                upper ? options->upper_elo : options->lower_elo,
                upper ? options->lower_elo : options->upper_elo);
    else
        fputs("It is undecided.\n", out);
}

static cli_status run_match(const request *asked, const saddle_input *input, FILE *out) {
    enum { GAMES_FOR_A_TEST = 20000 };
    player_spec specs[2];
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
    };
    saddle_position *position = NULL;
    saddle_standing *standing = NULL;
    saddle_error error;
    cli_status status = thinking_needs_rules(input, "match");
    for (int i = 0; i < 2 && status == CLI_DONE; i++)
        status =
            read_spec(asked, i ? "second" : "first", i ? asked->second : asked->first, specs + i);
    if (status == CLI_DONE && asked->sprt)
        status = read_test(asked->sprt, &options);
    if (status == CLI_DONE)
        status = cli_open_position(asked, input->game, &position);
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
    saddle_standing_free(standing);
    saddle_position_free(position);
    return status;
}

const command match_command = {
    .name = "match",
    .summary = "Play two players against each other, and rate the first.",
    .examples = "  saddle match connect4 --first level=5 --second level=4 --games 200\n"
                "  saddle match my-game.lua --first time=50ms --second random\n"
                "  saddle match othello --first depth=4 --second depth=3 --sprt 0,50 --threads 2\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(FIRST) | OPTION(SECOND) | OPTION(GAMES) |
               OPTION(OPENING) | OPTION(SPRT),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_match,
};
