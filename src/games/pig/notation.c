#include "game/notation/movetext.h"
#include "game/notation/named_moves.h"
#include "games/board/turn.h"
#include "games/pig/pig.h"

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    if (move <= PIG_FACES)
        saddle_text_add(name, "%u", move);
    else
        saddle_text_add(name, "%s", move == PIG_ROLL ? "roll" : "hold");
}

static void write_stake(const saddle_game *game, const pig_state *now, int player, const char *gap,
                        saddle_text *text) {
    if (player == now->player && now->banked[player] < pig_goal(game))
        saddle_text_add(text, "%sand %d this turn%s", gap, now->at_stake,
                        now->rolling ? ", rolling" : "");
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const pig_state *now = state;
    for (int player = 0; player < 2; player++) {
        saddle_text_add(drawing, "  %-6s %4d", game->notation->players[player],
                        now->banked[player]);
        write_stake(game, now, player, "  ", drawing);
        saddle_text_add(drawing, "\n");
    }
}

static void sketch(const saddle_game *game, const void *state, saddle_text *text) {
    (void)game;
    const pig_state *now = state;
    saddle_text_add(text, "%d:%d +%d", now->banked[0], now->banked[1], now->at_stake);
}

/* Steps past a word or a phrase, if it comes next. */
static bool take(const char **at, const char *words) {
    const char *next = skip_separators(*at);
    size_t length = mark_at(next, words);
    *at = length ? next + length : *at;
    return length > 0;
}

static bool take_number(const char **at, int *number) {
    const char *next = skip_spaces(*at);
    size_t digits = saddle_read_number(next, number);
    *at = digits ? next + digits : *at;
    return digits > 0;
}

/* The mover's line says what is at stake, and a finished game has a winner instead. */
static bool read_scores(const saddle_game *game, const char **at, pig_state *now, int *movers) {
    for (int player = 0; player < 2; player++) {
        if (!take(at, game->notation->players[player]) || !take_number(at, now->banked + player))
            return false;
        bool moves = take(at, "and");
        if (moves && !(take_number(at, &now->at_stake) && take(at, "this turn")))
            return false;
        now->rolling |= moves && take(at, "rolling");
        if (moves || now->banked[player] >= pig_goal(game)) {
            now->player = player;
            ++*movers;
        }
    }
    return true;
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    const char *at = board->text;
    if (!mark_at(skip_spaces(at), game->notation->players[0]))
        return SADDLE_READ_UNKNOWN;
    pig_state *now = memset(state, 0, sizeof *now);
    int movers = 0;
    if (!read_scores(game, &at, now, &movers) || movers != 1) {
        saddle_error_set(error,
                         "a board is both scores, with what is at stake after the mover's, as in "
                         "'First 20 and 6 this turn, Second 31'");
        board->unfinished = movers < 2 && !*skip_spaces(at);
        return SADDLE_READ_REFUSED;
    }
    int left = pig_goal(game) - now->banked[now->player];
    bool is_over = left <= 0;
    if (is_over ? left <= -PIG_FACES || now->at_stake || now->rolling : now->at_stake >= left)
        return SADDLE_REFUSE_READING(error, "the game would have ended on reaching %d",
                                     pig_goal(game));
    board->length = (size_t)(at - board->text);
    board->player = now->player ^ is_over;
    turn_reader turn = {{now->rolling ? "Chance" : "First", now->rolling ? "" : "Second"},
                        .player = now->rolling ? 0 : board->player};
    return saddle_turn_read(&turn, board, error) ? SADDLE_READ_OK : SADDLE_READ_REFUSED;
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    const pig_state *now = state;
    for (int player = 0; player < 2; player++) {
        saddle_text_add(text, "%s%s %d", player ? ", " : "", game->notation->players[player],
                        now->banked[player]);
        write_stake(game, now, player, " ", text);
    }
}

const saddle_notation saddle_pig_notation = {
    .players = {"First", "Second"},
    .move_form = "roll or hold, or after a roll the face of the die",
    .name_move = name_move,
    .read_move = saddle_read_named_move,
    .draw = draw,
    .sketch = sketch,
    .read_board = read_board,
    .write_board = write_board,
};
