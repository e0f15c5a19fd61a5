/* Every equilibrium of a small table for three or more players, by trying each support. */
#ifndef SADDLE_MATRIX_MULTIPLAYER_SUPPORTS_H
#define SADDLE_MATRIX_MULTIPLAYER_SUPPORTS_H

#include "matrix/multiplayer/table_agents.h"

typedef enum supports_result {
    SUPPORTS_UNFINISHED, /* by the watch */
    SUPPORTS_TOO_MANY,
    SUPPORTS_DEGENERATE, /* ties leave a continuum, or a point not proven to be isolated */
    SUPPORTS_COMPLETE,
} supports_result;

/* Degrees of freedom: how many strategies the players have beyond one each. */
slong saddle_table_freedom(const saddle_matrix *matrix);

/* Lists the mixed ones. */
supports_result saddle_enumerate_supports(equilibrium_list *list, const agent_form *agents,
                                          saddle_watch *watch);

#endif
