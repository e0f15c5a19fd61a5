/* All of this layer, in a build without Lua. */
#include "base/error.h"
#include "lua/input/open.h"
#include <saddle/script.h>

saddle_status saddle_script_read(FILE *stream, const char *name, const saddle_open_options *options,
                                 saddle_allowance *allowance, saddle_input *input,
                                 saddle_error *error) {
    (void)stream, (void)options, (void)allowance, (void)input;
    return SADDLE_REFUSE(error, "%s is a Lua script, but this saddle was built without Lua", name);
}

saddle_status saddle_game_new_script(const saddle_script *given, saddle_game **game,
                                     saddle_error *error) {
    (void)given;
    *game = NULL;
    return SADDLE_REFUSE(error, "this saddle was built without Lua");
}
