/* Building a user's C file as a plug-in. */
#ifndef SADDLE_COMPILE_C_FILE_H
#define SADDLE_COMPILE_C_FILE_H

#include "compile/build.h"
#include "compile/digest.h"
#include "compile/recipe.h"

/* Gives a finished build, and the digest of the file with the user's own headers. That is the same
 * wherever they lie and whatever builds them. */
saddle_status saddle_c_file_build(const char *path, saddle_allowance *allowance,
                                  saddle_build **build, hex_digest *digest, saddle_error *error);

#endif
