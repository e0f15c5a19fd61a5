#include "base/error.h"
#include "base/text.h"
#include "games/grid.h"
#include "games/othello/lines.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

#define BLACK_MARKS "XxBb*"
#define WHITE_MARKS "OoWw0"
#define EMPTY_MARKS "-._"
#define ROW_BREAKS " \t\r\n/,"

static int owner(const saddle_game *game, const void *state, int column, int row) {
    (void)game;
    const othello_state *now = state;
    uint64_t square = UINT64_C(1) << (8 * row + column);
    return now->own & square ? now->player : now->other & square ? !now->player : GRID_EMPTY;
}

static saddle_grid grid_of(const saddle_game *game) {
    int size = othello_of(game)->size;
    return (saddle_grid){size, size, "ABCDEFGH", .numbered_rows = true, .owner = owner};
}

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

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    const othello_state *now = state;
    *move = OTHELLO_PASS;
    *length = pass_length(text);
    if (*length && now->playable) {
        saddle_error_set(error, "only a player with no move may pass");
        return SADDLE_READ_REFUSED;
    }
    if (*length)
        return SADDLE_READ_OK;

    saddle_grid grid = grid_of(game);
    int column = 0;
    int row = 0;
    saddle_reading reading =
        saddle_grid_read_empty_square(&grid, game, state, text, length, &column, &row, error);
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
    saddle_error_set(error, "a disc there would flip nothing");
    return SADDLE_READ_REFUSED;
}

static bool is_one_of(char mark, const char *marks) {
    return mark && strchr(marks, mark);
}

static saddle_reading refuse_board(const saddle_game *game, saddle_error *error) {
    int size = othello_of(game)->size;
    saddle_error_append(error,
                        "; a board is %d squares of X, O or -, row by row from A1, and then the "
                        "side to move, X or O",
                        size * size);
    return SADDLE_READ_REFUSED;
}

static saddle_reading read_board(const saddle_game *game, const char *text, bool whole,
                                 size_t *length, void *state, int *player, saddle_error *error) {
    (void)whole;
    int size = othello_of(game)->size;
    const char *at = text + strspn(text, ROW_BREAKS);
    if (strspn(at, BLACK_MARKS WHITE_MARKS EMPTY_MARKS) < 3)
        return SADDLE_READ_UNKNOWN;

    uint64_t discs[2] = {0, 0};
    for (int i = 0; i < size * size; i++, at++) {
        if (i % size == 0)
            at += strspn(at, ROW_BREAKS);
        if (!is_one_of(*at, BLACK_MARKS WHITE_MARKS EMPTY_MARKS)) {
            if (*at && !is_one_of(*at, ROW_BREAKS ";"))
                saddle_error_set(error, "square %c%d is not X, O or -", 'A' + i % size,
                                 1 + i / size);
            else
                saddle_error_set(error, "the board ends after %d squares", i);
            return refuse_board(game, error);
        }
        if (!is_one_of(*at, EMPTY_MARKS))
            discs[is_one_of(*at, WHITE_MARKS)] |= UINT64_C(1) << (i / size * 8 + i % size);
    }

    /* A square too many, or one too few, must not pass for the side to move. */
    if (is_one_of(*at, BLACK_MARKS WHITE_MARKS EMPTY_MARKS)) {
        saddle_error_set(error, "the board has more than %d squares, or no space after them",
                         size * size);
        return refuse_board(game, error);
    }
    at += strspn(at, ROW_BREAKS);
    size_t word = strcspn(at, ROW_BREAKS ";\"");
    bool named = saddle_is_word(at, word, "black") || saddle_is_word(at, word, "white");
    if (!named && (word != 1 || !is_one_of(*at, BLACK_MARKS WHITE_MARKS))) {
        saddle_error_set(error, "the side to move does not follow the board");
        return refuse_board(game, error);
    }
    *player = is_one_of(*at, WHITE_MARKS);
    *(othello_state *)state = othello_state_of(game, discs[*player], discs[!*player], *player);
    *length = (size_t)(at - text) + word;
    return SADDLE_READ_OK;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    saddle_grid grid = grid_of(game);
    saddle_grid_draw(&grid, game, state, drawing);
}

const saddle_notation saddle_othello_notation = {
    .players = {"Black (X)", "White (O)"},
    .move_form = "a square such as D3, or pass",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .read_board = read_board,
};
