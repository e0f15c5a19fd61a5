#include "game/named_moves.h"
#include "games/builtin.h"
#include "games/pig/pig.h"

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    if (move <= PIG_FACES)
        saddle_text_add(name, "%u", move);
    else
        saddle_text_add(name, "%s", move == PIG_ROLL ? "roll" : "hold");
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const pig_state *now = state;
    for (int player = 0; player < 2; player++) {
        saddle_text_add(drawing, "  %-6s %4d", game->notation->players[player],
                        now->banked[player]);
        if (player == now->player && now->banked[player] < pig_goal(game))
            saddle_text_add(drawing, "  and %d this turn%s", now->at_stake,
                            now->rolling ? ", rolling" : "");
        saddle_text_add(drawing, "\n");
    }
}

static void sketch(const saddle_game *game, const void *state, saddle_text *text) {
    (void)game;
    const pig_state *now = state;
    saddle_text_add(text, "%d:%d +%d", now->banked[0], now->banked[1], now->at_stake);
}

static const saddle_notation notation = {
    .players = {"First", "Second"},
    .move_form = "roll or hold, or after a roll the face of the die",
    .name_move = name_move,
    .read_move = saddle_read_named_move,
    .draw = draw,
    .sketch = sketch,
};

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
    pig_game *game = saddle_game_allocate(sizeof *game, BEST_EDITION(saddle_pig_engine), &notation);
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
    .about =
        {
            .name = "pig",
            .usage = "pig[:GOAL]",
            .example = "pig:100",
            .summary = "Roll a die for points, and hold to bank them; a 1 loses the turn's points. "
                       "The first to the goal wins.",
            .parameters = "100 by default; up to 1000.",
            .notation = "A move is roll or hold, and a roll is followed by its face; a position is "
                        "the moves: roll 4 roll 6 hold.",
        },
    .defaults = {100},
    .default_count = 1,
    .open = open_pig,
};
