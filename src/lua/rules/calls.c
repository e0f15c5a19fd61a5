#include "lua/rules/calls.h"

#include "lua/rules/move_names.h"
#include "lua/rules/transition.h"
#include <string.h>

typedef struct quiet_call {
    script_call call; /* first, so that a job can take the whole for it */
    lua_CFunction job;
} quiet_call;

static int quiet_job(lua_State *lua) {
    sandbox_of(lua)->output = NULL;
    return ((const quiet_call *)lua_touserdata(lua, 1))->job(lua);
}

static bool run_quietly(script_call call, lua_CFunction job, void *result) {
    quiet_call quiet = {call, job};
    quiet.call.result = result;
    return saddle_script_run(call.game->script, quiet_job, &quiet, UNCHECKED, NULL, NULL) ==
           SADDLE_OK;
}

static void add_name(script_call call, saddle_text *text) {
    if (!run_quietly(call, saddle_script_name_job, text) &&
        !run_quietly(call, saddle_script_plain_name_job, text))
        saddle_text_add(text, "?");
}

/* `states` has room for two. */
static void add_trail(const script_call *failed, unsigned char *states, saddle_text *text) {
    const unsigned char *at = failed->state->bytes + failed->state->length;
    const unsigned char *end = at + failed->state->trail_length;
    if (at == end) {
        saddle_text_add(text, failed->state->trail_is_cut ? "at or after the board that was given"
                                                          : "at the start");
        return;
    }
    saddle_text_add(text, "after the moves \"");
    script_call call = {.game = failed->game};
    void *next = states;
    bool goes_on = run_quietly(call, saddle_script_start_job, next);
    for (size_t ply = 1; goes_on && at < end && text->length < text->size; ply++) {
        uint64_t move = 0;
        at = saddle_unpack_number(at, &move);
        call.move = (saddle_move)move;
        call.state = next;
        next = states + ply % 2 * saddle_state_stride(&failed->game->base);
        add_name(call, text);
        saddle_text_add(text, "%s", at < end ? " " : "");
        goes_on = at == end || run_quietly(call, saddle_script_play_job, next);
    }
    saddle_text_add(text, "%s\"", at < end ? "..." : failed->state->trail_is_cut ? " ..." : "");
}

/* Adds the moves that led to the error. They are played again, since a name depends on the
 * position. */
static void append_trail(const script_call *failed, saddle_error *error) {
    unsigned char *states = malloc(2 * saddle_state_stride(&failed->game->base));
    if (!states)
        return;
    char buffer[sizeof error->message / 2] = "";
    saddle_text text = {.buffer = buffer, .size = sizeof buffer};
    add_trail(failed, states, &text);
    free(states);
    if (failed->has_move) {
        saddle_text_add(&text, ", on the move ");
        add_name(*failed, &text);
    }
    saddle_error_append(error, " (%s%s)", buffer, text.length < text.size ? "" : "...");
    saddle_script_sanitise(error->message);
}

bool saddle_script_call(script_call *call, lua_CFunction job, job_mode mode) {
    const saddle_game *game = &call->game->base;
    const char *kind = "script-error";
    saddle_error error;
    if (game->breakage->is_overdue && game->breakage->is_overdue(game->breakage->checker))
        saddle_game_break(game, kind, "the check was stopped");
    /* A state of no length is what a call that failed has left. */
    if (game_is_broken(game) || (call->state && call->state->length == 0))
        return false;
    if (saddle_script_run(call->game->script, job, call, mode, &kind, &error) == SADDLE_OK)
        return true;
    if (call->state && !game->breakage->checking && strcmp(kind, FAULT_OUTSIDE_STATE) != 0)
        append_trail(call, &error);
    saddle_game_break(game, kind, error.message);
    return false;
}
