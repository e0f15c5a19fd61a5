/* A Python value as bytes, which serve as its copy and its key. What a board's square mostly holds
 * takes one byte, so that a network can read the bytes as cells.
 *
 * A value's parts are the lists, dictionaries and objects in it that can change. They are numbered
 * as they are met, and one that is met again is written as its number. A move goes on from its
 * state's parts, so it may hold one of them. */
#ifndef SADDLE_PYTHON_PACKED_FORMAT_H
#define SADDLE_PYTHON_PACKED_FORMAT_H

enum {
    /* A byte below 128 + ' ' that is none of the tags is a whole number, and from there up a string
     * of one printable character. */
    MOST_SMALL = 99,
    LEAST_SMALL = -16, /* the negative ones follow the rest */
    TAG_NONE = MOST_SMALL - LEAST_SMALL + 1,
    TAG_FALSE,
    TAG_TRUE,
    TAG_EMPTY_STRING,
    TAG_FLOAT, /* and its eight bytes */
    /* A count in base 128 follows each of these. */
    TAG_POSITIVE,
    TAG_NEGATIVE, /* of -1 - n */
    TAG_STRING,
    TAG_BYTES,
    TAG_TUPLE,
    TAG_LIST,
    TAG_DICTIONARY,
    TAG_PART,
    TAG_CONSTANT, /* such as a class, which the helper knows by number */
    TAG_OBJECT,   /* 1 if it is a part; then its maker, the maker's arguments, and its contents */
    FIRST_CHARACTER = 128 + ' ',
    /* 255 begins no value. */
};

enum { MOST_PACKED = 120000, DEEPEST_PACKED = 1000 };
/* With that of the Python that it may call. */
enum { STACK_FOR_A_LEVEL = 128 << 10 };

#endif
