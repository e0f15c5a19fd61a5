#include "games/board/stones.h"

#include "game/notation/movetext.h"
#include "games/board/drawing.h"
#include "games/board/turn.h"

#define ROW_BREAKS "/\r\n]"
#define GAPS SEPARATORS "/|[]'\""
/* The blank strings are how programs print an empty cell in a list. */
#define EMPTY_MARKS "' '", "''", "\" \"", "\"\"", ".", "_", "-", "·", "⚪"

static const drawn_mark letters[] = {
    {0, {"X", "x"}}, {1, {"O", "o"}}, {DRAWN_EMPTY, {EMPTY_MARKS}}, {0}};
static const drawn_mark colours[] = {
    {0, {"R", "r", "🔴"}}, {1, {"Y", "y", "🟡"}}, {DRAWN_EMPTY, {EMPTY_MARKS}}, {0}};
/* Python and NumPy print a board of floats as 1.0 and as 1. */
static const drawn_mark digits[] = {{0, {"1.0", "1.", "1"}},
                                    {1, {"2.0", "2.", "2", "-1.0", "-1.", "-1"}},
                                    {DRAWN_EMPTY, {"0.0", "0.", "0"}},
                                    {0}};

static const struct alphabet {
    const drawn_mark *marks;
    turn_reader turn;
} alphabets[] = {{letters, {{"X", "O"}, .player = TURN_UNSAID}},
                 {colours, {{"Red|R", "Yellow|Y"}, .player = TURN_UNSAID}},
                 {digits, {{"Player 1|X", "Player 2|O"}, .player = TURN_UNSAID}}};

/* Each player's moves, in an order in which they might have been played. */
typedef struct stones {
    saddle_move moves[2][DRAWING_MAX_CELLS];
    int counts[2];
} stones;

/* A board on one line. Where it marks its rows, they must be the game's, and not its columns. */
static saddle_reading read_in_line(saddle_drawing *drawing, saddle_board_text *board,
                                   saddle_error *error) {
    int cells = drawing->width * drawing->height;
    const char *end = board->text + board->length;
    int count = 0;
    bool misshapen = false;
    int runs = 0;
    bool runs_are_columns = drawing->height > 1 && drawing->height != drawing->width;
    for (const char *at = end; count < cells;) {
        size_t length = saddle_drawn_mark_at(drawing->marks, at, drawing->cells + count);
        if (!length && !strspn(at, GAPS))
            break;
        if (length && count > 0 && at > end) {
            misshapen |= count % drawing->width && strcspn(end, ROW_BREAKS) < (size_t)(at - end);
            runs_are_columns &= count == ++runs * drawing->height;
        }
        at += length ? length : 1;
        end = length ? at : end;
        count += length > 0;
    }
    if (count < int_min(3, cells))
        return SADDLE_READ_UNKNOWN;
    board->length = (size_t)(end - board->text) + strspn(end, "|]'");
    if (count < cells || saddle_drawn_mark_at(drawing->marks, end, &(int){0}))
        return SADDLE_REFUSE_READING(
            error,
            "the board has %s%d squares; it needs %d of X, O or '.', row by row from "
            "the top left",
            count == cells ? "more than " : "", count, cells);
    if (misshapen || (runs_are_columns && runs > 0 && runs == drawing->width - 1))
        return SADDLE_REFUSE_READING(error, "the board needs %d rows of %d squares each",
                                     drawing->height, drawing->width);
    drawing->first_label = -1;
    return SADDLE_READ_OK;
}

/* Digits could be moves, unless there is a 0 among them and little else. */
static bool may_be_digit_board(const char *text) {
    text = skip_spaces(text);
    size_t length = strcspn(text, "\r\n");
    size_t first_word = strcspn(text, SEPARATORS);
    return *text == '[' || memchr(text, '0', first_word > 1 && *text != '-' ? first_word : length);
}

static saddle_reading read_cells(saddle_drawing *drawing, saddle_board_text *board,
                                 saddle_error *error) {
    if (drawing->marks == digits && !may_be_digit_board(board->text + board->length))
        return SADDLE_READ_UNKNOWN;
    saddle_reading reading = saddle_drawing_read(drawing, board, error);
    if (reading != SADDLE_READ_UNKNOWN)
        return reading;
    reading = read_in_line(drawing, board, error);
    bool is_moves = drawing->marks == digits && *skip_spaces(board->text) != '[';
    return reading == SADDLE_READ_REFUSED && is_moves ? SADDLE_READ_UNKNOWN : reading;
}

static saddle_status gather(const grid_game *grid, const int *cells, stones *found,
                            saddle_error *error) {
    int width = grid->width;
    for (int cell = width * grid->height - 1; cell >= 0; cell--) {
        int owner = cells[cell];
        if (owner == DRAWN_EMPTY)
            continue;
        if (grid->has_gravity && cell / width + 1 < grid->height &&
            cells[cell + width] == DRAWN_EMPTY)
            return SADDLE_REFUSE(
                error, "a stone in column %c has nothing under it; the top row comes first",
                grid->column_labels[cell % width]);
        found->moves[owner][found->counts[owner]++] =
            (saddle_move)grid_cell(grid, cell % width, cell / width);
    }
    return SADDLE_OK;
}

