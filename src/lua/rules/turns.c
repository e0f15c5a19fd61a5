#include "lua/rules/turns.h"

#include "game/information/view.h"
#include "lua/sandbox/ordering.h"
#include <string.h>

int saddle_script_read_player(lua_State *lua, const script *loaded) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        lua_Integer number = lua_tointeger(lua, -1);
        return number >= 1 && number <= loaded->players ? (int)number - 1 : -1;
    }
    for (int player = 0; lua_type(lua, -1) == LUA_TSTRING && player < loaded->players; player++)
        if (*loaded->player_names[player] &&
            strcmp(lua_tostring(lua, -1), loaded->player_names[player]) == 0)
            return player;
    return -1;
}

static unsigned read_movers(lua_State *lua, const scripted_game *game) {
    int list = lua_gettop(lua);
    lua_Integer count = saddle_script_list_length(lua, list);
    unsigned movers = 0;
    for (lua_Integer place = 1; place <= count; place++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, place);
        int player = saddle_script_read_player(lua, game->script);
        if (player < 0 || movers >> player & 1)
            hook_error(lua, "must list different players from 1 to %d, but its list has %s%s",
                       game->script->players, saddle_push_text(lua, -1),
                       player < 0 ? "" : " twice");
        movers |= 1U << player;
    }
    if (!movers)
        hook_error(lua, "gave a list of no players; give nil once the game is over");
    if (game->has_met_joint_turn)
        *game->has_met_joint_turn = true;
    else if (game_has_perfect_information(&game->base))
        hook_error(lua, "gave a list of players, which it did in none of the trial games; declare "
                        "properties = {simultaneous = true}");
    return movers;
}

static int read_turn(lua_State *lua, const script *loaded) {
    if (!lua_toboolean(lua, -1))
        return SADDLE_GAME_OVER;
    int player = saddle_script_read_player(lua, loaded);
    if (player >= 0)
        return player;
    if (lua_type(lua, -1) != LUA_TSTRING || strcmp(lua_tostring(lua, -1), "chance") != 0)
        hook_error(lua,
                   "must give a player from 1 to %d, a list of them, \"chance\", or nil once the "
                   "game is over, but gave %s",
                   loaded->players, saddle_push_text(lua, -1));
    if (!loaded->has[HOOK_OUTCOMES])
        hook_error(lua, "gave \"chance\", but there is no function outcomes");
    return SADDLE_CHANCE;
}

void saddle_script_ask_turn(lua_State *lua, const script_call *call, scripted_state *next) {
    saddle_script_call_hook(lua, call, HOOK_TURN, 0, 1);
    next->movers = lua_istable(lua, -1) ? read_movers(lua, call->game) : 0;
    next->turn =
        (int8_t)(next->movers ? __builtin_ctz(next->movers) : read_turn(lua, call->game->script));
}

void saddle_script_push_choices(lua_State *lua, const script_call *call) {
    const scripted_state *state = call->state;
    unsigned movers = scripted_movers(state);
    if (!movers) {
        saddle_script_push_move(lua, call->move);
        return;
    }
    lua_createtable(lua, 0, 0);
    FOR_MOVERS (player, movers) {
        saddle_script_push_move(lua, player == state->turn ? call->move : state->chosen[player]);
        lua_rawseti(lua, -2, player + 1);
    }
}
