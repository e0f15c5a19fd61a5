#include "batch.h"
#include "board.h"
#include "options.h"
#include "progress.h"
#include "thinking.h"
#include <math.h>
#include <string.h>

typedef struct best_job {
    batch_job base;
    thinker player;
    saddle_budget budget;
    uint64_t seed;
    const saddle_position *position;
    const saddle_advice *advice;
} best_job;

static saddle_status find_move(batch_job *base, const saddle_position *position, bool *complete,
                               saddle_error *error) {
    best_job *job = (best_job *)base;
    job->position = position;
    saddle_status status =
        thinking_run(job->player.opponent, position, &job->budget, &job->advice, error);
    *complete = !ending_is_asked();
    return status;
}

static json_t *as_json(const batch_job *base, json_t *object) {
    const best_job *job = (const best_job *)base;
    const saddle_advice *advice = job->advice;
    bool is_whole = advice->score == nearbyint(advice->score);
    object = board_json(object, base->game, job->position);
    object = json_with(object, "best_move", json_pack("s?", advice->move_name));
    object =
        json_with(object, "score",
                  is_whole ? json_integer((json_int_t)advice->score) : json_real(advice->score));
    object = json_with(object, "estimated", json_boolean(advice->estimated));
    object = json_with(object, "proven", json_boolean(advice->proven));
    if (advice->plies >= 0)
        object = json_with(object, "plies", json_integer(advice->plies));
    object = json_with(object, "line", board_moves_json(advice->line, advice->line_length));
    object = json_with(object, "depth", json_integer(advice->depth));
    object = json_with(object, "method", json_string(advice->method));
    object = json_with(object, "nodes", json_integer((json_int_t)advice->nodes));
    if (job->seed <= INT64_MAX)
        object = json_with(object, "seed", json_integer((json_int_t)job->seed));
    return json_with(object, "seconds", json_real(advice->seconds));
}

static void print_brief(const batch_job *base, FILE *out) {
    const saddle_advice *advice = ((const best_job *)base)->advice;
    fprintf(out, " %s %s\n", advice->move_name ? advice->move_name : "-",
            thinking_score(advice).text);
}

static cli_status print_advice(const batch_job *base, FILE *out) {
    const best_job *job = (const best_job *)base;
    const saddle_advice *advice = job->advice;
    cli_status status = board_print(out, base->game, job->position, true);
    if (status != CLI_DONE)
        return status;
    if (!advice->move_name) {
        board_print_ending(out, base->game, job->position);
        return CLI_DONE;
    }
    const char *mover = board_mover(base->game, job->position);
    fprintf(out, "%s to move.\nBest move: %s\n", mover, advice->move_name);
    fprintf(out, "Outlook for %s: %s%s\n", mover, thinking_outlook(advice).text,
            advice->estimated && saddle_game_is_win_draw_loss(base->game)
                ? ", where a win is +1 and a loss -1"
                : "");
    if (advice->line_length > 1)
        board_print_moves(out, "Line:", advice->line, advice->line_length);
    phrase way = strcmp(advice->method, "book") == 0
                     ? phrase_of("%s by the book", advice->proven ? "Proven" : "Shown to win")
                     : phrase_of("Searched by %s to depth %d", advice->method, advice->depth);
    fprintf(out, "%s in %s (%s).\n", way.text, phrase_duration(advice->seconds).text,
            phrase_count(advice->nodes, "node", "nodes").text);
    return CLI_DONE;
}

static cli_status run_best(const request *asked, const saddle_input *input, FILE *out) {
    best_job job = {
        .base = {asked, input->game, 0, find_move, as_json, print_brief, print_advice, NULL},
        .seed = thinking_seed(asked, ASKED_FOR(asked, LEVEL))};
    cli_status status = thinking_needs_rules(input, "best");
    if (status == CLI_DONE)
        status = thinking_budget(asked, &job.budget);
    if (status == CLI_DONE)
        status = thinking_open(asked, input->game, job.seed, &job.player);
    if (status == CLI_DONE)
        status = batch_run(&job.base, out);
    return thinking_close(asked, &job.player, status);
}

const command best_command = {
    .name = "best",
    .summary = "Find a good move within a time, a depth, a count of nodes or a level.",
    .about = ABOUT_BOARDS
    "With no limit, it thinks for a second. The move is no proof: 'saddle solve' gives that.",
    .examples = "  saddle best connect4 --position 4455 --time 100ms\n"
                "  saddle best othello --moves F5 --depth 8 --json\n"
                "  saddle best connect4:6x5 --store 6x5.db\n"
                "  saddle best my-game.lua --level 3\n",
    .options = GAME_OPTIONS | OPTION(AS) | BUDGET_OPTIONS | OPTION(BATCH),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_best,
};
