/* A tree as people write it, in the notation, JSON or Python, where much may be left unsaid.
 *
 * The draft collects what is said of each node in any order. Defaults are filled in later: uniform
 * probabilities when a chance node is closed, and players and turns by the passes of resolve.h. */
#ifndef SADDLE_FORMATS_TREE_DRAFT_DRAFT_H
#define SADDLE_FORMATS_TREE_DRAFT_DRAFT_H

#include "formats/tree/building.h"
#include "formats/tree/draft/mover_names.h"
#include "text/phrase.h"

typedef enum mention_kind { MENTION_NAME, MENTION_NUMBER, MENTION_MAX, MENTION_MIN } mention_kind;

/* A way in which a mover was named. The players may be listed only later. */
typedef struct mention {
    mention_kind kind;
    label_id name;
    int player; /* from 0; for a name, -1 until it is known */
    text_place place;
    node_id node; /* the first that it names */
} mention;

/* A label in quotes is only a label: never a misspelt mover, or a probability. */
typedef struct quoted_labels {
    bool name, moves;
} quoted_labels;

/* A node that does not say who moves, but whose labels may have been meant to. */
typedef struct implicit_mover {
    node_id node;
    bool quoted;
    bool has_probabilities; /* its moves hold numbers that could be their probabilities */
    text_place place;
} implicit_mover;

/* A node's information set, as written. Sets belong to players, so this waits for the mover. */
typedef struct set_claim {
    node_id node;
    uint32_t number; /* 0 if the name alone tells the set */
    label_id name;
    label_id key; /* a word that tells the set, where that is not its name */
    bool by_turn; /* the node's mover comes from taking turns */
    text_place place;
} set_claim;

typedef struct tree_draft {
    saddle_scanner *in;
    saddle_tree *tree;
    bool players_listed;
    ARRAY(mention) mentions;
    ARRAY(set_claim) claims;
    ARRAY(implicit_mover) implicit;
    /* Every value has the form of the first: so many payoffs, or one number for Max. */
    int width;
    bool single_numbers;
    text_place first_value;
    fmpq *numbers;    /* room for one value */
    phrase turn_hint; /* a word in a program, such as False, that may mean that Min is first */
    text_place turn_hint_place; /* line 0 if there is none */
} tree_draft;

tree_draft saddle_draft_new(saddle_scanner *in, saddle_tree *tree);
void saddle_draft_release(tree_draft *draft);

/* The rest apply to the open node. Those that return bool return false on failure. */

bool saddle_draft_add_player(tree_draft *draft, const char *name, size_t length);
/* A keyword, or else a player's name. */
bool saddle_draft_mover_word(tree_draft *draft, text_place place, const char *word, size_t length);
bool saddle_draft_mover_named(tree_draft *draft, text_place place, const char *name, size_t length);
bool saddle_draft_mover_numbered(tree_draft *draft, text_place place, int player);

/* Stores the first `count` of `numbers` as the node's payoffs or estimate. */
bool saddle_draft_value(tree_draft *draft, text_place place, tree_column column, int count);
void saddle_draft_claim_set(tree_draft *draft, set_claim claim);

/* `place` is where the node began. */
bool saddle_draft_close_quoted(tree_draft *draft, text_place place, quoted_labels quoted);

static inline bool draft_close(tree_draft *draft, text_place place) {
    return saddle_draft_close_quoted(draft, place, (quoted_labels){0});
}

#endif
