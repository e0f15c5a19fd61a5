/* The words by which people say who moves, and likely misspellings of them. */
#ifndef SADDLE_FORMATS_TREE_DRAFT_MOVER_NAMES_H
#define SADDLE_FORMATS_TREE_DRAFT_MOVER_NAMES_H

#include "tree/tree.h"
#include <ctype.h>

/* MOVER_MAX, MOVER_MIN or MOVER_CHANCE for a word that means one; otherwise MOVER_NONE. */
int saddle_mover_keyword(const char *word, size_t length);
/* Not counting words such as "mean" and "random", which may as well name a move. */
bool saddle_is_plain_keyword(const char *word, size_t length);

/* The keyword in MIN2, MaxNode, chance_1 or chnace, but not in "minor" or "change"; else NULL. */
const char *saddle_keyword_like(const char *name);

/* These three give -1 for none. */
int saddle_find_player(const saddle_tree *tree, const char *name);
/* The player that the name is most like. A tie goes against the player `unless`. */
int saddle_player_like(const saddle_tree *tree, const char *name, int unless);
/* The number in "Player 2" or "P2". */
int saddle_player_number(const char *name);

/* Whether two words are a typing mistake apart, or less. */
bool saddle_is_typo(const char *a, const char *b);

/* Beyond ASCII, this takes in all but the blocks of signs and punctuation. */
static inline bool starts_with_letter(const char *text) {
    unsigned char lead = (unsigned char)*text;
    return lead < 0x80 ? isalpha(lead) != 0 : lead > 0xc2 && lead != 0xe2;
}

#endif
