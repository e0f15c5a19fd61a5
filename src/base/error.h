/* Reporting failures to the caller. */
#ifndef SADDLE_BASE_ERROR_H
#define SADDLE_BASE_ERROR_H

#include "base/compiler.h"
#include <saddle/base.h>

/* Both spell out control characters, line ends included, and do nothing if `error` is NULL. */
void saddle_error_set(saddle_error *error, const char *format, ...) SADDLE_PRINTF(2);
void saddle_error_append(saddle_error *error, const char *format, ...) SADDLE_PRINTF(2);

/* Macros, so that static analysis sees which status comes back. */
#define SADDLE_REFUSE(error, ...)                                                                  \
    (saddle_error_set(error, __VA_ARGS__), (saddle_status)SADDLE_BAD_INPUT)
#define SADDLE_FAIL(error, ...)                                                                    \
    (saddle_error_set(error, __VA_ARGS__), (saddle_status)SADDLE_SYSTEM_FAILURE)

#define SADDLE_NO_MEMORY "out of memory"
#define SADDLE_OUT_OF_MEMORY(error) SADDLE_FAIL(error, SADDLE_NO_MEMORY)

#endif
