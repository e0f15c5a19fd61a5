#include "base/error.h"
#include "games/chess/rules.h"
#include "games/chess/typeset.h"
#include <string.h>

#define DIGITS "0123456789"

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    saddle_chess_write_move(game, state, move, chess_of(game)->style, name);
}

/* A comment or a variation, with those inside it. One that is not closed is left to be refused. */
static size_t aside_length(const char *text) {
    int open = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '{' && !(at = strchr(at, '}')))
            return 0;
        open += (*at == '(') - (*at == ')');
        if (open == 0)
            return (size_t)(at - text) + 1;
    }
    return 0;
}

/* What PGN puts between moves: their numbers, remarks, and the result. */
static size_t filler_length(const char *text) {
    static const char *const marks[] = {"1-0", "0-1",           "1/2-1/2",
                                        "*",   "1" EN_DASH "0", "0" EN_DASH "1",
                                        "½-½", "½" EN_DASH "½", HARD_SPACE};
    size_t digits = strspn(text, DIGITS);
    if (*text == '{' || *text == '(')
        return aside_length(text);
    if (*text == ';')
        return strcspn(text, "\r\n");
    if (*text == '$' || text[digits] == '.')
        return *text == '$' ? 1 + strspn(text + 1, DIGITS) : digits + strspn(text + digits, ".");
    size_t length = mark_at(text + digits, "…");
    if (length)
        return digits + length;
    for (size_t i = 0; i < SADDLE_LENGTH(marks) && !length; i++)
        length = mark_at(text, marks[i]);
    return length;
}

/* The tags of a PGN, up to one that gives a position: the moves would mean something else without
 * it. */
static size_t preamble_length(const char *text) {
    const char *at = text;
    while (*at == '[' && strncmp(at, "[FEN ", 5) != 0 && strstr(at, "\"]")) {
        at = strstr(at, "\"]") + 2;
        at += strspn(at, " \t\r\n");
    }
    return (size_t)(at - text);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    if (*text != '[')
        return saddle_chess_read_move(game, state, text, length, move, error);
    *length = strcspn(text, " \t\r\n");
    saddle_error_set(error, "%s",
                     strncmp(text, "[FEN ", 5) == 0
                         ? "give that FEN as the position, and the moves apart from it"
                         : "tags go only at the head of one whole game");
    return SADDLE_READ_REFUSED;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const chess_state *now = state;
    for (int rank = 7; rank >= 0; rank--) {
        saddle_text_add(drawing, "  %d ", rank + 1);
        for (int square = 8 * rank; square < 8 * rank + 8; square++)
            saddle_text_add(drawing, " %c",
                            now->board[square] ? saddle_chess_letter(now, square) : '.');
        saddle_text_add(drawing, "\n");
    }
    saddle_text_add(drawing, "     a b c d e f g h\n\n  ");
    saddle_chess_write_fen(game, state, drawing);
    saddle_text_add(drawing, "\n");
}

static const char *ending(const saddle_game *game, const void *state) {
    const chess_state *now = state;
    if (!chess_count_moves(game, now))
        return now->checkers ? "checkmate" : "stalemate";
    return chess_is_dead(now) ? "insufficient material" : "the fifty-move rule";
}

const saddle_notation saddle_chess_notation = {
    .players = {"White", "Black"},
    .move_form = "written as Nf3, exd5, O-O or e8=Q, or as g1f3",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .read_board = saddle_chess_read_fen,
    .filler_length = filler_length,
    .preamble_length = preamble_length,
    .ending = ending,
};
