/* What a tree or a game of rules is, and how it was solved. */
#ifndef SADDLE_RENDER_EQUILIBRIA_INTRODUCTION_H
#define SADDLE_RENDER_EQUILIBRIA_INTRODUCTION_H

#include "analysis/solved_game.h"
#include "render/document/document.h"

void saddle_introduce_extensive_form(document *page, const solved_game *solved);

#endif
