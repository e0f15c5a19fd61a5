/* Interns strings of bytes: each distinct string is copied once, and numbered from 0 in the order
 * of adding. Like hash_table.h, it allocates as its includer does. */
#ifndef SADDLE_BASE_STRING_SET_H
#define SADDLE_BASE_STRING_SET_H

#include "base/array.h"
#include "base/hash_table.h"
#include "base/random.h"

#define STRING_SET_NONE UINT32_MAX

/* A zeroed one is empty, and so is one that has been released. */
typedef struct string_set {
    hash_table table;
    ARRAY(unsigned char) bytes;
    ARRAY(size_t) ends; /* of each string in `bytes` */
} string_set;

SADDLE_INLINE uint32_t string_set_count(const string_set *set) {
    return (uint32_t)set->ends.count;
}

SADDLE_INLINE size_t string_set_bytes(const string_set *set) {
    return set->bytes.count + set->ends.count * sizeof(size_t) + hash_table_bytes(&set->table, 0);
}

/* The bytes last until the next string is added. They are neither terminated nor aligned. */
SADDLE_INLINE const void *string_set_at(const string_set *set, uint32_t number, size_t *length) {
    size_t start = number ? set->ends.items[number - 1] : 0;
    *length = set->ends.items[number] - start;
    return set->bytes.items + start;
}

SADDLE_OUTLINE bool string_set_seek(const string_set *set, const void *bytes, size_t length,
                                    hash_probe *lookup) {
    *lookup = hash_table_probe(&set->table, random_hash_bytes(bytes, length));
    while (hash_probe_next(lookup)) {
        size_t known_length = 0;
        const void *known = string_set_at(set, lookup->value, &known_length);
        if (known_length == length && (length == 0 || memcmp(known, bytes, length) == 0))
            return true;
    }
    return false;
}

/* The string's number, or STRING_SET_NONE if it is absent. */
SADDLE_INLINE uint32_t string_set_find(const string_set *set, const void *bytes, size_t length) {
    hash_probe lookup;
    return string_set_seek(set, bytes, length, &lookup) ? lookup.value : STRING_SET_NONE;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it misses that a released set is zeroed
/* The string's number, which for a new string is the count before the call. STRING_SET_NONE if
 * there is no memory. */
SADDLE_OUTLINE uint32_t string_set_add(string_set *set, const void *bytes, size_t length) {
    hash_probe lookup;
    if (!hash_table_reserve(&set->table, 1))
        return STRING_SET_NONE;
    if (string_set_seek(set, bytes, length, &lookup))
        return lookup.value;
    /* The extra byte gives even the empty string an address. */
    if (!array_reserve(set->bytes, length + 1) || !array_push(set->ends, set->bytes.count + length))
        return STRING_SET_NONE;
    if (length > 0)
        memcpy(set->bytes.items + set->bytes.count, bytes, length);
    set->bytes.count += length;
    hash_table_insert(&set->table, &lookup, string_set_count(set) - 1);
    return string_set_count(set) - 1;
}

SADDLE_INLINE void string_set_release(string_set *set) {
    hash_table_release(&set->table);
    free(set->bytes.items);
    free(set->ends.items);
    *set = (string_set){0};
}
// NOLINTEND(clang-analyzer-unix.Malloc)

#endif
