/* A script in a file, with its modules in the same folder. */
#ifndef SADDLE_LUA_INPUT_FILES_H
#define SADDLE_LUA_INPUT_FILES_H

#include "lua/script.h"

/* It has a folder only if `path` is the file that the stream is open on. */
saddle_status saddle_script_read_file(script *loaded, FILE *stream, const char *path,
                                      saddle_error *error);

#endif
