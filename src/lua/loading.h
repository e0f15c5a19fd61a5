/* Reading a script, and running it in a new interpreter up to the point where it can be asked. */
#ifndef SADDLE_LUA_LOADING_H
#define SADDLE_LUA_LOADING_H

#include "lua/script.h"

/* It has no source yet. Free the script either way. */
saddle_status saddle_script_new(const char *path, const saddle_open_options *options,
                                saddle_allowance *allowance, script **loaded, saddle_error *error);
/* Runs the source, and reads what is common to every kind of game. */
saddle_status saddle_script_load(script *loaded, saddle_error *error);
void saddle_script_free(void *opened);

/* Only the first interpreter prints, and fills in the script's members. */
saddle_status saddle_script_start_interpreter(script *loaded, bool is_first, interpreter **started,
                                              saddle_error *error);

#endif
