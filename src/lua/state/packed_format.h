/* The bytes of a packed value. Stores hold them, so a tag's meaning must never change.
 *
 * Small whole numbers and strings of one character, of which boards are made, take one byte. A
 * table's contents are a hint of its length and its list; then TAG_PAIRS, a hint and its other
 * pairs in the order of their keys, if it has any; then TAG_END. */
#ifndef SADDLE_LUA_STATE_PACKED_FORMAT_H
#define SADDLE_LUA_STATE_PACKED_FORMAT_H

#include <stddef.h>
#include <stdint.h>

enum {
    LARGEST_HINT = 255,
    LEAST_SMALL = -16,
    TAG_FIRST_CHARACTER = 144,
    TAG_FALSE = TAG_FIRST_CHARACTER + '~' - ' ' + 1,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE, /* contents */
    TAG_PAIRS,
    TAG_END,
    TAG_OBJECT,   /* contents, and a metatable */
    TAG_SAME,     /* how many tables of this value came before the one meant */
    TAG_PIECE,    /* in a move: the same, for a table of the state */
    TAG_CONSTANT, /* a constant's number */
    TAG_CHANGED,  /* before the whole value: a constant's number, and its contents */
    TAG_CLASS,    /* as a metatable: the number of a constant that is its own __index */
    /* No value's bytes begin with this. */
    PACKED_NOTHING = 255,
};

/* Small numbers of either sign become small ones with none. */
static inline uint64_t zigzag(int64_t whole) {
    return (uint64_t)whole << 1 ^ -(uint64_t)(whole < 0);
}

static inline int64_t unzigzag(uint64_t number) {
    return (int64_t)(number >> 1 ^ -(number & 1));
}

static inline unsigned char packed_hint(size_t count) {
    return (unsigned char)(count < LARGEST_HINT ? count : LARGEST_HINT);
}

#endif
