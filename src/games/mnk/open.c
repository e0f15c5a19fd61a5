#include "games/builtin.h"
#include "games/mnk/mnk.h"

static void include_cell(uint64_t *set, int cell) {
    set[cell / 64] |= UINT64_C(1) << cell % 64;
}

static void add_lines_from(mnk_game *game, int column, int row) {
    static const int directions[MNK_DIRECTIONS][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int start = row * game->grid.width + column;
    for (int direction = 0; direction < MNK_DIRECTIONS; direction++) {
        int right = directions[direction][0];
        int down = directions[direction][1];
        int last_column = column + (game->length - 1) * right;
        game->steps[direction] = down * game->grid.width + right;
        if (last_column < 0 || last_column >= game->grid.width ||
            row + (game->length - 1) * down >= game->grid.height)
            continue;
        include_cell(game->starts[direction], start);
        for (int i = 0; i < game->length; i++) {
            int cell = start + i * game->steps[direction];
            include_cell(game->lines[game->line_count], cell);
            game->through[cell][game->through_count[cell]++] = (uint16_t)game->line_count;
        }
        game->line_count++;
    }
}

/* Up to three in a row, which is solved at once, it keeps the weights that textbooks use. */
static void choose_features(mnk_game *game) {
    static const saddle_feature textbook[] = {
        {"open lines one short of a win", 0.3}, {"other open lines", 0.1}, {0}};
    const char *names[MNK_MAX_FEATURES] = {textbook[0].name, "open lines two short of a win",
                                           "open lines three short of a win"};
    int count = int_max(2, int_min(game->length - 1, MNK_MAX_FEATURES));
    names[count - 1] = textbook[1].name;
    saddle_builtin_weigh(&game->grid.base, game->features, names, count,
                         game->length <= 3   ? textbook
                         : game->length == 4 ? saddle_learned_mnk4
                                             : saddle_learned_mnk5);
}

static saddle_status open_mnk(const builtin_parameters *parameters, saddle_game **opened,
                              saddle_error *error) {
    for (int i = 0; i < parameters->count; i++)
        if (parameters->numbers[i] < 1 || parameters->numbers[i] > MNK_MAX_SIDE)
            return SADDLE_REFUSE(error, "each number must be from 1 to %d", MNK_MAX_SIDE);
    int width = parameters->numbers[0];
    int height = parameters->numbers[1];
    int cells = width * height;
    const grid_engine *build =
        cells <= 64 ? DISPATCH_SELECT(saddle_mnk_small) : DISPATCH_SELECT(saddle_mnk_large);
    mnk_game *game = saddle_game_allocate(sizeof *game, &build->engine, &saddle_mnk_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->grid = (grid_game){
        game->grid.base,      width, height, "abcdefghijklmnopqrs", .numbered_rows = true,
        .owner = build->owner};
    saddle_grid_set_cells(&game->grid);
    game->length = parameters->numbers[2];
    game->cells = cells;
    for (int cell = 0; cell < cells; cell++) {
        include_cell(game->board, cell);
        add_lines_from(game, cell % width, cell / width);
    }
    game->grid.base.shape = (saddle_shape){
        .state_size = build->state_size,
        .max_moves = cells,
        .key_bits = 2 * cells,
        .value_key_bits = 2 * cells,
        .score_limit = cells + 1,
    };
    choose_features(game);
    saddle_text name = builtin_name(&game->grid.base);
    if (width == 3 && height == 3 && game->length == 3)
        saddle_text_add(&name, "tictactoe");
    else
        saddle_text_add(&name, "mnk:%d,%d,%d", width, height, game->length);
    *opened = &game->grid.base;
    return SADDLE_OK;
}

static saddle_status open_tictactoe(const builtin_parameters *parameters, saddle_game **opened,
                                    saddle_error *error) {
    if (parameters->count > 0)
        return SADDLE_REFUSE(error, "it takes no parameters; mnk:WIDTH,HEIGHT,K gives other sizes");
    return open_mnk(&(builtin_parameters){.numbers = {3, 3, 3}, .count = 3}, opened, error);
}

static const char square_notation[] = "A move is a square, from a1 at the top left; a position is "
                                      "the moves, b2 a1, or the rows, O../.X./...";

const builtin_game saddle_builtin_mnk = {
    .about.name = "mnk",
    .about.usage = "mnk[:WIDTH,HEIGHT,K]",
    .about.example = "mnk:4,4,3",
    .about.summary = "Place stones anywhere; K in a row wins.",
    .about.parameters = "3,3,3 by default; each up to 19.",
    .about.notation = square_notation,
    .defaults = {3, 3, 3},
    .default_count = 3,
    .open = open_mnk,
};

const builtin_game saddle_builtin_tictactoe = {
    .about.name = "tictactoe",
    .about.usage = "tictactoe",
    .about.example = "tictactoe",
    .about.summary = "Three in a row on a board of three by three.",
    .about.parameters = "None; mnk has other sizes.",
    .about.notation = square_notation,
    .any_count = true,
    .open = open_tictactoe,
};
