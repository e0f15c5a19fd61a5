#include "base/text.h"
#include "game/notation/movetext.h"
#include "games/board/turn.h"
#include "games/othello/othello.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    if (move == OTHELLO_PASS)
        saddle_text_add(name, "pass");
    else
        saddle_text_add(name, "%c%c", 'A' + (int)move % 8, '1' + (int)move / 8);
}

static size_t pass_length(const char *text) {
    static const char *const spellings[] = {"pass", "pa", "ps", "--"};
    for (size_t i = 0; i < SADDLE_LENGTH(spellings); i++)
        if (strncasecmp(text, spellings[i], strlen(spellings[i])) == 0)
            return strlen(spellings[i]);
    return 0;
}

static saddle_reading read_square(const saddle_game *game, const void *state, const char *text,
                                  size_t *length, saddle_move *move, saddle_error *error) {
    const othello_state *now = state;
    *move = OTHELLO_PASS;
    *length = pass_length(text);
    /* Words such as "parity" only begin like one. */
    if (*length && isalpha((unsigned char)text[*length]) &&
        !isdigit((unsigned char)text[*length + 1]))
        return SADDLE_READ_UNKNOWN;
    if (*length && now->playable)
        return SADDLE_REFUSE_READING(error, "only a player with no move may pass");
    if (*length)
        return SADDLE_READ_OK;

    int column = 0;
    int row = 0;
    saddle_reading reading =
        saddle_grid_read_empty_square(game, state, text, length, &column, &row, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    /* Transcripts leave out the passes. */
    if (!now->playable && game->rules->turn(game, state) != SADDLE_GAME_OVER) {
        *length = 0;
        return SADDLE_READ_OK;
    }
    *move = (saddle_move)(8 * row + column);
    if (now->playable >> *move & 1)
        return SADDLE_READ_OK;
    return SADDLE_REFUSE_READING(error, "a disc there would flip nothing");
}

/* GGF names the player of each move, as in B[C4//1.5]. */
static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    const othello_state *now = state;
    int player = 0;
    size_t property = saddle_othello_ggf_move_length(text, &player);
    if (!property)
        return read_square(game, state, text, length, move, error);
    const char *value = skip_spaces(text + 2);
    saddle_reading reading =
        read_square(game, state, *value == ']' ? "pass" : value, length, move, error);
    if (reading == SADDLE_READ_UNKNOWN ||
        (*value != ']' && *length && !strchr("/] ", value[*length])))
        return SADDLE_READ_UNKNOWN;
    bool unwritten_pass = reading == SADDLE_READ_OK && *length == 0;
    *length = unwritten_pass ? 0 : property;
    if ((player == now->player) != unwritten_pass)
        return reading;
    *length = property;
    return SADDLE_REFUSE_READING(error, unwritten_pass ? "%s must pass" : "it is the turn of %s",
                                 game->notation->players[now->player]);
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    saddle_grid_draw(game, state, drawing);
    saddle_turn_draw(game, state, drawing);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    int size = grid_of(game)->width;
    for (int square = 0; square < size * size; square++)
        saddle_text_add(text, "%c",
                        "-XO"[grid_of(game)->owner(game, state, square % size, square / size) + 1]);
    saddle_text_add(text, " %c", "XO"[((const othello_state *)state)->player]);
}

static saddle_reading read_head(const saddle_game *game, saddle_board_text *head, void *state,
                                saddle_error *error) {
    pgn_tags tags;
    saddle_reading reading = saddle_pgn_read_tags(head, &tags, error);
    if (reading == SADDLE_READ_UNKNOWN)
        return saddle_othello_read_ggf_head(game, head, state, error);
    return reading == SADDLE_READ_OK
               ? saddle_pgn_set_up(game, tags.fen, saddle_othello_read_board, head, state, error)
               : reading;
}

static size_t filler_length(const char *text) {
    /* Books join a pair of moves, as in f5-d6. */
    if (*text == '-' && isalpha((unsigned char)text[1]) && isdigit((unsigned char)text[2]))
        return 1;
    size_t length = saddle_othello_ggf_filler_length(text);
    return length || mark_at(text, "(;") ? length : saddle_pgn_filler_length(text);
}

const saddle_notation saddle_othello_notation = {
    .players = {"Black (X)", "White (O)"},
    .move_form = "a square such as D3, or pass",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .read_board = saddle_othello_read_board,
    .write_board = write_board,
    .read_head = read_head,
    .filler_length = filler_length,
    .numbered_moves = true,
};
