/* The parts of a report on equilibria that speak of players, behaviour strategies and gains. */
#ifndef SADDLE_RENDER_EQUILIBRIA_BEHAVIOUR_REPORT_H
#define SADDLE_RENDER_EQUILIBRIA_BEHAVIOUR_REPORT_H

#include "analysis/solved_game.h"
#include "render/document/document.h"
#include "render/tree/titles.h"

typedef struct equilibria_page {
    document *page;
    const solved_game *solved;
    node_titles titles; /* for a tree; the caller releases them */
} equilibria_page;

equilibria_page saddle_equilibria_page(document *page, const solved_game *solved);

phrase saddle_player_of(const solved_game *solved, int player);
/* A number of the equilibrium with that index. */
rational_text saddle_amount_of(const solved_game *solved, size_t index, const fmpq *number);
/* The last few moves to a node from one above it. */
phrase saddle_moves_to(const equilibria_page *at, node_id node, node_id from);
/* Its name in quotes; else its number and how play comes to it. */
phrase saddle_set_title(const equilibria_page *at, int player, size_t set);
phrase saddle_action_title(const solved_game *solved, int player, size_t set, uint32_t action);

/* "3 for Ann and 1 for Bob" */
void saddle_add_payoffs(const equilibria_page *at, size_t index);
/* Their behaviour, or else their mix. */
void saddle_report_strategy(const equilibria_page *at, size_t index, int player);
/* What each player gets, and could gain, under the one profile that the sequence form gave. */
void saddle_report_gains(const equilibria_page *at);
void saddle_report_tested_strategy(const equilibria_page *at);

#endif
