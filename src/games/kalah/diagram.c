/* Reading a Kalah board: as a list of its pits in the order of sowing, or drawn in rows. */
#include "game/notation/movetext.h"
#include "games/board/turn.h"
#include "games/kalah/kalah.h"

#define GAPS BLANKS ",/|()[]"

enum { MOST_PITS = 2 * KALAH_MAX_HOLES + 2, MOST_ROWS = 3 };

/* The numbers as they are written. */
typedef struct pits {
    int seeds[MOST_PITS];
    int count, rows;
    int row_counts[MOST_ROWS];
    bool bracketed; /* it begins with a store in square brackets, and then a hole in round ones */
    bool labelled;
    bool could_be_moves;
} pits;

/* The length of a line that numbers the holes and names a side, or 0. */
static size_t labels_length(const kalah_game *game, const char *line, const char *side) {
    const char *name = line + strspn(line, BLANKS "0123456789");
    const char *end = name + mark_at(name, side);
    end += strspn(end, BLANKS "0123456789");
    int numbers = 0;
    for (const char *at = line; at < end; at++)
        numbers += saddle_digit_count(at) == 1;
    bool is_labels =
        mark_at(name, side) && strchr("\r\n", *end) && numbers > 0 && numbers <= game->holes;
    return is_labels ? (size_t)(end - line) : 0;
}

static void read_row(const kalah_game *game, const char *at, saddle_board_text *board, pits *read) {
    int before = read->count;
    for (size_t digits = 0; read->count < 2 * game->holes + 2 &&
                            (digits = saddle_digit_count(at += strspn(at, GAPS)));) {
        saddle_read_number(at, read->seeds + read->count++);
        for (; digits > 0; digits--, at++)
            read->could_be_moves &= *at >= '1' && *at <= '0' + game->holes;
        board->length = (size_t)(at - board->text) + strspn(at, ")]|");
    }
    read->row_counts[read->rows] = read->count - before;
    read->rows += read->count > before;
}

static pits read_pits(const kalah_game *game, saddle_board_text *board) {
    const char *line = skip_spaces(board->text + board->length);
    size_t labels = labels_length(game, line, "North");
    board->length = (size_t)(line - board->text) + labels;
    line = skip_spaces(line + labels);
    pits read = {.labelled = labels > 0,
                 .bracketed = *line == '[' && line[strspn(line, BLANKS "[]0123456789")] == '(',
                 .could_be_moves = *line != '[' && *line != '('};
    for (int rows = -1; rows < read.rows && read.rows < MOST_ROWS;) {
        rows = read.rows;
        read_row(game, skip_spaces(board->text + board->length), board, &read);
    }
    line = skip_spaces(board->text + board->length);
    if (labels_length(game, line, "South"))
        board->length = (size_t)(line - board->text) + labels_length(game, line, "South");
    return read;
}

/* Sowing runs anticlockwise, so a drawing has North's holes backwards and its store on the left. */
static bool put_in_sowing_order(const pits *read, int holes, int *seeds) {
    bool two_rows =
        read->rows == 2 && read->row_counts[0] == holes + 1 && (read->bracketed || read->labelled);
    bool three_rows = read->rows == 3 && read->row_counts[0] == holes && read->row_counts[1] == 2;
    memcpy(seeds, read->seeds, sizeof read->seeds);
    for (int pit = 0; two_rows && pit <= holes; pit++) {
        seeds[pit] = read->seeds[holes + 1 + pit];
        seeds[holes + 1 + pit] = read->seeds[holes - pit];
    }
    for (int pit = 0; three_rows && pit <= holes; pit++) {
        seeds[pit] = read->seeds[pit < holes ? holes + 2 + pit : holes + 1];
        seeds[holes + 1 + pit] = read->seeds[pit < holes ? holes - 1 - pit : holes];
    }
    return read->rows == 1 || two_rows || three_rows;
}

static bool are_legal_moves(const saddle_game *game, const saddle_board_text *board) {
    kalah_state now;
    game->rules->start(game, &now);
    for (size_t i = 0; i < board->length; i++) {
        int hole = board->text[i] - '1';
        if (hole < 0 || hole >= kalah_of(game)->holes)
            continue;
        kalah_state before = now;
        if (game->rules->turn(game, &now) == SADDLE_GAME_OVER || now.own[hole] == 0)
            return false;
        game->rules->play(game, &before, (saddle_move)hole, &now);
    }
    return true;
}

static int64_t total_of(const pits *read) {
    int64_t total = 0;
    for (int pit = 0; pit < read->count; pit++)
        total += read->seeds[pit];
    return total;
}

