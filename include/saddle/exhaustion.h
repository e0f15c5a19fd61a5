/* Running out of memory in exact arithmetic. Not part of saddle::core, which always returns a
 * status.
 *
 * Trees and tables are worked out with FLINT and GMP, which cannot go on without memory. By default
 * the process then aborts. */
#ifndef SADDLE_EXHAUSTION_H
#define SADDLE_EXHAUSTION_H

#include <saddle/base.h>

/* Names a function that ends the process in some other way. It holds for all the process's uses of
 * FLINT and GMP, so call it before any of them, and before there are other threads. */
SADDLE_API void saddle_set_exhaustion_handler(void (*handler)(void));

#endif
