#include "request/computer.h"

#include "base/platform/clock.h"
#include "render/board/best_report.h"
#include "request/input.h"

saddle_status saddle_computer_open(computer *player, run *job, bool varies) {
    enum { SHORT_ENOUGH_TO_TYPE = 1000 * 1000 * 1000 };
    const settings *asked = &job->asked;
    *player = (computer){.budget = {.size = sizeof player->budget,
                                    .seconds = asked->seconds,
                                    .depth = asked->depth,
                                    .nodes = asked->nodes,
                                    .level = asked->level},
                         .seed = asked->seed};
    if (varies && !GIVEN(asked, SEED))
        player->seed = (uint64_t)(saddle_clock_now() * 1e9) % SHORT_ENOUGH_TO_TYPE;
    if (GIVEN(asked, DEPTH) && (asked->depth < 1 || asked->depth > SADDLE_MAX_THINKING_DEPTH))
        return RUN_REFUSE(job, "%s must be from 1 to %d here; %s judges a position with no search",
                          SETTING("depth"), SADDLE_MAX_THINKING_DEPTH, COMMAND("eval"));
    saddle_status status = saddle_run_weights(job, asked->weights, &player->weights);
    if (status == SADDLE_OK)
        status = saddle_run_strategy(job, asked->strategy, &player->strategy);
    if (status == SADDLE_OK)
        status = saddle_store_session_open(&player->book, job, true);
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = asked->memory,
                                       .threads = asked->threads,
                                       .seed = player->seed,
                                       .weights = player->weights,
                                       .store = player->book.store,
                                       .strategy = player->strategy};
    if (status == SADDLE_OK)
        status = saddle_opponent_new(job->game, &options, &player->opponent, &job->error);
    return status;
}

saddle_status saddle_computer_think(computer *player, const saddle_position *position,
                                    const saddle_budget *budget, const saddle_advice **advice) {
    const double slice = 0.05;
    run *job = player->book.job;
    saddle_status status = saddle_think_begin(player->opponent, position, budget, &job->error);
    while (status == SADDLE_OK) {
        if (saddle_run_is_stopped(job))
            saddle_opponent_stop(player->opponent);
        status = saddle_think_continue(player->opponent, slice, advice, &job->error);
        if (status != SADDLE_OK || (*advice)->done)
            break;
        saddle_run_progress(job, (*advice)->seconds,
                            saddle_best_report_progress(job->game, *advice));
    }
    return status;
}

saddle_status saddle_computer_close(computer *player, saddle_status status) {
    saddle_opponent_free(player->opponent);
    saddle_weights_free(player->weights);
    saddle_strategy_free(player->strategy);
    return saddle_store_session_close(&player->book, status);
}
