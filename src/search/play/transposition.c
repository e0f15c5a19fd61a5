#include "search/play/transposition.h"

/* Each further bit of a bucket's number is one that the headers hold. */
enum { FIRST_BUCKETS = 1 << PLAY_TT_HASH_SHIFT };

bool saddle_play_tt_init(play_tt *table, size_t memory) {
    uint64_t buckets = memory / (PLAY_TT_WAYS * sizeof(play_tt_slot));
    table->most_buckets = buckets ? buckets : 1;
    table->buckets = table->most_buckets < FIRST_BUCKETS ? table->most_buckets : FIRST_BUCKETS;
    table->pages = saddle_pages_map(table->most_buckets * PLAY_TT_WAYS * sizeof(play_tt_slot));
    table->slots = table->pages.start;
    return table->slots != NULL;
}

void saddle_play_tt_release(play_tt *table) {
    saddle_pages_unmap(&table->pages);
}

static void add_bucket(const play_tt *table, uint64_t index) {
    uint64_t top_bit = UINT64_C(1) << bits_needed(index / 2);
    play_tt_slot *from = table->slots + (index ^ top_bit) * PLAY_TT_WAYS;
    play_tt_slot *to = table->slots + index * PLAY_TT_WAYS;
    for (int way = 0; way < PLAY_TT_WAYS; way++) {
        uint64_t xored_header = table_load(&from[way].xored_header);
        uint64_t content = table_load(&from[way].content);
        if (!(play_tt_xor(xored_header, content) & top_bit))
            continue;
        table_save(&to[way].xored_header, xored_header);
        table_save(&to[way].content, content);
        table_save(&from[way].xored_header, 0);
        table_save(&from[way].content, 0);
    }
}

void saddle_play_tt_grow(play_tt *table, uint64_t entries) {
    uint64_t buckets = table->buckets;
    for (; buckets < table->most_buckets && buckets * PLAY_TT_WAYS / 2 < entries; buckets++)
        add_bucket(table, buckets);
    table->buckets = buckets;
}
