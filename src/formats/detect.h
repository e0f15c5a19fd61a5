/* Telling a tree from a table, by the name of its file and the start of its text. */
#ifndef SADDLE_FORMATS_DETECT_H
#define SADDLE_FORMATS_DETECT_H

#include "formats/text/scanner.h"
#include <saddle/open.h>

#define TREE_EXTENSIONS "tree efg"

/* SADDLE_KIND_AUTOMATIC if it could be either. */
saddle_kind saddle_detect_kind(const saddle_scanner *in);

#endif
