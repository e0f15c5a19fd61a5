#include "store/keyed_position.h"

#include "base/error.h"

bool saddle_spotter_init(saddle_spotter *spotter, const saddle_game *game) {
    *spotter =
        (saddle_spotter){.game = game,
                         .states = malloc(2 * saddle_state_stride(game)),
                         .moves = malloc((size_t)game->shape.max_moves * sizeof *spotter->moves)};
    return spotter->states && spotter->moves &&
           array_reserve(spotter->key, SADDLE_MAX_KEY_WORDS * sizeof(uint64_t) + sizeof(uint32_t));
}

void saddle_spotter_release(saddle_spotter *spotter) {
    free(spotter->states);
    free(spotter->moves);
    free(spotter->key.items);
}

int saddle_spot_candidates(saddle_spotter *spotter, const saddle_spot *at) {
    const saddle_game *game = spotter->game;
    const saddle_rules *rules = game->rules;
    return game_vet_count(game, (rules->candidates ? rules->candidates : rules->moves)(
                                    game, at->state, spotter->moves));
}

saddle_spot *saddle_spot_make(const void *state, size_t state_size, int player, spot_key key) {
    saddle_spot *made = malloc(sizeof *made + state_size + key.length);
    if (!made)
        return NULL;
    made->key = (spot_key){memcpy(made->state + state_size, key.bytes, key.length), key.length};
    made->state_size = state_size;
    made->player = player;
    memcpy(made->state, state, state_size);
    return made;
}

static spot_key key_of_state(saddle_spotter *spotter, const void *state) {
    const saddle_game *game = spotter->game;
    if (game->rules->canonical) {
        void *image = spotter->states + saddle_state_stride(game);
        game->rules->canonical(game, state, image);
        state = image;
    }
    spot_key key = {spotter->key.items, ((size_t)game->shape.key_bits + 7) / 8};
    if (game->lasting_key) {
        key.bytes = game->lasting_key(state, &key.length);
        return key;
    }
    uint64_t words[SADDLE_MAX_KEY_WORDS];
    game->rules->key(game, state, words);
    for (size_t i = 0; i < key.length; i++)
        spotter->key.items[i] = (unsigned char)(words[i / 8] >> i % 8 * 8);
    /* A key that serves to spot repetition leaves out a count that the value depends on. */
    for (size_t i = 0; game->rules->plies_left && i < sizeof(uint32_t); i++)
        spotter->key.items[key.length++] =
            (unsigned char)((uint32_t)game->rules->plies_left(game, state) >> i * 8);
    return key;
}

/* A state's bytes may hold padding, so a game with no key is known by its moves from the start. */
static bool extend_path(saddle_spotter *spotter, saddle_move move) {
    for (; move >= 0x80; move >>= 7)
        if (!array_push(spotter->key, (unsigned char)(move | 0x80)))
            return false;
    return array_push(spotter->key, (unsigned char)move);
}

/* The spotter's key holds the path, where the game needs one. */
static saddle_spot *spot_of_state(saddle_spotter *spotter, const void *state) {
    const saddle_game *game = spotter->game;
    int player = game_turn(game, game->rules, state);
    spot_key key = {spotter->key.items, player == SADDLE_GAME_OVER ? 0 : spotter->key.count};
    if (game->rules->key && player != SADDLE_GAME_OVER)
        key = key_of_state(spotter, state);
    return saddle_spot_make(
        state, game->used_size ? game->used_size(state) : game->shape.state_size, player, key);
}

saddle_spot *saddle_spot_along(saddle_spotter *spotter, const saddle_spot *from,
                               const saddle_move *moves, size_t count, const void *state) {
    spotter->key.count = 0;
    if (spotter->game->rules->key)
        return spot_of_state(spotter, state);
    if (!array_reserve(spotter->key, from->key.length))
        return NULL;
    memcpy(spotter->key.items, from->key.bytes, from->key.length);
    spotter->key.count = from->key.length;
    for (size_t i = 0; i < count; i++)
        if (!extend_path(spotter, moves[i]))
            return NULL;
    return spot_of_state(spotter, state);
}

saddle_spot *saddle_spot_after(saddle_spotter *spotter, const saddle_spot *from, saddle_move move) {
    spotter->game->rules->play(spotter->game, from->state, move, spotter->states);
    return saddle_spot_along(spotter, from, &move, 1, spotter->states);
}

saddle_status saddle_spot_of(saddle_spotter *spotter, const saddle_position *position,
                             saddle_spot **made, saddle_error *error) {
    *made = NULL;
    bool by_path = !spotter->game->rules->key;
    if (by_path && !position->from_start)
        return SADDLE_REFUSE(error, "a store needs the game to have a key, or else the position to "
                                    "have been reached by moves from the start");
    spotter->key.count = 0;
    for (size_t i = 0; by_path && i < position->past.count; i++)
        if (!extend_path(spotter, position->past.items[i].move))
            return SADDLE_OUT_OF_MEMORY(error);
    *made = spot_of_state(spotter, position->state);
    return *made ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
}
