#include "thinking.h"

#include "progress.h"
#include <math.h>
#include <time.h>

cli_status thinking_needs_rules(const saddle_input *input, const char *command_name) {
    if (input->game)
        return CLI_DONE;
    return cli_complain(CLI_BAD_INPUT,
                        "%s takes a game with turns and rules; for a %s, use 'saddle solve'",
                        command_name, input->tree ? "tree" : "table of payoffs");
}

cli_status thinking_budget(const request *asked, saddle_budget *budget) {
    *budget = (saddle_budget){.size = sizeof *budget,
                              .seconds = asked->seconds,
                              .depth = asked->depth,
                              .nodes = asked->nodes,
                              .level = asked->level};
    if (ASKED_FOR(asked, DEPTH) && (asked->depth < 1 || asked->depth > SADDLE_MAX_THINKING_DEPTH))
        return cli_complain(CLI_BAD_INPUT,
                            "--depth must be from 1 to %d here; 'saddle eval' judges "
                            "a position with no search",
                            SADDLE_MAX_THINKING_DEPTH);
    return CLI_DONE;
}

uint64_t thinking_seed(const request *asked, bool vary) {
    enum { SHORT_ENOUGH_TO_TYPE = 1000 * 1000 * 1000 };
    struct timespec now = {0};
    if (ASKED_FOR(asked, SEED) || !vary || !timespec_get(&now, TIME_UTC))
        return asked->seed;
    return (uint64_t)(now.tv_sec ^ now.tv_nsec) % SHORT_ENOUGH_TO_TYPE;
}

cli_status thinking_open(const request *asked, const saddle_game *game, uint64_t seed,
                         thinker *made) {
    cli_status status = cli_read_weights(asked->weights, game, &made->weights);
    if (status == CLI_DONE)
        status = keeping_open(asked, game, true, &made->book);
    if (status != CLI_DONE)
        return status;
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = asked->memory,
                                       .threads = asked->threads,
                                       .seed = seed,
                                       .weights = made->weights,
                                       .store = made->book.store};
    saddle_error error;
    return cli_check(saddle_opponent_new(game, &options, &made->opponent, &error), NULL, &error);
}

cli_status thinking_close(const request *asked, thinker *made, cli_status status) {
    saddle_opponent_free(made->opponent);
    saddle_weights_free(made->weights);
    return keeping_close(asked, &made->book, status);
}

saddle_status thinking_run(saddle_opponent *opponent, const saddle_position *position,
                           const saddle_budget *budget, const saddle_advice **advice,
                           saddle_error *error) {
    const double slice = 0.05;
    saddle_status status = saddle_think_begin(opponent, position, budget, error);
    while (status == SADDLE_OK) {
        if (ending_is_asked())
            saddle_opponent_stop(opponent);
        status = saddle_think_continue(opponent, slice, advice, error);
        if (status != SADDLE_OK || (*advice)->done)
            break;
        if (progress_due((*advice)->seconds))
            progress_show_search((*advice)->seconds, (*advice)->nodes,
                                 phrase_of("depth %d: %s, %s", (*advice)->depth,
                                           (*advice)->move_name, thinking_outlook(*advice).text)
                                     .text);
    }
    progress_clear();
    return status;
}

phrase thinking_score(const saddle_advice *advice) {
    if (!advice->estimated && advice->score == nearbyint(advice->score))
        return phrase_of("%d", (int)advice->score);
    return phrase_of("%+.3f", advice->score + 0.0);
}

phrase thinking_outlook(const saddle_advice *advice) {
    if (advice->plies >= 0)
        return phrase_of("a forced %s in %s", advice->score > 0 ? "win" : "loss",
                         phrase_count((uint64_t)advice->plies, "ply", "plies").text);
    return phrase_of(advice->estimated ? "an estimate of %s" : "%s, seen to the end",
                     thinking_score(advice).text);
}
