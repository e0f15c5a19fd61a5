/* An opponent inside a game's frame loop: it thinks for 2 ms of each frame, on the game's own
 * thread. Here it plays White in breakthrough.c, and random moves stand in for a person's. */
#include <saddle/play.h>
#include <saddle/rules.h>
#include <stdio.h>

typedef struct world {
    saddle_game *game;
    saddle_position *position;
    saddle_opponent *opponent;
    bool is_thinking;
    uint64_t seed;
    saddle_error error;
} world;

static saddle_status update(world *now) {
    if (saddle_position_player(now->position) != 0)
        return saddle_position_play_random(now->position, &now->seed, NULL, &now->error);

    saddle_budget budget = {.size = sizeof budget, .level = 8};
    saddle_status status = SADDLE_OK;
    if (!now->is_thinking)
        status = saddle_think_begin(now->opponent, now->position, &budget, &now->error);
    const saddle_advice *advice = NULL;
    if (status == SADDLE_OK)
        status = saddle_think_continue(now->opponent, 0.002, &advice, &now->error);
    if (!advice)
        return status;
    now->is_thinking = !advice->done;
    return advice->done ? saddle_position_play(now->position, advice->move_name, &now->error)
                        : SADDLE_OK;
}

int main(void) {
    world now = {0};
    saddle_status status = saddle_game_new(&saddle_plugin, &now.game, &now.error);
    if (status == SADDLE_OK)
        status = saddle_position_new(now.game, NULL, NULL, &now.position, &now.error);
    if (status == SADDLE_OK)
        status = saddle_opponent_new(now.game, NULL, &now.opponent, &now.error);

    int frames = 0;
    for (; status == SADDLE_OK && !saddle_position_is_over(now.position); frames++)
        status = update(&now); /* a real game would now draw its frame */

    if (status == SADDLE_OK) {
        char board[256];
        saddle_position_draw(now.position, board, sizeof board);
        printf("%s%s won after %d frames.\n", board,
               saddle_game_player_name(now.game, saddle_position_payoff(now.position, 1) > 0),
               frames);
    } else {
        fprintf(stderr, "%s\n", now.error.message);
    }
    saddle_opponent_free(now.opponent);
    saddle_position_free(now.position);
    saddle_game_free(now.game);
    return status != SADDLE_OK;
}
