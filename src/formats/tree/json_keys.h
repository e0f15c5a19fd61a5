/* The keys of a node in JSON. They also tell JSON from Python's dictionaries of moves. */
#ifndef SADDLE_FORMATS_TREE_JSON_KEYS_H
#define SADDLE_FORMATS_TREE_JSON_KEYS_H

#include <stddef.h>

typedef enum json_key {
    KEY_CHILDREN,
    KEY_VALUE,
    KEY_LABEL,
    KEY_MOVE,
    KEY_PLAYER,
    KEY_PROBABILITY,
    KEY_PAYOFFS,
    KEY_ESTIMATE,
    KEY_OUTCOME,
    KEY_SET,
    KEY_SET_NAME,
    KEY_ID,
    KEY_TYPE,
    KEY_TITLE, /* this and the rest are for the root alone */
    KEY_COMMENT,
    KEY_PLAYERS,
} json_key;

typedef struct named_key {
    const char *name;
    json_key key;
} named_key;

/* In any letter case. NULL if it is unknown. */
const named_key *saddle_json_key_named(const char *name, size_t length);

#endif
