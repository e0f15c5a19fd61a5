/* Testing a profile of a continuous game against deviations over the whole of each interval. */
#ifndef SADDLE_ANALYSIS_PROFILE_CONTINUOUS_PROFILE_H
#define SADDLE_ANALYSIS_PROFILE_CONTINUOUS_PROFILE_H

#include "analysis/profile/profile.h"

/* From `actions`, it fills in all but the public part. */
saddle_status saddle_test_continuous_profile(tested_profile *tested, saddle_error *error);

#endif
