#include "game/information/joint_rules.h"

#include <string.h>

/* The last player's move is never waiting. */
typedef struct choices {
    uint32_t made; /* a bit for each player */
    saddle_move moves[SADDLE_MAX_PLAYERS - 1];
} choices;

_Static_assert(8 * sizeof(choices) == JOINT_KEY_BITS, "a key has all of them");

static const joint_game *joint(const saddle_game *game) {
    return (const joint_game *)game;
}

static choices *choices_in(const saddle_game *game, const void *state) {
    return (choices *)((char *)state + game->shape.state_size - sizeof(choices));
}

static unsigned movers(const saddle_game *game, const void *state) {
    const saddle_rules *given = &joint(game)->given;
    if (given->turn(game, state) != SADDLE_TOGETHER)
        return 0;
    unsigned players = given->movers(game, state);
    if (players != 0 && players >> rules_players(given) == 0)
        return players;
    saddle_game_break(game, "bad-turn", "movers must have a bit for one or more of the players");
    return 1;
}

static int turn(const saddle_game *game, const void *state) {
    const saddle_rules *given = &joint(game)->given;
    int own = given->turn(game, state);
    if (own == SADDLE_TOGETHER)
        return __builtin_ctz(movers(game, state) & ~choices_in(game, state)->made);
    if (own == SADDLE_GAME_OVER || given->moves)
        return own;
    saddle_game_break(game, "bad-turn", "a turn of one player, or of chance, needs moves and play");
    return SADDLE_GAME_OVER;
}

static void start(const saddle_game *game, void *state) {
    joint(game)->given.start(game, memset(state, 0, game->shape.state_size));
}

static int moves(const saddle_game *game, const void *state, saddle_move *listed) {
    const saddle_rules *given = &joint(game)->given;
    return movers(game, state) ? given->moves_for(game, state, turn(game, state), listed)
                               : given->moves(game, state, listed);
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    const saddle_rules *given = &joint(game)->given;
    unsigned together = movers(game, state);
    int player = together ? __builtin_ctz(together & ~choices_in(game, state)->made) : 0;
    if (together >> player > 1) {
        choices *after = choices_in(game, memcpy(next, state, game->shape.state_size));
        after->made |= 1U << player;
        after->moves[player] = move;
        return;
    }
    saddle_move all[SADDLE_MAX_PLAYERS] = {0};
    memcpy(all, choices_in(game, state)->moves, sizeof choices_in(game, state)->moves);
    all[player] = move;
    size_t own_size = joint(game)->given_shape.state_size;
    memset((char *)next + own_size, 0, game->shape.state_size - own_size);
    if (together)
        given->play_together(game, state, all, next);
    else
        given->play(game, state, move, next);
}

static void write_key(const saddle_game *game, const void *state, uint64_t *key) {
    joint(game)->given.key(game, state, key);
    memcpy(key + key_words(joint(game)->given_shape.key_bits), choices_in(game, state),
           sizeof(choices));
}

static uint64_t hash(const saddle_game *game, const void *state) {
    return joint(game)->given.hash(game, state) ^
           random_hash_bytes((const void *)choices_in(game, state), sizeof(choices));
}

void saddle_joint_rules_install(joint_game *game) {
    const saddle_rules *given = memcpy(&game->given, &game->rules, sizeof game->given);
    saddle_shape *shape = &game->base.shape;
    game->given_shape = *shape;
    shape->state_size = size_round_up(shape->state_size, _Alignof(choices)) + sizeof(choices);
    shape->key_bits = given->key ? 64 * key_words(shape->key_bits) + JOINT_KEY_BITS : 0;
    game->base.simultaneous = true;
    game->base.movers = movers;
    game->base.used_size = NULL;
    game->rules.start = start;
    game->rules.turn = turn;
    game->rules.moves = moves;
    game->rules.play = play;
    game->rules.key = given->key ? write_key : NULL;
    game->rules.hash = given->hash ? hash : NULL;
}

void saddle_joint_rules_adopt(const saddle_game *game, const void *given, void *state) {
    size_t size = game->shape.state_size;
    size_t own_size = game->movers == movers ? joint(game)->given_shape.state_size : size;
    memmove(state, given, own_size);
    memset((char *)state + own_size, 0, size - own_size);
}
