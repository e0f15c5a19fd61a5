#include "game/identity.h"

bool saddle_state_repeats(const saddle_game *game, const void *state, int count,
                          const void *(*earlier)(const void *context, int index),
                          const void *context) {
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    uint64_t other[SADDLE_MAX_KEY_WORDS];
    dictionary long_keys = {0};
    bool has_key = game->rules->key && saddle_steady_key(game, state, &long_keys, key);
    bool repeats = false;
    for (int index = 0; has_key && index < count && !repeats; index++) {
        const void *before = earlier(context, index);
        repeats = before && saddle_steady_key(game, before, &long_keys, other) &&
                  key_equal(key, other, key_words(game->shape.key_bits));
    }
    saddle_dictionary_release(&long_keys);
    return repeats;
}

bool saddle_steady_key(const saddle_game *game, const void *state, dictionary *long_keys,
                       uint64_t *key) {
    if (game->key_with)
        return game->key_with(game, state, long_keys, key);
    game->rules->key(game, state, key);
    return true;
}
