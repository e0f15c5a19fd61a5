/* Lua values as bytes. Equal tables give equal bytes and no others do, so the bytes serve as a
 * state's copy, its key and its hash, and a script need write none of those. Stores hold them, so
 * they must never change. */
#ifndef SADDLE_SCRIPT_PACKING_H
#define SADDLE_SCRIPT_PACKING_H

#include "script/sandbox.h"
#include <saddle/rules.h>

/* No value's bytes begin with this. */
enum { PACKED_NOTHING = 255 };

typedef struct packed_pair {
    const unsigned char *bytes;
    size_t length;
} packed_pair;

/* Room for putting a table's pairs in order. */
typedef struct packing_room {
    packed_pair pairs[SADDLE_MAX_STATE_SIZE / 2];
    unsigned char bytes[SADDLE_MAX_STATE_SIZE];
} packing_room;

typedef struct packer {
    lua_State *lua;
    packing_room *room;
    unsigned char *at, *end;
    size_t pairs_used;
    int depth;
    const char *fault; /* what the value holds that cannot be packed */
} packer;

/* Packs the value on top of the stack, and pops it. False on a fault, or with none if it does not
 * fit; the stack is then in disorder. */
bool saddle_pack(packer *out);

/* Pushes a value, and returns where its bytes end. */
const unsigned char *saddle_unpack(lua_State *lua, const unsigned char *bytes);

/* Seven bits a byte. Each returns where the number ends. */
unsigned char *saddle_pack_number(unsigned char *at, uint64_t number);
const unsigned char *saddle_unpack_number(const unsigned char *at, uint64_t *number);

#endif
