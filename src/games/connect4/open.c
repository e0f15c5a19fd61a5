#include "games/builtin.h"
#include "games/connect4/connect4.h"
#include <stdlib.h>

static const char *const feature_names[CONNECT4_FEATURES] = {
    [CONNECT4_LINES_BEGUN] = "open lines with a stone",
    [CONNECT4_LINES_HALF_DONE] = "open lines with two stones",
    [CONNECT4_THREATS] = "threats",
    [CONNECT4_LAST_DUE] = "due threat, with the last stone",
    [CONNECT4_OTHER_DUE] = "due threat, without the last stone",
    [CONNECT4_STACKED] = "stacked threats",
    [CONNECT4_TO_MOVE] = "to move",
};

static saddle_status open_connect4(const builtin_parameters *parameters, saddle_game **opened,
                                   saddle_error *error) {
    int width = parameters->numbers[0];
    int height = parameters->numbers[1];
    if (width < 1 || width > CONNECT4_MAX_SIDE || height < 1 || height > CONNECT4_MAX_SIDE)
        return SADDLE_REFUSE(error, "the width and the height must be from 1 to %d",
                             CONNECT4_MAX_SIDE);
    int bits = width * (height + 1);
    if (bits > CONNECT4_MAX_BITS)
        return SADDLE_REFUSE(error, "a board %d wide can be at most %d high", width,
                             CONNECT4_MAX_BITS / width - 1);

    const grid_engine *build =
        bits <= 64 ? DISPATCH_SELECT(saddle_connect4_64) : DISPATCH_SELECT(saddle_connect4_128);
    if (width == 7 && height == 6)
        build = DISPATCH_SELECT(saddle_connect4_7x6);
    connect4_game *game =
        saddle_game_allocate(sizeof *game, &build->engine, &saddle_connect4_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->grid =
        (grid_game){game->grid.base,      width, height, "123456789ABCDEF", .has_gravity = true,
                    .owner = build->owner};
    for (int column = 0; column < width; column++)
        game->bottom |= (saddle_uint128)1 << column * (height + 1);
    for (int cell = 0; cell < bits; cell++)
        game->off_centre[cell] = (uint8_t)abs(2 * (cell / (height + 1)) - (width - 1));
    game->grid.base.shape = (saddle_shape){
        .state_size = build->state_size,
        .max_moves = width,
        .key_bits = bits,
        .value_key_bits = bits,
        .score_limit = width * height + 1,
    };
    saddle_builtin_weigh(&game->grid.base, game->features, feature_names, CONNECT4_FEATURES,
                         saddle_learned_connect4);
    saddle_grid_set_cells(&game->grid);
    game->grid.base.cells.read = build->read_cells;
    if (width == 7 && height == 6)
        game->grid.base.network.file = saddle_builtin_network("connect4.net");
    game->grid.base.one_character_moves = true;
    saddle_text name = builtin_name(&game->grid.base);
    saddle_text_add(&name, "connect4:%dx%d", width, height);
    *opened = &game->grid.base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_connect4 = {
    .about.name = "connect4",
    .about.usage = "connect4[:WIDTHxHEIGHT]",
    .about.example = "connect4:8x5",
    .about.summary = "Drop stones into columns; four in a row wins.",
    .about.parameters = "7x6 by default; each up to 15, with WIDTH x (HEIGHT + 1) up to 128.",
    .about.notation = "A move is a column, 1 to 9 and then A to F; a position is the moves "
                      "(4455), or the rows from the top in X, O and a dot.",
    .defaults = {7, 6},
    .default_count = 2,
    .open = open_connect4,
};
