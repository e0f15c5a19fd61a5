/* Running out of memory in exact arithmetic. Not part of saddle::core.
 *
 * Trees and tables are worked out with FLINT and GMP, which cannot report a lack of memory. saddle
 * catches it, frees all that the call had taken, and returns SADDLE_SYSTEM_FAILURE. To do so it
 * stands before their allocators for the length of a call, and passes every request on to those
 * that the host has set. */
#ifndef SADDLE_EXHAUSTION_H
#define SADDLE_EXHAUSTION_H

#include <saddle/base.h>

/* For a program that would rather end than go on: names a function that ends the process when the
 * system refuses memory. Calls with no memory limit then keep no record of what they have taken.
 * It holds for all the process's uses of FLINT and GMP, so call it before any of them, and before
 * there are other threads. */
SADDLE_API void saddle_set_exhaustion_handler(void (*handler)(void));

#endif
