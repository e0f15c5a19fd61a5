/* Reading and writing packed values that are no tables, with no interpreter. */
#ifndef SADDLE_LUA_STATE_SCALARS_H
#define SADDLE_LUA_STATE_SCALARS_H

#include "lua/state/packing.h"
#include <string.h>

enum { LONGEST_PACKED_NUMBER = 11 };

/* Each returns where the value ends. */

static inline unsigned char *put_packed_reference(unsigned char *at, int tag, uint64_t number) {
    *at = (unsigned char)tag;
    return saddle_pack_number(at + 1, number);
}

static inline unsigned char *put_packed_integer(unsigned char *at, int64_t whole) {
    if (whole < LEAST_SMALL || whole >= LEAST_SMALL + TAG_FIRST_CHARACTER)
        return put_packed_reference(at, TAG_INTEGER, zigzag(whole));
    *at = (unsigned char)(whole - LEAST_SMALL);
    return at + 1;
}

static inline unsigned char *put_packed_string(unsigned char *at, const void *text, size_t length) {
    const unsigned char *letters = text;
    if (length != 1 || *letters < ' ' || *letters > '~')
        return (unsigned char *)memcpy(put_packed_reference(at, TAG_STRING, length), text, length) +
               length;
    *at = (unsigned char)(TAG_FIRST_CHARACTER + *letters - ' ');
    return at + 1;
}

static inline const unsigned char *packed_scalar_end(const unsigned char *at) {
    uint64_t number = 0;
    if (*at <= TAG_TRUE || *at == TAG_FLOAT)
        return at + 1 + (*at == TAG_FLOAT ? sizeof(double) : 0);
    const unsigned char *end = saddle_unpack_number(at + 1, &number);
    return *at == TAG_STRING ? end + number : end;
}

/* What follows the tag of a reference. */
static inline uint64_t packed_reference(const unsigned char *at) {
    uint64_t number = 0;
    saddle_unpack_number(at + 1, &number);
    return number;
}

static inline bool is_packed_integer(const unsigned char *at) {
    return *at < TAG_FIRST_CHARACTER || *at == TAG_INTEGER;
}

static inline int64_t packed_integer(const unsigned char *at) {
    return *at == TAG_INTEGER ? unzigzag(packed_reference(at)) : *at + LEAST_SMALL;
}

static inline bool is_packed_string(const unsigned char *at) {
    return (*at >= TAG_FIRST_CHARACTER && *at < TAG_FALSE) || *at == TAG_STRING;
}

/* A string of one letter is written to `letter`. */
static inline const unsigned char *packed_string(const unsigned char *at, unsigned char *letter,
                                                 size_t *length) {
    uint64_t number = 1;
    *letter = (unsigned char)(*at - TAG_FIRST_CHARACTER + ' ');
    const unsigned char *text = *at == TAG_STRING ? saddle_unpack_number(at + 1, &number) : letter;
    *length = (size_t)number;
    return text;
}

/* The order of a table's pairs: by their keys' bytes, but constants by their numbers. */
static inline int packed_key_order(const unsigned char *a, const unsigned char *b) {
    if (*a != *b)
        return *a - *b;
    if (*a == TAG_CONSTANT)
        return (packed_reference(a) > packed_reference(b)) -
               (packed_reference(a) < packed_reference(b));
    ptrdiff_t lengths[] = {packed_scalar_end(a) - a, packed_scalar_end(b) - b};
    return memcmp(a, b, (size_t)lengths[lengths[1] < lengths[0]]);
}

#endif
