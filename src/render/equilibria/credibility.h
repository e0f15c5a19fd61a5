/* What makes an equilibrium of a tree credible or not, in words. */
#ifndef SADDLE_RENDER_EQUILIBRIA_CREDIBILITY_H
#define SADDLE_RENDER_EQUILIBRIA_CREDIBILITY_H

#include "render/equilibria/behaviour_report.h"

/* Appends whether it is subgame-perfect, or else the threat that it rests on. In a tree with no
 * subgame but the whole, there is nothing to say. */
void saddle_add_credibility(const equilibria_page *at, size_t index);

/* An item for each set of more than one node. */
void saddle_report_beliefs(const equilibria_page *at, size_t index);
/* Appends one. */
void saddle_add_belief(const equilibria_page *at, const belief_system *system, size_t index,
                       int player, size_t set);

#endif
