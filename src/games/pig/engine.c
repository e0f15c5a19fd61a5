/* The rules of Pig. */
#include "games/pig/pig.h"
#include "search/kernels.h"

static void pig_start(const saddle_game *game, void *state) {
    (void)game;
    *(pig_state *)state = (pig_state){0};
}

SADDLE_INLINE int pig_turn(const saddle_game *game, const void *state) {
    const pig_state *now = state;
    if (now->banked[now->player] >= pig_goal(game))
        return SADDLE_GAME_OVER;
    return now->rolling ? SADDLE_CHANCE : now->player;
}

SADDLE_INLINE int pig_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    (void)game;
    const pig_state *now = state;
    if (now->rolling) {
        for (int face = 1; face <= PIG_FACES; face++)
            moves[face - 1] = (saddle_move)face;
        return PIG_FACES;
    }
    moves[0] = PIG_ROLL;
    moves[1] = PIG_HOLD;
    return now->at_stake > 0 ? 2 : 1;
}

/* A player who has enough to win holds at once. */
SADDLE_INLINE void pig_play(const saddle_game *game, const void *state, saddle_move move,
                            void *next) {
    pig_state after = *(const pig_state *)state;
    int *banked = &after.banked[after.player];
    after.rolling = move == PIG_ROLL;
    if (move == PIG_HOLD || move == 1) {
        *banked += move == PIG_HOLD ? after.at_stake : 0;
        after.at_stake = 0;
        after.player = !after.player;
    } else if (move != PIG_ROLL) {
        after.at_stake += (int)move;
        if (*banked + after.at_stake >= pig_goal(game)) {
            *banked += after.at_stake;
            after.at_stake = 0;
        }
    }
    *(pig_state *)next = after;
}

SADDLE_INLINE int pig_payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    return player == ((const pig_state *)state)->player ? 1 : -1;
}

SADDLE_INLINE void pig_key(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    const pig_state *now = state;
    key_writer writer = key_writer_at(key);
    key_put(&writer, (uint64_t)now->banked[0], PIG_POINT_BITS);
    key_put(&writer, (uint64_t)now->banked[1], PIG_POINT_BITS);
    key_put(&writer, (uint64_t)now->at_stake, PIG_POINT_BITS);
    key_put(&writer, (uint64_t)now->player << 1 | now->rolling, 2);
}

/* Luck evens out as the root of the distance, so points are measured against the root of the goal.
 * A lead counts for more near the end. */
SADDLE_INLINE void pig_features(const saddle_game *game, const void *state,
                                saddle_measure *measure) {
    const pig_state *now = state;
    double point = 1 / sqrt(pig_goal(game));
    double lateness =
        (double)(now->banked[0] + now->banked[1] + now->at_stake) / pig_goal(game) / 2;
    for (int player = 0; player < 2; player++) {
        saddle_measure_add(measure, player, PIG_BANKED, now->banked[player] * point);
        saddle_measure_add(measure, player, PIG_BANKED_LATE,
                           now->banked[player] * point * lateness);
    }
    saddle_measure_add(measure, now->player, PIG_AT_STAKE, now->at_stake * point);
    saddle_measure_add(measure, now->player, PIG_AT_STAKE_LATE, now->at_stake * point * lateness);
    saddle_measure_add(measure, now->player, PIG_TO_MOVE, 1);
}

static const saddle_rules pig_rules = {
    .win_draw_loss = true,
    .chance = true,
    .repeats = true,
    .start = pig_start,
    .turn = pig_turn,
    .moves = pig_moves,
    .play = pig_play,
    .payoff = pig_payoff,
    .key = pig_key,
    .features = pig_features,
};

SADDLE_COMPILE_FOR(pig_rules)

const saddle_engine DISPATCH_NAME(saddle_pig_engine) = SADDLE_ENGINE(&pig_rules);
