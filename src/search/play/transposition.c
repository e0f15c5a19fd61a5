#include "search/play/transposition.h"

/* Each further bit of a bucket's number is one that the labels hold. */
enum { FIRST_BUCKETS = 1 << PLAY_HASH_SHIFT };

bool saddle_play_table_init(play_table *table, size_t memory) {
    uint64_t buckets = memory / (PLAY_WAYS * sizeof(play_slot));
    table->most_buckets = buckets ? buckets : 1;
    table->buckets = table->most_buckets < FIRST_BUCKETS ? table->most_buckets : FIRST_BUCKETS;
    table->pages = saddle_pages_map(table->most_buckets * PLAY_WAYS * sizeof(play_slot));
    table->slots = table->pages.start;
    return table->slots != NULL;
}

void saddle_play_table_release(play_table *table) {
    saddle_pages_unmap(&table->pages);
}

static void add_bucket(const play_table *table, uint64_t index) {
    uint64_t top_bit = UINT64_C(1) << bits_needed(index / 2);
    play_slot *from = table->slots + (index ^ top_bit) * PLAY_WAYS;
    play_slot *to = table->slots + index * PLAY_WAYS;
    for (int way = 0; way < PLAY_WAYS; way++) {
        uint64_t sealed_label = table_load(&from[way].sealed_label);
        uint64_t content = table_load(&from[way].content);
        if (!(play_seal(sealed_label, content) & top_bit))
            continue;
        table_save(&to[way].sealed_label, sealed_label);
        table_save(&to[way].content, content);
        table_save(&from[way].sealed_label, 0);
        table_save(&from[way].content, 0);
    }
}

void saddle_play_table_grow(play_table *table, uint64_t entries) {
    uint64_t buckets = table->buckets;
    for (; buckets < table->most_buckets && buckets * PLAY_WAYS / 2 < entries; buckets++)
        add_bucket(table, buckets);
    table->buckets = buckets;
}
