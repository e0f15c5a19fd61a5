/* Canonical serialisation: Lua values as bytes, which serve as a state's copy, its key and its
 * hash, so that a script need write none of those. The bytes keep all that a script can tell: the
 * contents, which tables are one and the same, and which are its constants. */
#ifndef SADDLE_LUA_STATE_PACKING_H
#define SADDLE_LUA_STATE_PACKING_H

#include "lua/sandbox/constants.h"
#include "lua/state/packed_format.h"
#include <saddle/rules.h>

typedef struct packed_key {
    uint64_t first, second; /* words of its bytes */
    raw_value key;
    const raw_value *value; /* in its table */
} packed_key;

/* Room for putting the keys of the tables being packed in order. */
typedef struct packing_scratch {
    packed_key keys[SADDLE_MAX_STATE_SIZE / 2];
} packing_scratch;

typedef enum packing_mode {
    PACK_STATE,      /* with the changes to those constants that it holds, or held */
    PACK_SAME_STATE, /* with no more constants than it came with */
    PACK_EQUAL,      /* the same, and 2.0 as 2 */
    PACK_RENEWED,    /* the same, and its tables get the ages that unpacking would give them */
    PACK_MOVE,       /* which may hold pieces of the state last unpacked */
    PACK_CONTENTS,   /* alone, as if no table were reached twice; it cannot be unpacked */
    PACK_VIEW, /* the same, with the changes to the constants that it leads to, and 2.0 as 2 */
} packing_mode;

/* Packs and pops the value on top of the stack, and returns its length. 0 if it does not fit, or if
 * it holds something that cannot be packed, which `fault` then names. */
size_t saddle_pack(lua_State *lua, packing_scratch *room, packing_mode mode, unsigned char *bytes,
                   size_t capacity, const char **fault);

/* Each pushes a value, and returns where its bytes end (unpacking.c). */
const unsigned char *saddle_unpack(lua_State *lua, const unsigned char *bytes);
const unsigned char *saddle_unpack_move(lua_State *lua, const unsigned char *bytes);

/* Whether the table is one of the state last unpacked, until that is packed again. */
static inline bool is_piece(lua_State *lua, int index) {
    return header_of(lua, index)->mark - sandbox_of(lua)->first_piece <
           sandbox_of(lua)->piece_count;
}

/* Seven bits a byte. Each returns where the number ends. */
unsigned char *saddle_pack_number(unsigned char *at, uint64_t number);
const unsigned char *saddle_unpack_number(const unsigned char *at, uint64_t *number);

#endif
