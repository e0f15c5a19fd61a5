#include "game/count/key_set.h"

#include <string.h>

bool saddle_key_set_init(saddle_key_set *set, int words, size_t bytes) {
    size_t slots = bytes / ((size_t)words * sizeof(uint64_t));
    /* Linear probing slows sharply past seven eighths full. */
    *set = (saddle_key_set){
        .pages = saddle_pages_map(bytes), .words = words, .slots = slots, .room = slots / 8 * 7};
    return set->pages.start != NULL;
}

void saddle_key_set_release(saddle_key_set *set) {
    saddle_pages_unmap(&set->pages);
}

key_set_result saddle_key_set_add(saddle_key_set *set, const uint64_t *key) {
    if (set->slots == 0)
        return KEY_SET_FULL;
    size_t index = (size_t)((saddle_uint128)key_hash(key, set->words) * set->slots >> 64);
    for (;; index = index + 1 < set->slots ? index + 1 : 0) {
        uint64_t *slot = (uint64_t *)set->pages.start + index * (size_t)set->words;
        if (key_equal(slot, key, set->words))
            return KEY_PRESENT;
        if (slot[0] != 0)
            continue;
        if (set->room == 0)
            return KEY_SET_FULL;
        set->room--;
        memcpy(slot, key, (size_t)set->words * sizeof *key);
        return KEY_ADDED;
    }
}
