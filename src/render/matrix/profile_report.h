/* The test of a strategy profile, in words and as JSON. */
#ifndef SADDLE_RENDER_MATRIX_PROFILE_REPORT_H
#define SADDLE_RENDER_MATRIX_PROFILE_REPORT_H

#include "analysis/profile/profile.h"
#include "render/document/document.h"

/* Says whether it is an equilibrium, if the most that a player gains is `regret`. */
void saddle_say_verdict(document *page, const fmpq *regret, const gain_allowance *allowance);

#endif
