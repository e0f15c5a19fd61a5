/* Reading an Othello board: on one line, as in .obf files, or drawn. */
#include "games/board/drawing.h"
#include "games/board/turn.h"
#include "games/othello/bitboard.h"

#define BLACK_MARKS "XxBb*"
#define WHITE_MARKS "OoWw0"
#define EMPTY_MARKS "-._"
#define ROW_BREAKS " \t\r\n/,"

static const drawn_mark drawn_marks[] = {{0, {"X", "x", "B", "b", "*", "●", "⚫"}},
                                         {1, {"O", "o", "W", "w", "0", "○", "⚪"}},
                                         {DRAWN_EMPTY, {"-", ".", "_", "·"}},
                                         {0}};

static bool is_one_of(char mark, const char *marks) {
    return mark && strchr(marks, mark);
}

static saddle_reading refuse_board(const saddle_game *game, saddle_error *error) {
    int size = grid_of(game)->width;
    saddle_error_append(error,
                        "; a board is %d squares of X, O or -, row by row from A1, and then the "
                        "side to move, X or O",
                        size * size);
    return SADDLE_READ_REFUSED;
}

static saddle_reading read_in_line(const saddle_game *game, saddle_drawing *drawing,
                                   saddle_board_text *board, saddle_error *error) {
    int size = drawing->width;
    const char *at = board->text + board->length;
    at += strspn(at, ROW_BREAKS);
    if (strspn(at, BLACK_MARKS WHITE_MARKS EMPTY_MARKS) < 3)
        return SADDLE_READ_UNKNOWN;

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
        drawing->cells[i] = is_one_of(*at, EMPTY_MARKS) ? DRAWN_EMPTY : is_one_of(*at, WHITE_MARKS);
    }

    /* A square too many, or one too few, must not pass for the side to move. */
    if (is_one_of(*at, BLACK_MARKS WHITE_MARKS EMPTY_MARKS)) {
        saddle_error_set(error, "the board has more than %d squares, or no space after them",
                         size * size);
        return refuse_board(game, error);
    }
    board->length = (size_t)(at - board->text);
    return SADDLE_READ_OK;
}

/* Passes keep the count of discs from showing whose turn it is, except at the start and the end. */
static bool needs_no_turn(const saddle_game *game, const othello_state *now) {
    othello_state start;
    game->rules->start(game, &start);
    return (now->own == start.own && now->other == start.other) ||
           game->rules->turn(game, now) == SADDLE_GAME_OVER;
}

saddle_reading saddle_othello_read_board(const saddle_game *game, saddle_board_text *board,
                                         void *state, saddle_error *error) {
    int size = grid_of(game)->width;
    saddle_drawing drawing = {size, size, .marks = drawn_marks};
    turn_reader turn = {{"Black (X)|Black|X|B|*", "White (O)|White|O|W|0"}, .player = TURN_UNSAID};
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    saddle_reading reading = saddle_drawing_read(&drawing, board, error);
    bool in_line = reading == SADDLE_READ_UNKNOWN;
    if (in_line)
        reading = read_in_line(game, &drawing, board, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    turn.takes_bare_name = true;
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    if (in_line && turn.player == TURN_UNSAID) {
        saddle_error_set(error, "the side to move does not follow the board");
        return refuse_board(game, error);
    }

    saddle_drawing_put_row_1_first(&drawing);
    uint64_t discs[2] = {0, 0};
    for (int i = 0; i < size * size; i++)
        if (drawing.cells[i] != DRAWN_EMPTY)
            discs[drawing.cells[i]] |= UINT64_C(1) << (i / size * 8 + i % size);
    int player = board->player = turn.player == 1;
    *(othello_state *)state = othello_state_of(game, discs[player], discs[!player], player);
    board->annotated = board->text[board->length] == ';';
    return turn.player != TURN_UNSAID || needs_no_turn(game, state)
               ? SADDLE_READ_OK
               : saddle_turn_ask(&turn, board, error);
}
