#include "game/identity.h"

bool saddle_state_repeats(const saddle_game *game, const void *state, int count,
                          const void *(*earlier)(const void *context, int index),
                          const void *context) {
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    uint64_t other[SADDLE_MAX_KEY_WORDS];
    if (!game->rules->key)
        return false;
    game->rules->key(game, state, key);
    for (int index = 0; index < count; index++) {
        const void *before = earlier(context, index);
        if (!before)
            continue;
        game->rules->key(game, before, other);
        if (key_equal(key, other, key_words(game->shape.key_bits)))
            return true;
    }
    return false;
}

size_t saddle_long_key_bytes(const saddle_game *game, const void *state, const uint64_t *key) {
    enum { OVERHEAD = 64 };
    size_t length = 0;
    if (!game->key_is_local || !game->key_is_local(key))
        return 0;
    game->lasting_key(state, &length);
    return length + OVERHEAD;
}
