#include "games/nim/nim.h"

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
    if (pile < 1 || pile > nim_of(game)->piles) {
        saddle_error_set(error, "the piles are numbered from 1 to %d", nim_of(game)->piles);
    } else if (taken < 1) {
        saddle_error_set(error, "at least one stick must be taken");
    } else if (taken > sticks[pile - 1]) {
        saddle_error_set(error, "pile %d holds only %d", pile, sticks[pile - 1]);
    } else {
        *move = nim_move(pile - 1, taken);
        return SADDLE_READ_OK;
    }
    return SADDLE_READ_REFUSED;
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
};
