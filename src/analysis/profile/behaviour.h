/* Reading a tree's behaviour strategies from text. */
#ifndef SADDLE_ANALYSIS_PROFILE_BEHAVIOUR_H
#define SADDLE_ANALYSIS_PROFILE_BEHAVIOUR_H

#include "analysis/profile/profile_reader.h"
#include "sequence/given_strategy.h"

saddle_status saddle_behaviour_read(const char *text, given_strategy *given,
                                    digit_rounding *rounding, saddle_error *error);

#endif
