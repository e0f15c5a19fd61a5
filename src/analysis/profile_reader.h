/* Reading a strategy profile as people type it: "1/2, 1/2; left", or "up=1/3, down=2/3; 0.25". */
#ifndef SADDLE_ANALYSIS_PROFILE_READER_H
#define SADDLE_ANALYSIS_PROFILE_READER_H

#include "analysis/profile.h"

/* Fills in `strategies`, or in a continuous game `actions`. It overwrites the text. */
saddle_status saddle_profile_read(tested_profile *tested, char *text, saddle_error *error);

#endif
