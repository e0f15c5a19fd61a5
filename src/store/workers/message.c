#include "store/workers/message.h"

#include "base/error.h"
#include "base/options.h"
#include <stdio.h>

void saddle_message_put(message_writer *out, const void *bytes, size_t length) {
    out->out_of_memory |= !array_reserve(out->bytes, length);
    if (out->out_of_memory || length == 0)
        return;
    memcpy(out->bytes.items + out->bytes.count, bytes, length);
    out->bytes.count += length;
}

void saddle_message_put_proof(message_writer *out, position_key key, stored_bounds entry) {
    saddle_message_put(out, &entry, sizeof entry);
    saddle_message_put(out, &key.length, sizeof key.length);
    saddle_message_put(out, key.bytes, key.length);
}

static const void *skip(message_reader *in, size_t length) {
    if (length > in->left)
        return NULL;
    in->left -= length;
    in->at += length;
    return in->at - length;
}

bool saddle_message_take(message_reader *in, void *bytes, size_t length) {
    const void *taken = skip(in, length);
    if (taken)
        memcpy(bytes, taken, length);
    return taken != NULL;
}

bool saddle_message_take_proof(message_reader *in, position_key *key, stored_bounds *entry) {
    return saddle_message_take(in, entry, sizeof *entry) &&
           saddle_message_take(in, &key->length, sizeof key->length) &&
           (key->bytes = skip(in, key->length));
}

saddle_status saddle_link_read(saddle_link *link, const saddle_link *given, bool needs_link,
                               const saddle_game *game, saddle_error *error) {
    enum { MOST_WORKERS = 1 << 20 };
    if (given || needs_link) {
        saddle_status status = saddle_options_read(link, sizeof *link, given, error);
        if (status != SADDLE_OK)
            return status;
        if (!link->send || !link->receive || link->workers < 1 || link->workers > MOST_WORKERS)
            return SADDLE_REFUSE(error, "a link needs send, receive, and from 1 to %d workers",
                                 MOST_WORKERS);
    }
    if (!rules_are_combinatorial(game->rules))
        return SADDLE_REFUSE(
            error,
            "stores and workers are for zero-sum games for two without chance; %s is "
            "solved as one graph",
            game->name);
    return SADDLE_OK;
}

uint64_t saddle_message_fingerprint(const saddle_game *game) {
    char text[2 * SADDLE_GAME_NAME_SIZE];
    snprintf(text, sizeof text, "%s %zu %zu %d %d %d %s", saddle_version(), sizeof(job_order),
             game->shape.state_size, game->shape.key_bits, game->shape.value_key_bits,
             game->shape.score_limit, *game->digest ? game->digest : game->name);
    return random_hash_bytes((const unsigned char *)text, strlen(text));
}
