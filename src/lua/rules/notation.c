/* A script's moves, boards, endings and states as text. */
#include "base/error.h"
#include "game/notation/movetext.h"
#include "game/notation/named_moves.h"
#include "lua/rules/calls.h"
#include "lua/rules/move_names.h"
#include "lua/rules/transition.h"
#include "lua/state/showing.h"
#include <string.h>

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    script_call call = call_on(game, state, name);
    call.move = move;
    if (!saddle_script_call(&call, saddle_script_name_job, UNCHECKED))
        saddle_text_add(name, "?");
}

static int draw_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    if (!call->game->script->has[HOOK_DRAW]) {
        saddle_script_show_value(lua, STATE, call->result);
        return 0;
    }
    saddle_script_call_hook(lua, call, HOOK_DRAW, 0, 1);
    saddle_script_take_drawing(lua, call->result);
    return 0;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    script_call call = call_on(game, state, drawing);
    saddle_script_call(&call, draw_job, UNCHECKED);
}

static int write_board_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    saddle_script_call_hook(lua, call, HOOK_WRITE_BOARD, 0, 1);
    saddle_text_add(call->result, "%s", saddle_script_text_given(lua));
    return 0;
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    script_call call = call_on(game, state, text);
    saddle_script_call(&call, write_board_job, UNCHECKED);
}

/* The words are kept, since they must last as long as the game. */
static int ending_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    saddle_script_call_hook(lua, call, HOOK_ENDING, 0, 1);
    if (!lua_toboolean(lua, -1))
        return 0;
    char words[SCRIPT_NAME_SIZE];
    if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) >= sizeof words)
        hook_error(lua, "must return nil, or a string of under %d bytes", (int)sizeof words);
    snprintf(words, sizeof words, "%s", lua_tostring(lua, -1));
    saddle_script_sanitise(words);
    script *loaded = call->game->script;
    mutex_lock(&loaded->dictionary_lock);
    uint32_t number =
        saddle_dictionary_number(&loaded->endings, (unsigned char *)words, strlen(words) + 1);
    const char *kept =
        number ? (const char *)saddle_dictionary_bytes(&loaded->endings, number) : NULL;
    mutex_unlock(&loaded->dictionary_lock);
    if (!kept)
        script_error(lua, "out of memory");
    *(const char **)call->result = *kept ? kept : NULL;
    return 0;
}

static const char *ending(const saddle_game *game, const void *state) {
    const char *words = NULL;
    script_call call = call_on(game, state, (void *)&words);
    saddle_script_call(&call, ending_job, UNCHECKED);
    return words;
}

typedef struct board_call {
    script_call call; /* first, so that a job can take the whole for it */
    const char *line;
    size_t taken;
    saddle_reading reading;
    saddle_error *error;
} board_call;

/* The script gives the state and the rest of the line; or nil, perhaps with a message. */
static int read_board_job(lua_State *lua) {
    board_call *board = lua_touserdata(lua, 1);
    size_t length = strcspn(board->line, "\r\n");
    push_hook(lua, HOOK_READ_BOARD);
    lua_pushlstring(lua, board->line, length);
    lua_call(lua, 1, 2);
    size_t left = 0;
    const char *rest = lua_type(lua, 3) == LUA_TSTRING ? lua_tolstring(lua, 3, &left) : NULL;
    note_answer(lua, &left, sizeof left);
    if (!lua_toboolean(lua, STATE)) {
        board->reading = rest ? SADDLE_READ_REFUSED : SADDLE_READ_UNKNOWN;
        if (rest)
            saddle_error_set(board->error, "%s", rest);
        return 0;
    }
    if (!lua_isnil(lua, 3) &&
        (!rest || left >= length || memcmp(rest, board->line + length - left, left) != 0))
        hook_error(lua, "must give, if anything after the state, the rest of its text");
    board->reading = SADDLE_READ_OK;
    board->taken = length - left;
    /* It is copied, as the start is, since the script may have kept it. */
    unsigned char *bytes = interpreter_of(lua)->bytes;
    lua_settop(lua, STATE);
    saddle_script_pack(lua, PACK_STATE, bytes, board->call.game->capacity, "a state");
    saddle_unpack(lua, bytes);
    return saddle_script_take_state(lua, &board->call);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *text, void *state,
                                 saddle_error *error) {
    *(scripted_state *)state = (scripted_state){.turn = SADDLE_GAME_OVER, .trail_is_cut = true};
    board_call board = {call_on(game, NULL, state), skip_spaces(text->text), .error = error};
    if (!*board.line || !saddle_script_call(&board.call, read_board_job, CHECKED))
        return SADDLE_READ_UNKNOWN;
    text->length = (size_t)(board.line - text->text) + board.taken;
    text->player = int_max(0, game->rules->turn(game, state));
    return board.reading;
}

void saddle_script_set_notation(scripted_game *game) {
    game->notation = (saddle_notation){
        .name_move = name_move, .read_move = saddle_read_named_move, .draw = draw};
    game->rules.ending = game->script->has[HOOK_ENDING] ? ending : NULL;
    if (game->script->has[HOOK_READ_BOARD]) {
        game->notation.read_board = read_board;
        game->notation.write_board = write_board;
    }
    for (int player = 0; player < game->script->players; player++)
        if (*game->script->player_names[player])
            game->notation.players[player] = game->script->player_names[player];
}
