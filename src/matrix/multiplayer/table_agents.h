/* A table for any number of players, in agent form. */
#ifndef SADDLE_MATRIX_MULTIPLAYER_TABLE_AGENTS_H
#define SADDLE_MATRIX_MULTIPLAYER_TABLE_AGENTS_H

#include "logit/refine.h"
#include "matrix/equilibrium_list.h"

/* Its `release` frees it. */
agent_form *saddle_table_agents(const saddle_matrix *matrix, bool shares_unit);

/* What is played at a set. Unless it `is_exact`, that is rounded to fifteen places. */
mix saddle_agent_mix(const agent_form *form, const trembling_profile *profile, slong set,
                     bool is_exact);
/* Lists a profile of the table's agents. */
void saddle_list_agents(equilibrium_list *list, const agent_form *form,
                        const trembling_profile *profile, bool is_exact);

#endif
