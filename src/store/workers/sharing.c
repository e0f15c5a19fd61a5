#include "store/workers/sharing.h"

static size_t key_size(const saddle_sharing *sharing) {
    return (size_t)sharing->team->table.key_words * sizeof(uint64_t);
}

static void gather(void *context, const uint64_t *key, table_entry entry) {
    saddle_sharing *sharing = context;
    const saddle_game *game = sharing->team->game;
    if (game->key_is_local && game->key_is_local(key))
        return;
    pthread_mutex_lock(&sharing->lock);
    if (sharing->gathered.bytes.count == 0)
        saddle_message_put(&sharing->gathered, &sharing->fingerprint, sizeof sharing->fingerprint);
    saddle_message_put(&sharing->gathered, &entry, sizeof entry);
    saddle_message_put(&sharing->gathered, key, key_size(sharing));
    pthread_mutex_unlock(&sharing->lock);
}

void saddle_sharing_begin(saddle_sharing *sharing, saddle_team *team, uint64_t fewest_nodes) {
    *sharing =
        (saddle_sharing){.team = team, .fingerprint = saddle_message_fingerprint(team->game)};
    pthread_mutex_init(&sharing->lock, NULL);
    team->tell = gather;
    team->listener = sharing;
    team->worth_telling = fewest_nodes;
}

void saddle_sharing_end(saddle_sharing *sharing) {
    sharing->team->worth_telling = UINT64_MAX;
    pthread_mutex_destroy(&sharing->lock);
    free(sharing->gathered.bytes.items);
    free(sharing->packed.bytes.items);
}

message_reader saddle_sharing_pack(saddle_sharing *sharing) {
    message_writer spent = {.bytes = sharing->packed.bytes};
    spent.bytes.count = 0;
    pthread_mutex_lock(&sharing->lock);
    sharing->packed = sharing->gathered;
    sharing->gathered = spent;
    pthread_mutex_unlock(&sharing->lock);
    return (message_reader){sharing->packed.bytes.items, sharing->packed.bytes.count};
}

static bool take_entry(const saddle_sharing *sharing, message_reader *in, table_entry *entry,
                       uint64_t *key) {
    return saddle_message_take(in, entry, sizeof *entry) &&
           saddle_message_take(in, key, key_size(sharing));
}

void saddle_sharing_take(saddle_sharing *sharing, message_reader in) {
    saddle_team *team = sharing->team;
    saddle_table table = team->table;
    table.locking = true;
    table.stores = 0;
    uint64_t fingerprint = 0;
    if (!table.words || !saddle_message_take(&in, &fingerprint, sizeof fingerprint) ||
        fingerprint != sharing->fingerprint)
        return;
    table_entry entry;
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    key[0] = 0;
    /* Nearly every bucket is a miss in the cache, so they are all sent for first. */
    for (message_reader ahead = in; take_entry(sharing, &ahead, &entry, key);)
        __builtin_prefetch(table_locate(&table, key).bucket, 1);
    while (take_entry(sharing, &in, &entry, key)) {
        table_place place = table_locate(&table, key);
        table_store(&table, &place, key, entry);
    }
    team->stores += table.stores;
    team->was_told = true;
}
