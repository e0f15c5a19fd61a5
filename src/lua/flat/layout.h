/* A flat form for a script's states: a row of one-byte cells, with each value at a fixed place.
 *
 * The layout is learned from random games, so a state may not fit it. Such a state keeps its packed
 * bytes. Either way it has one form, whoever made it. */
#ifndef SADDLE_LUA_FLAT_LAYOUT_H
#define SADDLE_LUA_FLAT_LAYOUT_H

#include "base/string_set.h"
#include "lua/state/packed_format.h"

enum { FLAT_CODES = 256, FLAT_NO_CODE = -1, FLAT_MOST_CELLS = 4096, FLAT_LONGEST_KEY = 40 };

typedef struct flat_member {
    unsigned char key[FLAT_LONGEST_KEY]; /* packed */
    int key_length;
    int index; /* its place in the list, or 0 */
    const struct flat_role *role;
    int offset; /* from the table's first cell */
} flat_member;

/* What may stand in one place, or in many that are alike, such as the squares of a board.
 *
 * A value's first cell is a code into the palette. The cells that it does not use are 0. */
typedef struct flat_role {
    int number; /* among the layout's roles */
    /* Packed values, likeliest first, and these forms: PACKED_NOTHING for nil; TAG_INTEGER or
     * TAG_FLOAT alone, for a number in the next 8 cells; TAG_STRING alone, for a length and
     * letters; TAG_TABLE alone; and TAG_OBJECT before a packed metatable. */
    string_set palette;
    int16_t code_by_tag[FLAT_CODES]; /* of its entries of one byte */
    /* 1 more than the byte of a value that takes only one, and else 0. */
    unsigned char byte_by_code[FLAT_CODES];

    int text_offset, longest_text;
    unsigned char letters[FLAT_CODES], letter_codes[FLAT_CODES];

    int own_size, size; /* in cells, without its members and with them */
    const struct flat_role *element;
    int length;                 /* of the list, which comes first */
    ARRAY(flat_member) members; /* the list's too, in the order in which pairs are packed */

    /* What a short key has room for. */
    int code_bits, number_bits, letter_bits, likely_text, likely_length;
} flat_role;

typedef struct flat_layout {
    ARRAY(flat_role *) roles; /* the first is the state's own */
    size_t size;              /* in cells: a multiple of 8 */
    size_t most_packed_bytes;
    bool has_floats;
    uint64_t *key_masks; /* for each 8 cells, the bits that go into a short key */
    int key_words;
} flat_layout;

/* Takes NULL. */
void saddle_layout_free(flat_layout *layout);

/* False if the packed state does not fit. */
bool saddle_flatten(const flat_layout *layout, const unsigned char *packed, unsigned char *cells);
/* Returns the length of the packed state. */
size_t saddle_unflatten(const flat_layout *layout, const unsigned char *cells,
                        unsigned char *packed);

static inline const unsigned char *flat_entry(const flat_role *role, int code, size_t *length) {
    return string_set_at(&role->palette, (uint32_t)code, length);
}

/* False for FLAT_NO_CODE. */
static inline bool flat_put_code(int code, unsigned char *cells) {
    *cells = (unsigned char)code;
    return code != FLAT_NO_CODE;
}

/* A number's 8 cells are little-endian, so that a key is the same on any machine. */
static inline uint64_t flat_word(const unsigned char *cells) {
    uint64_t word = 0;
    memcpy(&word, cells, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline void flat_put_word(unsigned char *cells, uint64_t word) {
    word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
    memcpy(cells, &word, sizeof word);
}

/* A length and its letters. False if they do not fit. */
bool saddle_flat_put_text(const flat_role *role, const void *text, size_t length,
                          unsigned char *cells);
/* `text` has room for FLAT_CODES bytes. Returns the length. */
size_t saddle_flat_text(const flat_role *role, const unsigned char *cells, unsigned char *text);

#endif
