#include "base/dictionary.h"

#include "base/random.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct dictionary_entry {
    uint32_t number, length;
    unsigned char bytes[];
} dictionary_entry;

void saddle_dictionary_release(dictionary *words) {
    for (size_t i = 0; i < words->slot_count; i++)
        free(words->slots[i]);
    free((void *)words->slots);
    *words = (dictionary){0};
}

static dictionary_entry **slot_for(dictionary_entry **slots, size_t count, uint32_t number) {
    size_t index = number & (count - 1);
    while (slots[index] && slots[index]->number != number)
        index = (index + 1) & (count - 1);
    return slots + index;
}

static bool make_room(dictionary *words) {
    if (2 * words->count < words->slot_count)
        return true;
    size_t count = words->slot_count ? 2 * words->slot_count : 256;
    dictionary_entry **slots = calloc(count, sizeof(dictionary_entry *));
    if (!slots)
        return false;
    for (size_t i = 0; i < words->slot_count; i++)
        if (words->slots[i])
            *slot_for(slots, count, words->slots[i]->number) = words->slots[i];
    free((void *)words->slots);
    words->slots = slots;
    words->slot_count = count;
    return true;
}

static uint32_t find_or_add(dictionary *words, uint32_t number, const unsigned char *bytes,
                            size_t length) {
    enum { OVERHEAD = 56 };
    dictionary_entry **slot = slot_for(words->slots, words->slot_count, number);
    while (*slot && ((*slot)->length != length || memcmp((*slot)->bytes, bytes, length) != 0)) {
        number = (number + 1) | DICTIONARY_MARK;
        slot = slot_for(words->slots, words->slot_count, number);
    }
    if (*slot)
        return number;
    if (!(*slot = malloc(sizeof **slot + length)))
        return 0;
    **slot = (dictionary_entry){number, (uint32_t)length};
    memcpy((*slot)->bytes, bytes, length);
    words->count++;
    words->bytes += length + OVERHEAD;
    return number;
}

uint32_t saddle_dictionary_number(dictionary *words, const unsigned char *bytes, size_t length) {
    uint32_t number = (uint32_t)random_hash_bytes(bytes, length) | DICTIONARY_MARK;
    return make_room(words) ? find_or_add(words, number, bytes, length) : 0;
}

const unsigned char *saddle_dictionary_bytes(const dictionary *words, uint32_t number) {
    const dictionary_entry *entry =
        words->slots ? *slot_for(words->slots, words->slot_count, number) : NULL;
    return entry ? entry->bytes : NULL;
}
