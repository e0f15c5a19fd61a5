/* The reader of each format of trees. Gambit's leaves nothing unsaid; the others fill a draft. */
#ifndef SADDLE_FORMATS_TREE_READERS_H
#define SADDLE_FORMATS_TREE_READERS_H

#include "formats/tree/draft/draft.h"

bool saddle_efg_read(saddle_scanner *in, saddle_tree *tree);
bool saddle_tree_json_read(tree_draft *draft);
bool saddle_tree_notation_read(tree_draft *draft);
bool saddle_tree_python_read(tree_draft *draft);

#endif
