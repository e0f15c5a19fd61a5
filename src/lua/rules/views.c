/* What a script says that each player sees. */
#include "lua/rules/calls.h"
#include "lua/state/showing.h"

/* The call's move is the player. */
static script_call *push_view(lua_State *lua) {
    script_call *call = begin_call(lua);
    lua_pushinteger(lua, (lua_Integer)call->move + 1);
    saddle_script_call_hook(lua, call, HOOK_VIEW, 1, 1);
    return call;
}

static int view_job(lua_State *lua) {
    script_call *call = push_view(lua);
    call->count = lua_isnil(lua, -1) ? 0
                                     : (int)saddle_script_pack(lua, PACK_VIEW, call->result,
                                                               MOST_STATE_BYTES, "a view");
    return 0;
}

static size_t view(const saddle_game *game, const void *state, int player, char *bytes) {
    script_call call = call_on(game, state, bytes);
    call.move = (saddle_move)player;
    return saddle_script_call(&call, view_job, CHECKED) ? (size_t)call.count : 0;
}

/* The script's `draw_view` gets only the view, so it cannot give anything away. */
static int draw_view_job(lua_State *lua) {
    const script_call *call = push_view(lua);
    if (!call->game->script->has[HOOK_DRAW_VIEW]) {
        if (!lua_isnil(lua, -1))
            saddle_script_show_value(lua, -1, call->result);
        return 0;
    }
    push_hook(lua, HOOK_DRAW_VIEW);
    lua_pushvalue(lua, -2);
    lua_pushinteger(lua, (lua_Integer)call->move + 1);
    lua_call(lua, 2, 1);
    saddle_script_take_drawing(lua, call->result);
    return 0;
}

static void draw_view(const saddle_game *game, const void *state, int player,
                      saddle_text *drawing) {
    script_call call = call_on(game, state, drawing);
    call.move = (saddle_move)player;
    saddle_script_call(&call, draw_view_job, UNCHECKED);
}

void saddle_script_set_views(scripted_game *game) {
    if (!game->script->has[HOOK_VIEW])
        return;
    game->rules.view = view;
    game->notation.draw_view = draw_view;
}
