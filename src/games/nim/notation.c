#include "game/notation/movetext.h"
#include "games/board/turn.h"
#include "games/nim/nim.h"
#include <strings.h>

static const char last_taker[] = " took the last stick";

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    saddle_text_add(name, "%d:%d", nim_pile_of(move) + 1, nim_taken_by(move));
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    const int *sticks = state;
    int pile = 0;
    int taken = 0;
    size_t pile_digits = saddle_read_number(text, &pile);
    if (pile_digits == 0 || text[pile_digits] != ':')
        return SADDLE_READ_UNKNOWN;
    size_t taken_digits = saddle_read_number(text + pile_digits + 1, &taken);
    if (taken_digits == 0)
        return SADDLE_READ_UNKNOWN;
    *length = pile_digits + 1 + taken_digits;
    if (pile < 1 || pile > nim_of(game)->piles)
        return SADDLE_REFUSE_READING(error, "the piles are numbered from 1 to %d",
                                     nim_of(game)->piles);
    if (taken < 1)
        return SADDLE_REFUSE_READING(error, "at least one stick must be taken");
    if (taken > sticks[pile - 1])
        return SADDLE_REFUSE_READING(error, "pile %d holds only %d", pile, sticks[pile - 1]);
    *move = nim_move(pile - 1, taken);
    return SADDLE_READ_OK;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    enum { MOST_DRAWN = 30 };
    const int *sticks = state;
    for (int pile = 0; pile < nim_of(game)->piles; pile++) {
        saddle_text_add(drawing, "  pile %d:", pile + 1);
        for (int stick = 0; stick < sticks[pile] && stick < MOST_DRAWN; stick++)
            saddle_text_add(drawing, " |");
        saddle_text_add(drawing, "%s (%d)\n", sticks[pile] > MOST_DRAWN ? " ..." : "",
                        sticks[pile]);
    }
    saddle_turn_draw(game, state, drawing);
    if (game->rules->turn(game, state) == SADDLE_GAME_OVER)
        saddle_text_add(drawing, "  %s%s\n", game->notation->players[!sticks[nim_of(game)->piles]],
                        last_taker);
}

/* A line such as "pile 2: | | | (3)", with the sticks, their number or both. Returns its end, or
 * NULL. */
static const char *read_drawn_pile(const char *text, int pile, int *sticks) {
    int number = 0;
    if (strncasecmp(text, "pile ", 5) != 0)
        return NULL;
    const char *at = text + 5 + saddle_read_number(text + 5, &number);
    if (number != pile + 1 || *at++ != ':')
        return NULL;
    int drawn = 0;
    for (; strspn(at, " |"); at++)
        drawn += *at == '|';
    size_t cut = mark_at(at, "... ");
    at += cut + (at[cut] == '(');
    size_t digits = saddle_read_number(at, sticks);
    *sticks = digits ? *sticks : drawn;
    return cut || !drawn || drawn == *sticks ? at + digits + (at[digits] == ')') : NULL;
}

static saddle_reading read_drawn(const nim_game *nim, saddle_board_text *board, int *sticks,
                                 saddle_error *error) {
    for (int pile = 0; pile < nim->piles; pile++) {
        const char *line = skip_spaces(board->text + board->length);
        const char *end = read_drawn_pile(line, pile, sticks + pile);
        if (!end) {
            saddle_error_set(error,
                             "pile %d of %d is missing, or not drawn as in 'pile %d: | | (2)'",
                             pile + 1, nim->piles, pile + 1);
            board->unfinished = !*line;
            return SADDLE_READ_REFUSED;
        }
        board->length = (size_t)(end - board->text);
    }
    return SADDLE_READ_OK;
}

/* The piles' sizes, as in 1,4,5 or (1,4,5). On a line, a change of separator ends the list. */
static saddle_reading read_list(const nim_game *nim, saddle_board_text *board, int *sticks,
                                saddle_error *error) {
    const char *at = skip_spaces(board->text + board->length);
    bool bracketed = *at == '(' || *at == '[';
    const char *end = at += bracketed;
    char separator = at[saddle_digit_count(at)];
    int count = 0;
    for (size_t digits = 0; (digits = saddle_digit_count(at)); count++) {
        if (!strchr(WORD_ENDS ")]", at[digits]))
            return SADDLE_READ_UNKNOWN;
        saddle_read_number(at, count < nim->piles ? sticks + count : &(int){0});
        end = at + digits;
        at = *end == separator || board->whole ? skip_separators(end) : end;
        if (at == end || (count + 1 >= nim->piles && at[saddle_digit_count(at)] == '.'))
            at = "";
    }
    if (count == 0 || (count == 1 && nim->piles > 1))
        return SADDLE_READ_UNKNOWN;
    if (count != nim->piles)
        return SADDLE_REFUSE_READING(
            error, "the list has %d piles, but %s has %d; other fields go after ;", count,
            nim->base.name, nim->piles);
    board->length = (size_t)(end - board->text) + (bracketed && strspn(end, ")]"));
    return SADDLE_READ_OK;
}

static void read_last_taker(const saddle_game *game, saddle_board_text *board, turn_reader *turn) {
    const char *line = skip_spaces(board->text + board->length);
    for (int player = 0; player < 2; player++) {
        size_t name = mark_at(line, game->notation->players[player]);
        if (name && mark_at(line + name, last_taker)) {
            turn->player = !player;
            board->length = (size_t)(line - board->text) + name + strlen(last_taker);
        }
    }
}

/* In a list, the one to move is called First unless it says otherwise, as in the game's name. */
static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    const nim_game *nim = nim_of(game);
    int *sticks = state;
    turn_reader turn = {{"First", "Second"}, .takes_bare_name = true, .player = TURN_UNSAID};
    bool is_drawn = strncasecmp(skip_spaces(board->text), "pile 1:", 7) == 0;
    saddle_reading reading = (is_drawn ? read_drawn : read_list)(nim, board, sticks, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    bool is_start = true;
    for (int pile = 0; pile < nim->piles; pile++) {
        is_start &= sticks[pile] == nim->sticks[pile];
        if (sticks[pile] > nim->sticks[pile])
            return SADDLE_REFUSE_READING(
                error, "pile %d of %s starts with only %d; give the piles in the game's name",
                pile + 1, game->name, nim->sticks[pile]);
    }
    read_last_taker(game, board, &turn);
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    sticks[nim->piles] = board->player = turn.player == 1;
    return turn.player == TURN_UNSAID && is_drawn && !is_start
               ? saddle_turn_ask(&turn, board, error)
               : SADDLE_READ_OK;
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    const int *sticks = state;
    for (int pile = 0; pile < nim_of(game)->piles; pile++)
        saddle_text_add(text, "%s%d", pile ? "," : "", sticks[pile]);
    saddle_text_add(text, " %s", game->notation->players[sticks[nim_of(game)->piles]]);
}

static void sketch(const saddle_game *game, const void *state, saddle_text *text) {
    const int *sticks = state;
    for (int pile = 0; pile < nim_of(game)->piles && text->length < text->size; pile++)
        saddle_text_add(text, "%c%d", pile ? ',' : '(', sticks[pile]);
    saddle_text_add(text, ")");
}

const saddle_notation saddle_nim_notation = {
    .players = {"First", "Second"},
    .move_form = "PILE:STICKS, as in 2:3 to take three from the second pile",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .sketch = sketch,
    .read_board = read_board,
    .write_board = write_board,
};