/* Programs also list the stores first or last, which shows once they hold the most. */
static bool has_stores_elsewhere(const int *seeds, int holes) {
    const int places[][2] = {{0, holes + 1}, {2 * holes, 2 * holes + 1}};
    for (size_t i = 0; holes > 2 && i < SADDLE_LENGTH(places); i++) {
        bool stand_out = true;
        for (int pit = 0; pit < 2 * holes + 2; pit++)
            stand_out &= pit == places[i][0] || pit == places[i][1] ||
                         2 * seeds[pit] < int_min(seeds[places[i][0]], seeds[places[i][1]]);
        if (stand_out)
            return true;
    }
    return false;
}

static saddle_reading refuse_count(const kalah_game *game, const pits *read, saddle_error *error) {
    return SADDLE_REFUSE_READING(
        error,
        "the board has %d pits with %lld seeds, but %s has %d with %d: South's holes "
        "and store, and then North's",
        read->count, (long long)total_of(read), game->base.name, 2 * game->holes + 2,
        2 * game->holes * game->seeds);
}

static void set_up(const kalah_game *game, const int *seeds, int player, kalah_state *now) {
    *now = (kalah_state){0};
    for (int side = 0; side < 2; side++) {
        kalah_side *own = side == player ? &now->own : &now->other;
        for (int pit = 0; pit <= game->holes; pit++)
            (*own)[pit < game->holes ? pit : KALAH_STORE] =
                (uint8_t)seeds[side * (game->holes + 1) + pit];
        (*own)[KALAH_PLAYER] = (uint8_t)side;
    }
}

/* Extra turns keep a drawing from showing whose turn it is, except at the start and the end. */
static bool needs_no_turn(const kalah_game *game, const kalah_state *now) {
    bool is_start = true;
    for (int hole = 0; hole < game->holes; hole++)
        is_start &= now->own[hole] == game->seeds && now->other[hole] == game->seeds;
    return is_start || game->base.rules->turn(&game->base, now) == SADDLE_GAME_OVER;
}

/* A list begins with the side to move, which is then called South, unless it says otherwise. */
saddle_reading saddle_kalah_read_board(const saddle_game *game, saddle_board_text *board,
                                       void *state, saddle_error *error) {
    const kalah_game *kalah = kalah_of(game);
    turn_reader turn = {{"South|S", "North|N"}, .player = TURN_UNSAID};
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    pits read = read_pits(kalah, board);
    bool is_drawn = read.bracketed || read.labelled;
    bool is_full = read.count == 2 * kalah->holes + 2;
    /* A longer list of moves may begin with numbers that happen to add up. */
    if (read.could_be_moves && !is_drawn &&
        saddle_digit_count(skip_separators(board->text + board->length)))
        return SADDLE_READ_UNKNOWN;
    if (!is_full || total_of(&read) != (int64_t)2 * kalah->holes * kalah->seeds) {
        bool is_list = !read.could_be_moves && read.seeds[0] <= KALAH_MAX_SEEDS &&
                       (board->whole ? read.count > kalah->holes + 1 : is_full);
        board->unfinished = is_drawn && !is_full && !*skip_spaces(board->text + board->length);
        return is_drawn || is_list ? refuse_count(kalah, &read, error) : SADDLE_READ_UNKNOWN;
    }
    bool reads_as_moves = read.could_be_moves && !is_drawn && are_legal_moves(game, board);
    turn.takes_bare_name = true;
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    int seeds[MOST_PITS];
    if (!put_in_sowing_order(&read, kalah->holes, seeds)) {
        saddle_error_set(error, "cannot tell which way the rows run; list South's holes and store, "
                                "and then North's, on one line");
        return reads_as_moves ? SADDLE_READ_UNKNOWN : SADDLE_READ_REFUSED;
    }
    if (reads_as_moves && turn.player == TURN_UNSAID)
        return SADDLE_REFUSE_READING(
            error, "this could be moves or a board; write moves together, as in 361, "
                   "or add 'South to move' after a board");
    if (read.rows == 1 && turn.player == TURN_UNSAID && has_stores_elsewhere(seeds, kalah->holes))
        return SADDLE_REFUSE_READING(
            error, "the stores seem out of place: each follows its side's holes; if they "
                   "do, add 'South to move'");
    board->player = turn.player == 1;
    set_up(kalah, seeds, board->player, state);
    return turn.player != TURN_UNSAID || read.rows == 1 || needs_no_turn(kalah, state)
               ? SADDLE_READ_OK
               : saddle_turn_ask(&turn, board, error);
}
