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
rational_text saddle_amount_of(const solved_game *solved, const fmpq *number);
/* Its name in quotes; else its number and how play comes to it. */
phrase saddle_set_title(const equilibria_page *at, int player, size_t set);
phrase saddle_action_title(const solved_game *solved, int player, size_t set, uint32_t action);

void saddle_report_behaviour(const equilibria_page *at, size_t index, int player);
/* What each player gets, and could gain, under the one profile that the sequence form gave. */
void saddle_report_gains(const equilibria_page *at);
void saddle_report_tested_strategy(const equilibria_page *at);

#endif
