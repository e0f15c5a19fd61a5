#include "games/board/turn.h"
#include "games/kalah/kalah.h"
#include <ctype.h>

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    saddle_text_add(name, "%d", (int)move + 1);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    if (!isdigit((unsigned char)*text))
        return SADDLE_READ_UNKNOWN;
    *length = 1;
    int hole = *text - '1';
    if (hole < 0 || hole >= kalah_of(game)->holes)
        return SADDLE_REFUSE_READING(error, "the holes are numbered from 1 to %d",
                                     kalah_of(game)->holes);
    if (((const kalah_state *)state)->own[hole] == 0)
        return SADDLE_REFUSE_READING(error, "that hole is empty");
    *move = (saddle_move)hole;
    return SADDLE_READ_OK;
}

/* Sowing runs anticlockwise: South's holes from left to right, then North's from right to left. */
static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const kalah_state *now = state;
    kalah_side south = now->own[KALAH_PLAYER] ? now->other : now->own;
    kalah_side north = now->own[KALAH_PLAYER] ? now->own : now->other;
    int holes = kalah_of(game)->holes;
    saddle_text_add(drawing, "  North ");
    for (int hole = holes; hole > 0; hole--)
        saddle_text_add(drawing, " %3d ", hole);
    saddle_text_add(drawing, "\n  [%3d] ", north[KALAH_STORE]);
    for (int hole = holes - 1; hole >= 0; hole--)
        saddle_text_add(drawing, "(%3d)", north[hole]);
    saddle_text_add(drawing, "\n        ");
    for (int hole = 0; hole < holes; hole++)
        saddle_text_add(drawing, "(%3d)", south[hole]);
    saddle_text_add(drawing, " [%3d]\n        ", south[KALAH_STORE]);
    for (int hole = 1; hole <= holes; hole++)
        saddle_text_add(drawing, " %3d ", hole);
    saddle_text_add(drawing, " South\n");
    saddle_turn_draw(game, state, drawing);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    const kalah_state *now = state;
    for (int player = 0; player < 2; player++) {
        kalah_side side = now->own[KALAH_PLAYER] == player ? now->own : now->other;
        for (int hole = 0; hole < kalah_of(game)->holes; hole++)
            saddle_text_add(text, "%d,", side[hole]);
        saddle_text_add(text, "%d%s", side[KALAH_STORE], player ? " " : ",");
    }
    saddle_text_add(text, "%s", game->notation->players[now->own[KALAH_PLAYER]]);
}

const saddle_notation saddle_kalah_notation = {
    .players = {"South", "North"},
    .move_form = "one of the mover's holes, counted from 1 towards their store",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .read_board = saddle_kalah_read_board,
    .write_board = write_board,
};
