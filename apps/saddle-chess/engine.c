#include "engine.h"

#include "protocol.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool succeeds(saddle_status status, const saddle_error *error) {
    if (status != SADDLE_OK)
        say("info string %s", error->message);
    return status == SADDLE_OK;
}

static void forget_position(engine *state) {
    saddle_position_free(state->position);
    state->position = NULL;
}

void engine_new_game(engine *state) {
    saddle_opponent_free(state->opponent);
    state->opponent = NULL;
}

static void forget_game(engine *state) {
    forget_position(state);
    engine_new_game(state);
    saddle_game_free(state->game);
    state->game = NULL;
}

static bool has_game(engine *state) {
    saddle_error error;
    const char *name = state->options.values[OPTION_CHESS_960] ? "chess:uci960" : "chess:uci";
    return state->game || succeeds(saddle_game_new_builtin(name, &state->game, &error), &error);
}

/* At full skill the play can be repeated; below it, the mistakes should vary. */
static bool has_opponent(engine *state) {
    const int *values = state->options.values;
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = (size_t)values[OPTION_HASH] << 20,
                                       .threads = values[OPTION_THREADS],
                                       .seed = values[OPTION_SKILL_LEVEL] < FULL_SKILL
                                                   ? (uint64_t)time(NULL) + (uint64_t)clock()
                                                   : 0};
    saddle_error error;
    if (state->opponent || !has_game(state) ||
        succeeds(saddle_opponent_new(state->game, &options, &state->opponent, &error), &error))
        return state->opponent;
    /* To have no move would forfeit the game. */
    options.memory = (size_t)options_default().values[OPTION_HASH] << 20;
    say("info string going on with the default Hash");
    return succeeds(saddle_opponent_new(state->game, &options, &state->opponent, &error), &error);
}

/* After a position that cannot be read there is none, since a move for any other would be wrong. */
static bool has_position(engine *state) {
    saddle_error error;
    if (state->position || !has_game(state))
        return state->position;
    saddle_status status =
        saddle_position_new(state->game, state->board, NULL, &state->position, &error);
    if (status == SADDLE_OK && state->moves)
        status = saddle_position_play(state->position, state->moves, &error);
    if (!succeeds(status, &error))
        forget_position(state);
    return state->position;
}

void engine_get_ready(engine *state) {
    has_opponent(state);
    say("readyok");
}

void engine_set_option(engine *state, char *text) {
    option_values before = state->options;
    option_id changed = options_change(&state->options, text);
    if (changed == OPTION_COUNT ||
        (changed != OPTION_CLEAR_HASH && before.values[changed] == state->options.values[changed]))
        return;
    if (changed == OPTION_CHESS_960)
        forget_game(state);
    else if (changed == OPTION_HASH || changed == OPTION_THREADS || changed == OPTION_SKILL_LEVEL ||
             changed == OPTION_CLEAR_HASH)
        engine_new_game(state);
}

void engine_set_position(engine *state, char *text) {
    forget_position(state);
    free(state->board);
    state->board = strdup(text);
    if (!state->board) {
        say("info string out of memory");
        exit(EXIT_FAILURE);
    }
    state->moves = split_at(state->board, "moves");
    has_position(state);
}

search *engine_go(engine *state, char *text) {
    if (!has_position(state) || !has_opponent(state))
        return NULL;
    return search_new(state->opponent, state->position,
                      go_limits_read(text, state->position, &state->options));
}

void engine_draw(engine *state) {
    char drawing[1024];
    if (has_position(state) && saddle_position_draw(state->position, drawing, sizeof drawing))
        say("%s", drawing);
}

void engine_release(engine *state) {
    forget_game(state);
    free(state->board);
}
