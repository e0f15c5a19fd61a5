/* Statuses, errors and the version. These conventions hold throughout the API.
 *
 * Names
 * - saddle_THING_new or _open makes a thing, saddle_THING_VERB acts on it, and _free ends it.
 * - saddle_VERB does a job, as told by a saddle_VERB_options, and hands out a result.
 * - Players are numbered from 0, and they and their counts are `int`.
 * - _at steps through a list, and gives NULL past its end. _write writes to a stream.
 *
 * Failure
 * - A function that can fail returns a status, and explains a failure in `error` unless it is NULL.
 *   What it would have handed out is then NULL.
 * - A job that a limit stops has not failed: its result says how far it got. One that has no
 *   partial result, such as building a game, returns SADDLE_STOPPED.
 *
 * Ownership
 * - The caller owns what is handed out through a `T **`, and frees it with the function of that
 *   type, which accepts NULL. A `const T **`, or a pointer that is returned, is only lent.
 * - A result owns all that it points to, and must be freed before the game, tree or table that it
 *   came from. What a callback is given lasts until it returns.
 * - Arguments need not outlive the call, unless the function says so.
 *
 * Threads
 * - Any number of threads may use one object through `const` pointers. A function that takes one
 *   without `const` needs it to itself. Separate objects share nothing that needs a lock.
 * - Callbacks run on the caller's thread, unless they say otherwise.
 *
 * Files and reports are read and written alike in every locale.
 *
 * Later releases
 * - A struct that the caller fills begins with `size`, set to its sizeof. Zero means the default in
 *   every other field, and a NULL pointer means all the defaults.
 * - A struct that is handed out may grow at its end, so use it only through the pointer. One that
 *   stands in an array or is passed by value never grows. An enum may gain values. */
#ifndef SADDLE_BASE_H
#define SADDLE_BASE_H

#include <stddef.h>

#if defined(__GNUC__) && !defined(_WIN32)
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
    SADDLE_SYSTEM_FAILURE = 2, /* no memory, no thread, or a failed write */
    SADDLE_STOPPED = 3,        /* by a limit that the caller set, with no result to show */
} saddle_status;

/* The most that any `threads` may be. */
enum { SADDLE_MAX_THREADS = 256 };

/* The message is one line of UTF-8, and safe to print: a control character from the input is
 * spelled out, as in \x1b. */
typedef struct saddle_error {
    char message[1024];
} saddle_error;

/* How many of the first `length` bytes are safe to send to a terminal: whole characters of UTF-8,
 * none of them a control character. Names and drawings hold whatever their game's author wrote. */
SADDLE_API size_t saddle_printable_span(const char *text, size_t length);

/* The library's version, such as "2.0.0". */
SADDLE_API const char *saddle_version(void);

#endif
