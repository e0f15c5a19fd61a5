/* A file of records with blank lines between. Each is there whole or not at all, even while other
 * processes add theirs. */
#ifndef SADDLE_BASE_PLATFORM_IO_RECORD_FILE_H
#define SADDLE_BASE_PLATFORM_IO_RECORD_FILE_H

#include <stddef.h>

/* Puts `record` in the place of `old`, which was last seen at `*place`; or at the end, if that is
 * NULL or gone. Sets `*place`, and returns 0 or an errno. */
int saddle_put_record(const char *path, const char *record, const char *old, size_t *place);

#endif
