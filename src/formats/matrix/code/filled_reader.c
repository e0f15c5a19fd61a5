/* A game of GameTheory.jl or QuantEcon.py that is made empty, and then filled in cell by cell. */
#include "formats/matrix/nested_numbers.h"
#include "formats/matrix/readers.h"

enum { LONGEST_NAME = 64 };

typedef struct empty_game {
    char name[LONGEST_NAME];
    slong counts[MATRIX_MAX_PLAYERS + 1];
    int players;
    bool is_array; /* with one more size, for the players */
    bool is_unset; /* and not zeros */
} empty_game;

/* Such as "g = NormalFormGame(Int, (2, 3))" or "payoffs = Array{Int}(undef, 2, 3, 2)". */
static bool read_constructor(const char *line, empty_game *game) {
    static const char *const modules[] = {"GameTheory.", "gt.", "np.", NULL};
    static const char *const constructors[] = {"NormalFormGame(", "zeros(", "empty(", "Array{",
                                               NULL};
    size_t length = name_length(line);
    const char *call = after_blanks(line + length);
    if (length == 0 || length >= LONGEST_NAME || *call != '=')
        return false;
    call = after_blanks(call + 1);
    call += prefix_length(call, modules);
    const char *at = call + prefix_length(call, constructors);
    if (at == call)
        return false;
    *game = (empty_game){.is_array = *call != 'N', .is_unset = *call == 'A' || *call == 'e'};
    memcpy(game->name, line, length);
    /* A type, or undef, may come before the sizes. */
    while (text_starts_with_any(at, "(){}, ") || (name_length(at) && !saddle_digit_count(at)))
        at += FLINT_MAX(1, name_length(at));
    for (int count = 0; game->players <= MATRIX_MAX_PLAYERS && saddle_digit_count(at);
         at += strspn(at, ", ")) {
        at += saddle_read_number(at, &count);
        game->counts[game->players++] = count;
    }
    game->players -= game->is_array;
    return *at == ')' && at[1 + strspn(at + 1, " ")] != '(' && game->players >= 2 &&
           game->players <= MATRIX_MAX_PLAYERS &&
           (!game->is_array || game->counts[game->players] == game->players);
}

const char *saddle_filled_start(const char *text) {
    empty_game game;
    if (!strstr(text, "NormalFormGame("))
        return NULL;
    for (; *text; text += strcspn(text, "\n")) {
        text += strspn(text, " \t\n");
        if (read_constructor(text, &game))
            return text;
    }
    return NULL;
}

/* The assignments, which are kept until it is known whether indexes count from 0 or from 1. */
typedef struct filling {
    saddle_scanner *in;
    empty_game game;
    ARRAY(slong) strategies;
    ARRAY(fmpq) payoffs;
    bool from_zero, from_one;
} filling;

static bool accept(saddle_scanner *in, const char *symbol) {
    bool found = scan_accept(in, symbol);
    scan_blanks(in);
    return found;
}

static bool read_indices(filling *fill) {
    saddle_scanner *in = fill->in;
    for (int player = 0; player < fill->game.players; player++) {
        int index = 0;
        size_t digits = saddle_read_number(in->at, &index);
        if (digits == 0)
            return saddle_scan_expected(in, "the number of a strategy of player %d", player + 1);
        fill->from_zero |= index == 0;
        fill->from_one |= index == fill->game.counts[player];
        if (index > fill->game.counts[player] || (fill->from_zero && fill->from_one))
            return SCAN_FAIL(in, "the game has no such cell");
        array_xpush(fill->strategies, index);
        scan_skip(in, digits);
        scan_blanks(in);
        accept(in, ",");
    }
    accept(in, ":");
    return (accept(in, "]") && accept(in, "=")) ||
           saddle_scan_expected(in, "'] =', and the payoffs");
}

