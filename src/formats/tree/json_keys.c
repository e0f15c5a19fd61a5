#include "formats/tree/json_keys.h"

#include "base/text.h"

static const named_key keys[] = {
    {"children", KEY_CHILDREN},
    {"value", KEY_VALUE},
    {"label", KEY_LABEL},
    {"move", KEY_MOVE},
    {"player", KEY_PLAYER},
    {"probability", KEY_PROBABILITY},
    {"payoffs", KEY_PAYOFFS},
    {"estimate", KEY_ESTIMATE},
    {"outcome", KEY_OUTCOME},
    {"information_set", KEY_SET},
    {"information_set_name", KEY_SET_NAME},
    {"title", KEY_TITLE},
    {"comment", KEY_COMMENT},
    {"players", KEY_PLAYERS},
    /* Other words that people use for the same things. */
    {"name", KEY_LABEL},
    {"id", KEY_ID},
    {"type", KEY_TYPE},
    {"action", KEY_MOVE},
    {"prob", KEY_PROBABILITY},
    {"p", KEY_PROBABILITY},
    {"payoff", KEY_PAYOFFS},
    {"utility", KEY_VALUE},
};

const named_key *saddle_json_key_named(const char *name, size_t length) {
    for (size_t i = 0; i < SADDLE_LENGTH(keys); i++)
        if (saddle_is_word(name, length, keys[i].name))
            return keys + i;
    return NULL;
}
