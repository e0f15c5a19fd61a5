#include "store/workers/tt_sharing.h"

static size_t key_size(const tt_sharing *sharing) {
    return (size_t)sharing->pool->table.key_words * sizeof(uint64_t);
}

static void gather(void *context, const uint64_t *key, proof_tt_entry entry) {
    tt_sharing *sharing = context;
    const saddle_game *game = sharing->pool->game;
    if (game->key_is_local && game->key_is_local(key))
        return;
    mutex_lock(&sharing->lock);
    if (sharing->gathered.bytes.count == 0)
        saddle_message_put(&sharing->gathered, &sharing->fingerprint, sizeof sharing->fingerprint);
    saddle_message_put(&sharing->gathered, &entry, sizeof entry);
    saddle_message_put(&sharing->gathered, key, key_size(sharing));
    mutex_unlock(&sharing->lock);
}

void saddle_tt_sharing_begin(tt_sharing *sharing, proof_pool *pool, uint64_t fewest_nodes) {
    *sharing = (tt_sharing){.pool = pool, .fingerprint = saddle_message_fingerprint(pool->game)};
    mutex_init(&sharing->lock);
    pool->export_entry = gather;
    pool->export_context = sharing;
    pool->worth_exporting = fewest_nodes;
}

void saddle_tt_sharing_end(tt_sharing *sharing) {
    sharing->pool->worth_exporting = UINT64_MAX;
    mutex_destroy(&sharing->lock);
    free(sharing->gathered.bytes.items);
    free(sharing->packed.bytes.items);
}

message_reader saddle_tt_sharing_pack(tt_sharing *sharing) {
    message_writer spent = {.bytes = sharing->packed.bytes};
    spent.bytes.count = 0;
    mutex_lock(&sharing->lock);
    sharing->packed = sharing->gathered;
    sharing->gathered = spent;
    mutex_unlock(&sharing->lock);
    return (message_reader){sharing->packed.bytes.items, sharing->packed.bytes.count};
}

static bool take_entry(const tt_sharing *sharing, message_reader *in, proof_tt_entry *entry,
                       uint64_t *key) {
    return saddle_message_take(in, entry, sizeof *entry) &&
           saddle_message_take(in, key, key_size(sharing));
}

void saddle_tt_sharing_take(tt_sharing *sharing, message_reader in) {
    proof_pool *pool = sharing->pool;
    proof_tt table = pool->table;
    table.locking = true;
    table.stores = 0;
    uint64_t fingerprint = 0;
    if (!table.words || !saddle_message_take(&in, &fingerprint, sizeof fingerprint) ||
        fingerprint != sharing->fingerprint)
        return;
    proof_tt_entry entry;
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    key[0] = 0;
    /* Nearly every bucket is a miss in the cache, so they are all sent for first. */
    for (message_reader ahead = in; take_entry(sharing, &ahead, &entry, key);)
        __builtin_prefetch(proof_tt_locate(&table, key).bucket, 1);
    while (take_entry(sharing, &in, &entry, key)) {
        proof_tt_place place = proof_tt_locate(&table, key);
        proof_tt_store(&table, &place, key, entry);
    }
    pool->stores += table.stores;
    pool->has_imports = true;
}