/* Plays the stones in turn, and finds each player's first move that makes a line, or -1. */
static void replay(const saddle_game *game, const stones *found, void *state, int winning[2]) {
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char before[STONES_MAX_STATE_SIZE];
    winning[0] = winning[1] = -1;
    game->rules->start(game, state);
    for (int ply = 0; ply < found->counts[0] + found->counts[1]; ply++) {
        int player = ply % 2;
        memcpy(before, state, game->shape.state_size);
        game->rules->play(game, before, found->moves[player][ply / 2], state);
        if (winning[player] < 0 && game->rules->payoff(game, state, player) > 0)
            winning[player] = ply / 2;
    }
}

static saddle_status set_up(const saddle_game *game, stones *found, int said, void *state,
                            int *player, saddle_error *error) {
    *player = found->counts[0] - found->counts[1];
    if (*player != 0 && *player != 1)
        return SADDLE_REFUSE(error,
                             "the board has %d of X and %d of O, but X moves first, so it must "
                             "have as many as O or one more",
                             found->counts[0], found->counts[1]);
    if (said != TURN_UNSAID && said != *player)
        return SADDLE_REFUSE(error,
                             "X moves first, so with %d of X and %d of O it is %c's turn; if O "
                             "began, swap the two",
                             found->counts[0], found->counts[1], "XO"[*player]);
    int winning[2];
    replay(game, found, state, winning);
    int last = !*player;
    if (winning[*player] >= 0)
        return SADDLE_REFUSE(error, "%c has a line, so %c cannot have moved last", "XO"[*player],
                             "XO"[last]);
    if (winning[last] >= 0) {
        saddle_move *moves = found->moves[last];
        saddle_move decisive = moves[winning[last]];
        moves[winning[last]] = moves[found->counts[last] - 1];
        moves[found->counts[last] - 1] = decisive;
        replay(game, found, state, winning);
    }
    return SADDLE_OK;
}

/* Either colour may begin. Whichever did becomes X; false if nothing shows which. */
static bool make_first_colour_x(saddle_drawing *drawing, turn_reader *turn) {
    int cells = drawing->width * drawing->height;
    int lead = 0;
    for (int cell = 0; cell < cells; cell++)
        lead += (drawing->cells[cell] == 0) - (drawing->cells[cell] == 1);
    if (lead == 0 && turn->player == TURN_UNSAID)
        return false;
    if (lead < 0 || (lead == 0 && turn->player == 1)) {
        for (int cell = 0; cell < cells; cell++)
            drawing->cells[cell] ^= drawing->cells[cell] != DRAWN_EMPTY;
        turn->player ^= turn->player != TURN_UNSAID;
    }
    return true;
}

static saddle_reading read_in_alphabet(const struct alphabet *alphabet, const saddle_game *game,
                                       saddle_board_text *board, void *state, saddle_error *error) {
    const grid_game *grid = grid_of(game);
    saddle_drawing drawing = {grid->width, grid->height, .marks = alphabet->marks};
    turn_reader turn = alphabet->turn;
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    saddle_reading reading = read_cells(&drawing, board, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    /* On a line with other fields, a lone X may as well be the winner. */
    turn.takes_bare_name = board->whole;
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    if (alphabet->marks == colours && !make_first_colour_x(&drawing, &turn))
        return saddle_turn_ask(&turn, board, error);
    if (!grid->has_gravity)
        saddle_drawing_put_row_1_first(&drawing);
    stones found = {0};
    return gather(grid, drawing.cells, &found, error) == SADDLE_OK &&
                   set_up(game, &found, turn.player, state, &board->player, error) == SADDLE_OK
               ? SADDLE_READ_OK
               : SADDLE_READ_REFUSED;
}

/* The alphabets share their empty marks, so several may begin to fit. The one that gets furthest is
 * meant. */
saddle_reading saddle_stones_read(const saddle_game *game, saddle_board_text *board, void *state,
                                  saddle_error *error) {
    const saddle_board_text unread = *board;
    saddle_reading best = SADDLE_READ_UNKNOWN;
    for (size_t i = 0; i < SADDLE_LENGTH(alphabets) && best != SADDLE_READ_OK; i++) {
        saddle_board_text tried = unread;
        saddle_error cause;
        saddle_reading reading = read_in_alphabet(alphabets + i, game, &tried, state, &cause);
        if (reading == SADDLE_READ_UNKNOWN ||
            (best != SADDLE_READ_UNKNOWN && tried.length <= board->length))
            continue;
        best = reading;
        *board = tried;
        if (reading == SADDLE_READ_REFUSED)
            saddle_error_set(error, "%s", cause.message);
    }
    return best;
}

void saddle_stones_write(const saddle_game *game, const void *state, saddle_text *text) {
    for (int row = 0; row < grid_of(game)->height; row++)
        for (int column = 0; column < grid_of(game)->width; column++)
            saddle_text_add(text, "%s%c", row && !column ? "/" : "",
                            grid_mark(game, state, column, row));
}
