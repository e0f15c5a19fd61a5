/* Reading a tree in any format, which its content tells. */
#ifndef SADDLE_FORMATS_TREE_READ_H
#define SADDLE_FORMATS_TREE_READ_H

#include "formats/text/scanner.h"
#include <saddle/tree.h>

saddle_status saddle_tree_read(saddle_scanner *in, saddle_root root, saddle_tree **tree);

#endif
