#include "games/builtin.h"
#include "games/othello/othello.h"

static uint64_t ray(int size, int column, int row, int right, int down) {
    uint64_t squares = 0;
    for (column += right, row += down; column >= 0 && column < size && row >= 0 && row < size;
         column += right, row += down)
        squares |= UINT64_C(1) << (8 * row + column);
    return squares;
}

static void add_square(othello_game *game, int column, int row) {
    static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int size = game->grid.width;
    int square = 8 * row + column;
    uint64_t bit = UINT64_C(1) << square;
    game->squares |= bit;
    game->quadrants[2 * (2 * row / size) + 2 * column / size] |= bit;
    if ((column == 0 || column == size - 1) && (row == 0 || row == size - 1))
        game->corners |= bit;
    else if (column == 0 || column == size - 1 || row == 0 || row == size - 1)
        game->edges |= bit;
    if ((column == 1 || column == size - 2) && (row == 1 || row == size - 2))
        game->x_squares |= bit;
    for (int i = 0; i < 4; i++) {
        uint64_t rising = ray(size, column, row, directions[i][0], directions[i][1]);
        uint64_t falling = ray(size, column, row, -directions[i][0], -directions[i][1]);
        game->rays[square][OTHELLO_RISING][i] = rising;
        game->rays[square][OTHELLO_FALLING][i] = falling;
        game->interior[i] |= rising && falling ? bit : 0;
        for (int leap = 0; leap < OTHELLO_LEAPS; leap++)
            game->can_leap[leap][i] |= bits_count(rising) >= 1 << leap ? bit : 0;
    }
}

static int owner(const saddle_game *game, const void *state, int column, int row) {
    (void)game;
    const othello_state *now = state;
    uint64_t square = UINT64_C(1) << (8 * row + column);
    return now->own & square ? now->player : now->other & square ? !now->player : GRID_EMPTY;
}

static const char *const feature_names[OTHELLO_FEATURES] = {
    "discs",
    "discs, late",
    "moves",
    "moves, late",
    "frontier discs",
    "frontier discs, late",
    "corners",
    "corners, late",
    "moves to a corner",
    "moves to a corner, late",
    "diagonal to an empty corner",
    "diagonal to an empty corner, late",
    "beside an empty corner",
    "beside an empty corner, late",
    "edge discs",
    "edge discs, late",
    "stable discs",
    "stable discs, late",
    "to move",
    "last move",
};

static saddle_status open_othello(const builtin_parameters *parameters, saddle_game **opened,
                                  saddle_error *error) {
    int size = parameters->numbers[0];
    bool square =
        parameters->count == 1 || (parameters->count == 2 && parameters->numbers[1] == size);
    if (!square || (size != 4 && size != 6 && size != 8))
        return SADDLE_REFUSE(error, "the board must be a square of size 4, 6 or 8");

    othello_game *game = saddle_game_allocate(sizeof *game, DISPATCH_SELECT(saddle_othello_engine),
                                              &saddle_othello_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->grid = (grid_game){
        game->grid.base,           size,          size, "ABCDEFGH", .numbered_rows = true,
        .spare_columns = 8 - size, .owner = owner};
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            add_square(game, column, row);
    game->grid.base.shape = (saddle_shape){
        .state_size = sizeof(othello_state),
        .max_moves = size * size,
        .key_bits = 129,
        .value_key_bits = 128,
        .score_limit = size * size,
    };
    saddle_othello_set_cells(game);
    if (size == 8)
        game->grid.base.network =
            (saddle_own_network){saddle_builtin_network("othello.net"), .guides_proofs = true};
    saddle_builtin_weigh(&game->grid.base, game->features, feature_names, OTHELLO_FEATURES,
                         saddle_learned_othello);
    saddle_text name = builtin_name(&game->grid.base);
    saddle_text_add(&name, "othello:%d", size);
    *opened = &game->grid.base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_othello = {
    .about.name = "othello",
    .about.usage = "othello[:SIZE]",
    .about.example = "othello:6",
    .about.summary = "Flip discs by outflanking them; it pays the final margin, with any empty "
                     "squares going to the winner.",
    .about.parameters = "8 by default; 4, 6 or 8.",
    .about.notation = "A move is a square or pass; a position is the moves (F5D6C3), a GGF "
                      "record, or the board row by row in X, O and -, and then the side to move.",
    .defaults = {8},
    .default_count = 1,
    .any_count = true,
    .open = open_othello,
};
