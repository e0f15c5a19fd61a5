/* Statuses, errors and the version.
 *
 * These hold throughout the API:
 * - A function that can fail returns a status, and explains a failure in `error` unless it is NULL.
 * - A struct that the caller fills begins with `size`, set to its sizeof. Zero means the default
 *   in every other field, and a NULL pointer means all the defaults.
 * - A struct that the library hands out may grow at its end: use it only through the pointer.
 * - The functions that free something accept NULL. */
#ifndef SADDLE_BASE_H
#define SADDLE_BASE_H

#ifdef __GNUC__
#define SADDLE_VISIBLE __attribute__((visibility("default")))
#else
#define SADDLE_VISIBLE
#endif

#ifdef __cplusplus
#define SADDLE_API extern "C" SADDLE_VISIBLE
#else
#define SADDLE_API SADDLE_VISIBLE
#endif

typedef enum saddle_status {
    SADDLE_OK = 0,
    SADDLE_BAD_INPUT = 1,      /* also a job past a stated limit */
    SADDLE_SYSTEM_FAILURE = 2, /* memory could not be had */
} saddle_status;

typedef struct saddle_error {
    char message[1024];
} saddle_error;

/* The library's version, such as "0.1.0". */
SADDLE_API const char *saddle_version(void);

#endif
