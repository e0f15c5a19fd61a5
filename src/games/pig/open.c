#include "games/builtin.h"
#include "games/pig/pig.h"

static const char *const feature_names[PIG_FEATURES] = {
    [PIG_BANKED] = "banked",     [PIG_BANKED_LATE] = "banked, late",
    [PIG_AT_STAKE] = "at stake", [PIG_AT_STAKE_LATE] = "at stake, late",
    [PIG_TO_MOVE] = "to move",
};

static saddle_status open_pig(const builtin_parameters *parameters, saddle_game **opened,
                              saddle_error *error) {
    int goal = parameters->numbers[0];
    if (goal < 1 || goal > PIG_MAX_GOAL)
        return SADDLE_REFUSE(error, "the goal must be from 1 to %d", PIG_MAX_GOAL);
    pig_game *game = saddle_game_allocate(sizeof *game, DISPATCH_SELECT(saddle_pig_engine),
                                          &saddle_pig_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->goal = goal;
    game->base.shape = (saddle_shape){.state_size = sizeof(pig_state),
                                      .max_moves = PIG_FACES,
                                      .key_bits = 3 * PIG_POINT_BITS + 2,
                                      .score_limit = SADDLE_MAX_SCORE};
    saddle_builtin_weigh(&game->base, game->features, feature_names, PIG_FEATURES,
                         saddle_learned_pig);
    saddle_text name = builtin_name(&game->base);
    saddle_text_add(&name, "pig:%d", goal);
    *opened = &game->base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_pig = {
    .about.name = "pig",
    .about.usage = "pig[:GOAL]",
    .about.example = "pig:100",
    .about.summary = "Roll a die for points, and hold to bank them; a 1 loses the turn's points. "
                     "The first to the goal wins.",
    .about.parameters = "100 by default; up to 1000.",
    .about.notation = "A move is roll or hold, and a roll is followed by its face; a position is "
                      "the moves: roll 4 roll 6 hold.",
    .defaults = {100},
    .default_count = 1,
    .open = open_pig,
};
