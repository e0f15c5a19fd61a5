/* Opening a Lua script as a game of any kind. This folder and table/ are not in saddle::lua. */
#ifndef SADDLE_LUA_INPUT_OPEN_H
#define SADDLE_LUA_INPUT_OPEN_H

#include "base/limits/allowance.h"
#include <saddle/open.h>

/* On failure the input may hold some of its members, for saddle_input_free. */
saddle_status saddle_script_read(FILE *stream, const char *name, const saddle_open_options *options,
                                 saddle_allowance *allowance, saddle_input *input,
                                 saddle_error *error);

#endif
