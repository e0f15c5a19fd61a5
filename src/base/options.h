/* Reading an options struct from a caller built against another version of it. */
#ifndef SADDLE_BASE_OPTIONS_H
#define SADDLE_BASE_OPTIONS_H

#include <saddle/base.h>
#include <stddef.h>

/* Copies `given`, which begins with its size or is NULL, and zeroes the fields that it lacks. Such
 * a struct must not end in padding, where an older caller's rubbish would pass for a later field.
 */
saddle_status saddle_options_read(void *options, size_t size, const void *given,
                                  saddle_error *error);

#endif
