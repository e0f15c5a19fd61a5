/* The properties that saddle_check tests. Each test looks at the position at the end of the line in
 * hand, and returns false once it has named a fault. */
#ifndef SADDLE_CHECK_PROPERTIES_H
#define SADDLE_CHECK_PROPERTIES_H

#include "check/inspector.h"

/* The turn, the moves and the payoffs. It comes first, since it lists the moves for the others. */
bool saddle_inspect_basics(inspector *in);
/* Each move's result, and the keys. */
bool saddle_inspect_identity(inspector *in);
/* Unclaimed draws, and the board's notation. */
bool saddle_inspect_traits(inspector *in);
/* Whether views show enough. */
bool saddle_inspect_views(inspector *in);
/* Symmetry, bounds, candidates and value keys. */
bool saddle_inspect_knowledge(inspector *in);

#endif
