#include "game/game.h"

#include "base/error.h"
#include "base/platform/yield.h"
#include "text/setting.h"
#include <stdlib.h>

void *saddle_game_allocate(size_t size, const saddle_engine *engine,
                           const saddle_notation *notation) {
    size = size_round_up(size, SADDLE_CACHE_LINE);
    saddle_game *game = calloc(1, size + sizeof(saddle_breakage));
    if (game) {
        game->rules = engine->rules;
        game->engine = engine;
        game->notation = notation;
        game->payoff_denominator = 1;
        game->breakage = (void *)((char *)game + size);
    }
    return game;
}

void saddle_game_free(saddle_game *game) {
    if (game && game->release)
        game->release(game);
    if (game && game->breakage->network)
        game->breakage->free_network(game->breakage->network);
    free(game);
}

void saddle_game_break(const saddle_game *game, const char *kind, const char *cause) {
    game_health sound = GAME_SOUND;
    if (!atomic_compare_exchange_strong(&game->breakage->health, &sound, GAME_BREAKING))
        return;
    game->breakage->kind = kind;
    saddle_error_set(&game->breakage->cause, "%s", cause);
    game->breakage->health = GAME_BROKEN;
}

void saddle_game_fail(const saddle_game *game, const char *cause) {
    saddle_game_break(game, "script-error", cause);
}

saddle_status saddle_game_status(const saddle_game *game, saddle_error *error) {
    game_health health = GAME_SOUND;
    while ((health = game->breakage->health) == GAME_BREAKING)
        thread_yield();
    if (health == GAME_SOUND)
        return SADDLE_OK;
    if (health == GAME_BROKEN)
        return SADDLE_REFUSE(error, "%s", game->breakage->cause.message);
    if (health == GAME_NO_MOVE)
        saddle_error_set(
            error, "%s has no move in a game that is not over; add a pass or end the game there",
            game->name);
    else if (health == GAME_BAD_TURN)
        saddle_error_set(error,
                         "%s gives a turn to none of its players, who are 0 to %d, or to chance "
                         "without declaring it",
                         game->name, rules_players(game->rules) - 1);
    else
        saddle_error_set(error, "%s has a payoff further than %d from zero, which is past its %s",
                         game->name, game_payoff_limit(game, game->rules),
                         game->rules->win_draw_loss ? "win_draw_loss" : "score_limit");
    saddle_error_append(error, ". %s shows where", COMMAND("check"));
    return SADDLE_BAD_INPUT;
}

const char *saddle_game_note(const saddle_game *game) {
    return game->note;
}

saddle_status saddle_game_compiled(const saddle_game *game, bool wait, saddle_error *why) {
    saddle_error unread;
    return game->compiled ? game->compiled(game, wait, why ? why : &unread) : SADDLE_OK;
}

const char *saddle_game_name(const saddle_game *game) {
    return game->name;
}

int saddle_game_player_count(const saddle_game *game) {
    return rules_players(game->rules);
}

const char *saddle_game_player_name(const saddle_game *game, int player) {
    static const char *const numbered[SADDLE_MAX_PLAYERS] = {"Player 1", "Player 2", "Player 3",
                                                             "Player 4", "Player 5", "Player 6",
                                                             "Player 7", "Player 8"};
    if (player < 0 || player >= rules_players(game->rules))
        return NULL;
    return game->notation->players[player] ? game->notation->players[player] : numbered[player];
}

bool saddle_game_is_win_draw_loss(const saddle_game *game) {
    return game->rules->win_draw_loss;
}

int saddle_game_payoff_denominator(const saddle_game *game) {
    return game->payoff_denominator;
}

void saddle_name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    saddle_text text = {.size = SADDLE_MOVE_NAME_SIZE};
    text.buffer = name;
    *name = '\0';
    game->notation->name_move(game, state, move, &text);
}

size_t saddle_state_stride(const saddle_game *game) {
    return size_round_up(game->shape.state_size, SADDLE_STATE_ALIGNMENT);
}

int saddle_customary_win(const saddle_game *game, const void *state, int plies) {
    return game->notation->win_score ? game->notation->win_score(game, state, plies) : 1;
}
