/* A script's text, and that of the modules which it requires from its own folder. The first
 * interpreter reads each file, and the others get the same text. */
#ifndef SADDLE_LUA_MODULES_H
#define SADDLE_LUA_MODULES_H

#include "lua/script.h"

/* For so many more bytes of the script or of its newest module, unless they are past the limit. */
saddle_status saddle_script_make_room(const script *loaded, script_text *text, size_t length,
                                      const char *path, saddle_error *error);
void saddle_script_release_sources(script *loaded);

/* Gives the interpreter `require`, and pushes the function that runs the script. */
void saddle_script_push_main(lua_State *lua);

/* The path of the file that a function is in, from the `source` that lua_getinfo gives. */
const char *saddle_script_path_of(const script *loaded, const char *source);

/* Whether the word stands just once in the script and its modules, so that nothing there uses it.
 */
bool saddle_script_mentions_once(const script *loaded, const char *name);

#endif
