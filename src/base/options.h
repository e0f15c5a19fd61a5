/* What the public options structs have in common. */
#ifndef SADDLE_BASE_OPTIONS_H
#define SADDLE_BASE_OPTIONS_H

#include <saddle/base.h>
#include <stddef.h>

#define SADDLE_DEFAULT_MEMORY ((size_t)256 << 20)

/* Copies `given`, which begins with its size or is NULL, and zeroes the fields that a caller built
 * against an older version lacks. Such a struct must not end in padding, where that caller's
 * rubbish would pass for a later field. */
saddle_status saddle_options_read(void *options, size_t size, const void *given,
                                  saddle_error *error);

/* Refuses a number of threads that is out of range. 0 stands for the default. */
saddle_status saddle_threads_check(int count, saddle_error *error);

#endif
