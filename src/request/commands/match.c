#include "render/board/match_report.h"
#include "request/commands/commands.h"
#include "request/files/overwrite.h"
#include "request/files/pgn_file.h"
#include "request/input.h"
#include "text/quantity.h"
#include <stdlib.h>
#include <strings.h>

typedef struct player_spec {
    saddle_contestant contestant;
    saddle_budget budget;
    const char *weights_path, *strategy_path;
    saddle_weights *weights;
    char *text; /* which the budget points into */
} player_spec;

/* Such as 2s+20ms. */
static bool read_clock(char *text, saddle_budget *budget) {
    char *increment = strchr(text, '+');
    if (increment)
        *increment++ = '\0';
    return saddle_parse_duration(text, &budget->clock) &&
           (!increment || strcmp(increment, "0") == 0 ||
            saddle_parse_duration(increment, &budget->increment));
}

static bool read_setting(player_spec *spec, const char *name, char *value) {
    if (!value)
        return (spec->contestant.random = strcasecmp(name, "random") == 0);
    if (strcasecmp(name, "weights") == 0)
        return *(spec->weights_path = value);
    if (strcasecmp(name, "strategy") == 0)
        return *(spec->strategy_path = value);
    if (strcasecmp(name, "without") == 0)
        return *(spec->budget.without = value);
    if (strcasecmp(name, "clock") == 0)
        return read_clock(value, &spec->budget);
    if (strcasecmp(name, "level") == 0)
        return saddle_parse_integer(value, 1, SADDLE_MAX_LEVEL, &spec->budget.level);
    if (strcasecmp(name, "depth") == 0)
        return saddle_parse_integer(value, 1, SADDLE_MAX_THINKING_DEPTH, &spec->budget.depth);
    if (strcasecmp(name, "nodes") == 0)
        return saddle_parse_count(value, &spec->budget.nodes);
    return strcasecmp(name, "time") == 0 && saddle_parse_duration(value, &spec->budget.seconds);
}

static saddle_status read_spec(run *job, const char *option, const char *text, player_spec *spec) {
    static const char forms[] =
        "random, or any of level=1..10, depth=1..1000, nodes=N, time=100ms, clock=2s+20ms, "
        "without=TECHNIQUE, weights=FILE and strategy=FILE, with commas between";
    *spec = (player_spec){.contestant = {.size = sizeof spec->contestant, .budget = &spec->budget},
                          .budget = {.size = sizeof spec->budget, .seconds = job->asked.seconds}};
    if (!text)
        return RUN_REFUSE(job, "match needs %s: %s", SETTING(option), forms);
    char *copy = spec->text = strdup(text);
    if (!copy)
        return SADDLE_OUT_OF_MEMORY(&job->error);
    bool understood = true;
    int count = 0;
    char *rest = NULL;
    for (char *name = strtok_r(copy, ",", &rest); name;
         name = strtok_r(NULL, ",", &rest), count++) {
        name += strspn(name, " ");
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        understood &= read_setting(spec, name, value);
    }
    if (!understood || count == 0 || (spec->contestant.random && count > 1))
        return RUN_REFUSE(job, "%s must be %s, not '%s'", SETTING(option), forms, text);
    saddle_status status = saddle_run_weights(job, spec->weights_path, &spec->weights);
    spec->contestant.weights = spec->weights;
    if (status == SADDLE_OK)
        status = saddle_spare_input(job, spec->strategy_path, "the strategy");
    if (status == SADDLE_OK)
        status = saddle_run_strategy(job, spec->strategy_path, &spec->contestant.strategy);
    return status == SADDLE_OK ? saddle_spare_input(job, spec->weights_path, "the weights")
                               : status;
}

static saddle_status read_sprt(run *job, saddle_match_options *options) {
    const char *text = job->asked.sprt;
    int length = (int)strcspn(text, ",");
    options->sequential = true;
    if (text[length] &&
        saddle_parse_real(saddle_phrase("%.*s", length, text).text, &options->lower_elo) &&
        saddle_parse_real(text + length + 1, &options->upper_elo))
        return SADDLE_OK;
    return RUN_REFUSE(job, "%s must be two leads in Elo, such as 0,10, not '%s'", SETTING("sprt"),
                      text);
}

typedef struct match_task {
    run *job;
    pgn_file records;
} match_task;

static void record_game(void *context, const saddle_position *end, int number, int seat) {
    match_task *task = context;
    const char *players[] = {task->job->asked.first, task->job->asked.second};
    saddle_pgn_tags tags = {.size = sizeof tags,
                            .round = number,
                            .event = "saddle match",
                            .white = players[seat],
                            .black = players[!seat]};
    saddle_pgn_file_put(&task->records, end, &tags, false);
}

static bool on_progress(void *context, const saddle_standing *so_far) {
    const match_task *task = context;
    return task->records.status == SADDLE_OK &&
           saddle_run_progress(task->job, so_far->seconds, saddle_match_report_progress(so_far));
}

static saddle_status match(run *job) {
    enum { GAMES_FOR_A_TEST = 20000 };
    const settings *asked = &job->asked;
    player_spec specs[2] = {0};
    match_task task = {.job = job};
    saddle_match_options options = {
        .size = sizeof options,
        .first = &specs[0].contestant,
        .second = &specs[1].contestant,
        .games = asked->games || !asked->sprt ? asked->games : GAMES_FOR_A_TEST,
        .fix_opening_plies = GIVEN(asked, OPENING),
        .opening_plies = asked->opening,
        .seed = asked->seed,
        .threads = asked->threads,
        .memory = asked->memory,
        .on_progress = on_progress,
        .on_game = asked->pgn ? record_game : NULL,
        .context = &task,
    };
    saddle_position *position = NULL;
    saddle_standing *standing = NULL;
    saddle_status status = read_spec(job, "first", asked->first, specs);
    if (status == SADDLE_OK)
        status = read_spec(job, "second", asked->second, specs + 1);
    if (status == SADDLE_OK && asked->sprt)
        status = read_sprt(job, &options);
    if (status == SADDLE_OK)
        status = saddle_run_position(job, &position);
    if (status == SADDLE_OK)
        status = saddle_pgn_file_open(&task.records, job, position);
    saddle_run_begin_stoppable(job);
    if (status == SADDLE_OK)
        status = saddle_match(position, &options, &standing, &job->error);
    match_report report = {job->game, asked->first, asked->second, standing, &options};
    WRITE_REPORT(job, status, match, &report);
    run_note_completeness(job, standing && standing->complete);
    status = saddle_pgn_file_close(&task.records, status);
    saddle_standing_free(standing);
    for (int i = 0; i < 2; i++) {
        saddle_weights_free(specs[i].weights);
        saddle_strategy_free(specs[i].contestant.strategy);
        free(specs[i].text);
    }
    saddle_position_free(position);
    return status;
}

const command saddle_match_command = {
    .about = {"match", "Play two players against each other, and rate the first.", true},
    .options = BOARD_OPTIONS | RESULT_OPTIONS | OPTION(FIRST) | OPTION(SECOND) | OPTION(GAMES) |
               OPTION(OPENING) | OPTION(SPRT) | OPTION(PGN),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .needs_rules = true,
    .times_each_move = true,
    .carry_out = match,
};