static bool read_assignment(filling *fill) {
    saddle_scanner *in = fill->in;
    if (fill->payoffs.count > MATRIX_MAX_PAYOFFS)
        return SCAN_FAIL(in, "the table is past the limit of 50 million payoffs");
    if (!read_indices(fill))
        return false;
    const char *closing = accept(in, "[") ? "]" : accept(in, "(") ? ")" : NULL;
    for (int player = 0; player < fill->game.players; player++) {
        array_xpush(fill->payoffs, (fmpq){0, 1});
        if (!saddle_scan_fraction(in, &array_last(fill->payoffs)))
            return false;
        scan_blanks(in);
        if (player + 1 < fill->game.players && !accept(in, ","))
            return saddle_scan_expected(in, "',' and the payoff of player %d", player + 2);
    }
    return ((!closing || accept(in, closing)) &&
            (!*in->at || text_starts_with_any(in->at, ";#\n"))) ||
           saddle_scan_expected(in, "the end, after a payoff for each player");
}

/* Any other line may use the game, but not set anything in it. */
static bool skip_other_line(saddle_scanner *in) {
    size_t length = strcspn(in->at, "#\n");
    size_t sign = strcspn(in->at, "=#\n");
    bool sets_part =
        sign < length && strcspn(in->at, ".[+-*/") < sign && !text_starts(in->at, "[:,");
    if (sets_part || text_starts(in->at, "if ") || text_starts(in->at, "if("))
        return SCAN_FAIL(in, "expected a cell and its payoffs, as in g[1, 2] = [3, 0]");
    scan_skip(in, length);
    return true;
}

static bool read_assignments(filling *fill) {
    saddle_scanner *in = fill->in;
    size_t length = strlen(fill->game.name);
    bool read = true;
    for (saddle_scan_gap(in); read && *in->at; saddle_scan_gap(in)) {
        if (accept(in, ";"))
            continue;
        bool named = text_starts(in->at, fill->game.name) && name_length(in->at) == length;
        if (named)
            scan_skip(in, length);
        if (!named || !*in->at || *in->at == '\n')
            read = skip_other_line(in);
        else
            read = accept(in, "[") ? read_assignment(fill)
                                   : saddle_scan_expected(in, "a cell, as in g[1, 2] = [3, 0]");
    }
    if (read && fill->payoffs.count == 0)
        return SCAN_FAIL(in, "no cell of the game is filled in");
    return read && (fill->from_zero || fill->from_one ||
                    SCAN_FAIL(in, "strategies could be counted from 0 or from 1; fill in the "
                                  "first cell and the last"));
}

static bool fill_in(filling *fill, saddle_matrix *matrix) {
    int players = matrix->player_count;
    bool *filled = saddle_xcalloc(matrix->cell_count, sizeof *filled);
    for (size_t at = 0; at < fill->payoffs.count; at += (size_t)players) {
        slong cell = 0;
        for (int player = 0; player < players; player++)
            cell += (fill->strategies.items[at + (size_t)player] - fill->from_one) *
                    matrix->players[player].stride;
        for (int player = 0; player < players; player++)
            fmpq_swap(matrix_cell(matrix, cell) + player, fill->payoffs.items + at + player);
        filled[cell] = true;
    }
    bool whole = !fill->game.is_unset || !memchr(filled, false, (size_t)matrix->cell_count);
    free(filled);
    saddle_matrix_finish(matrix, false);
    return whole || SCAN_FAIL(fill->in, "some cells of the array are never set");
}

bool saddle_matrix_filled_read(saddle_scanner *in, saddle_matrix **matrix) {
    filling fill = {.in = in};
    scan_skip(in, (size_t)(saddle_filled_start(in->at) - in->at));
    text_place place = in->place;
    read_constructor(in->at, &fill.game);
    scan_skip(in, strcspn(in->at, ";\n"));
    bool read = read_assignments(&fill) &&
                scan_make_matrix(in, place, fill.game.players, fill.game.counts, matrix) &&
                fill_in(&fill, *matrix);
    free(fill.strategies.items);
    rationals_free(fill.payoffs.items, (slong)fill.payoffs.count);
    return read;
}
