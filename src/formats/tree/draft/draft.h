/* A tree as people write it, in the notation or in JSON, where much may be left unsaid.
 *
 * The draft collects what is said of each node in any order. Closing a node, and finishing, fill in
 * the rest: movers take turns, chance is even, and the players are Max and Min. */
#ifndef SADDLE_FORMATS_TREE_DRAFT_DRAFT_H
#define SADDLE_FORMATS_TREE_DRAFT_DRAFT_H

#include "formats/text/id_map.h"
#include "formats/tree/readers.h"
#include <ctype.h>

typedef enum mention_kind { MENTION_NAME, MENTION_NUMBER, MENTION_MAX, MENTION_MIN } mention_kind;

/* A way in which a mover was named. The players may be listed only later. */
typedef struct mention {
    mention_kind kind;
    label_id name;
    int player; /* from 0; for a name, -1 until it is known */
    text_place place;
    node_id node; /* the first that it names */
} mention;

/* Whether a node's name, and its children's moves, were put in quotes to mean nothing more. */
typedef struct mover_hints {
    bool quoted, moves_quoted;
} mover_hints;

/* A node with no mover of its own, but with a name or odds. */
typedef struct unsaid_mover {
    node_id node;
    bool quoted;
    bool has_odds; /* its moves hold numbers that could be their probabilities */
    text_place place;
} unsaid_mover;

/* A node's claim to an information set, which is settled once its mover is. */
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
    ARRAY(unsaid_mover) unsaid;
    /* Every value has the form of the first: so many payoffs, or one number for Max. */
    int width;
    bool single_numbers;
    text_place first_value;
    fmpq *numbers; /* room for one value */
} tree_draft;

tree_draft saddle_draft_new(saddle_scanner *in, saddle_tree *tree);
void saddle_draft_release(tree_draft *draft);

/* MOVER_MAX, MOVER_MIN or MOVER_CHANCE for a word that means one; otherwise MOVER_NONE. */
int saddle_mover_keyword(const char *word, size_t length);
/* Not counting words such as "mean" and "random", which may as well name a move. */
bool saddle_is_plain_keyword(const char *word, size_t length);

/* Each gives -1 for none. The player with that name; the one whose name it may be a slip for; and
 * the number in "Player 2" or "P2". */
int saddle_find_player(const saddle_tree *tree, const char *name);
int saddle_player_like(const saddle_tree *tree, const char *name);
int saddle_player_number(const char *name);
/* Whether two words are a typing mistake apart, or less. */
bool saddle_is_slip(const char *a, const char *b);

/* Beyond ASCII, this takes in all but the blocks of signs and punctuation. */
static inline bool starts_with_letter(const char *text) {
    unsigned char lead = (unsigned char)*text;
    return lead < 0x80 ? isalpha(lead) != 0 : lead > 0xc2 && lead != 0xe2;
}

/* The rest return false on failure, and speak of the open node. */

bool saddle_draft_add_player(tree_draft *draft, const char *name, size_t length);
/* A keyword, or else a player's name. */
bool saddle_draft_mover_word(tree_draft *draft, text_place place, const char *word, size_t length);
bool saddle_draft_mover_named(tree_draft *draft, text_place place, const char *name, size_t length);
bool saddle_draft_mover_numbered(tree_draft *draft, text_place place, int player);

/* Stores the first `count` of `numbers` as the node's payoffs or estimate. */
bool saddle_draft_value(tree_draft *draft, text_place place, tree_column column, int count);
bool saddle_draft_claim_set(tree_draft *draft, set_claim claim);

/* `place` is where the node began. */
bool saddle_draft_close(tree_draft *draft, text_place place);
bool saddle_draft_close_hinted(tree_draft *draft, text_place place, mover_hints hints);
bool saddle_draft_finish(tree_draft *draft, saddle_root root);

/* Whether the names of the open node's moves hold numbers that sum to about 1; and whether its
 * children do, as in chance[(0.25, 3), (0.75, 9)]. */
bool saddle_draft_has_odds(const tree_draft *draft);
bool saddle_draft_has_weighted_pairs(const tree_draft *draft);
bool saddle_draft_settle_movers(tree_draft *draft, saddle_root root);
bool saddle_draft_question_movers(tree_draft *draft, saddle_root root);
/* Puts the nodes in the sets that they claimed, and checks that each set's nodes are alike. */
bool saddle_draft_settle_sets(tree_draft *draft);

#endif
