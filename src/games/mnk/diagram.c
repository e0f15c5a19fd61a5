/* Reading a board as it is drawn: X.O/.X./..O */
#include "base/error.h"
#include "games/mnk/mnk.h"
#include <ctype.h>
#include <string.h>

static const char marks[] = "XxOo._-";
static const char gaps[] = " \t\r\n/|,";

/* Each player's cells, in an order in which they might have been played. */
typedef struct diagram {
    saddle_move cells[2][MNK_MAX_CELLS];
    int counts[2];
} diagram;

/* A mark with a digit after it is a square in column o, or a negative number. */
static bool is_mark(const char *text) {
    return *text && strchr(marks, *text) && !isdigit((unsigned char)text[1]);
}

/* Plays the stones in turn, and finds each player's first move that makes a line, or -1. */
static void replay(const saddle_game *game, const diagram *stones, void *state, int winning[2]) {
    _Alignas(16) unsigned char before[MNK_MAX_STATE_SIZE];
    winning[0] = winning[1] = -1;
    game->rules->start(game, state);
    for (int ply = 0; ply < stones->counts[0] + stones->counts[1]; ply++) {
        int player = ply % 2;
        memcpy(before, state, game->shape.state_size);
        game->rules->play(game, before, stones->cells[player][ply / 2], state);
        if (winning[player] < 0 && game->rules->payoff(game, state, player) > 0)
            winning[player] = ply / 2;
    }
}

static saddle_status set_up(const saddle_game *game, diagram *stones, void *state, int *player,
                            saddle_error *error) {
    *player = stones->counts[0] - stones->counts[1];
    if (*player != 0 && *player != 1)
        return SADDLE_REFUSE(
            error,
            "the board has %d of X and %d of O, but X moves first, so it must have "
            "as many as O or one more",
            stones->counts[0], stones->counts[1]);
    int winning[2];
    replay(game, stones, state, winning);
    int last = !*player;
    if (winning[*player] >= 0)
        return SADDLE_REFUSE(error, "%c has a line, so %c cannot have moved last", "XO"[*player],
                             "XO"[last]);
    if (winning[last] >= 0) {
        saddle_move *cells = stones->cells[last];
        saddle_move decisive = cells[winning[last]];
        cells[winning[last]] = cells[stones->counts[last] - 1];
        cells[stones->counts[last] - 1] = decisive;
        replay(game, stones, state, winning);
    }
    return SADDLE_OK;
}

saddle_reading saddle_mnk_read_diagram(const saddle_game *game, const char *text, bool whole,
                                       size_t *length, void *state, int *player,
                                       saddle_error *error) {
    (void)whole;
    int cells = mnk_of(game)->cells;
    diagram stones = {0};
    const char *at = text;
    int cell = 0;
    for (; cell < cells && is_mark(at + strspn(at, gaps)); cell++, at++) {
        at += strspn(at, gaps);
        int owner = (int)(strchr(marks, *at) - marks) / 2;
        if (owner < 2)
            stones.cells[owner][stones.counts[owner]++] = (saddle_move)cell;
    }
    if (cell == 0)
        return SADDLE_READ_UNKNOWN;
    if (cell < cells || is_mark(at)) {
        saddle_error_set(
            error, "the board has %s%d squares; it needs %d of X, O or '.', row by row from a1",
            cell == cells ? "more than " : "", cell, cells);
        return SADDLE_READ_REFUSED;
    }
    *length = (size_t)(at - text) + (*at == '|');
    return set_up(game, &stones, state, player, error) == SADDLE_OK ? SADDLE_READ_OK
                                                                    : SADDLE_READ_REFUSED;
}
