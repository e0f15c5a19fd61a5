/* Reading a strategy profile as people type it: "1/2, 1/2; left", or "up=1/3, down=2/3; 0.25". */
#ifndef SADDLE_ANALYSIS_PROFILE_PROFILE_READER_H
#define SADDLE_ANALYSIS_PROFILE_PROFILE_READER_H

#include "analysis/profile/profile.h"

/* Fills in `strategies`, or in a continuous game `actions`. It overwrites the text. */
saddle_status saddle_profile_read(tested_profile *tested, char *text, saddle_error *error);

/* One player's mix. It changes the text. */
saddle_status saddle_mix_read(const saddle_matrix *matrix, int player, char *text,
                              digit_rounding *rounding, mix *read, saddle_error *error);

#endif
