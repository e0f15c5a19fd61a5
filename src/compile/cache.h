/* The folder of what has been built. An entry appears there whole, by a rename. It ends with its
 * own name and a checksum, each on a line, and one that does not is passed over. */
#ifndef SADDLE_COMPILE_CACHE_H
#define SADDLE_COMPILE_CACHE_H

#include "base/platform/io/private_folder.h"
#include "compile/digest.h"

/* The names of entries and of folders to work in begin with this. No other file is removed. */
#define CACHE_PREFIX "saddle-"
#define CACHE_WORK_FOLDER CACHE_PREFIX "XXXXXXXXXX"

enum { CACHE_MOST_BYTES = 256 << 20, CACHE_MOST_ENTRIES = 1000 };

typedef struct entry_name {
    char text[128];
} entry_name;

/* With no compiler, the start that the entries of all compilers for this recipe share. The ending
 * is ".so" or ".i". */
entry_name saddle_cache_name(const hex_digest *recipe, const hex_digest *compiler,
                             const char *ending);

/* Reads an entry whose name begins so, without the lines that end it, and marks it as used. */
bool saddle_cache_read(int cache, const entry_name *name, file_bytes *content);
/* The same for an entry that is open. */
bool saddle_cache_read_file(int file, const char *name, file_bytes *content);
/* Does nothing if it cannot. */
void saddle_cache_write(int cache, const entry_name *name, const char *content, size_t length);

/* Removes the entries that were used longest ago, down to the limits, and what builds have left. */
void saddle_cache_trim(int cache);

#endif
